//! Compares hand-written Rust and TypeScript with a Faultbook catalog.
//!
//! A front end for each language walks its syntax tree, reduces the expressions that matter to a
//! `Value`, and tells the `Judge` what the code does with them. The rules are written once, in the
//! judge.

mod allow;
mod judge;
mod naming;
mod nesting;
mod payload;
mod rust;
mod scan;
mod script;
mod value;
mod vocabulary;
mod walk;

use std::path::{Path, PathBuf};

use faultbook_model::{Catalog, ErrorId, Finding, Level, Report, Rule, Span};
use foldhash::HashSet;

use crate::{
    allow::LINE_RULES,
    scan::{Scan, scan},
    vocabulary::Vocabulary,
    walk::{Role, SourceFile},
};
pub use crate::{
    nesting::Unparsed,
    script::{parse_script, with_stack_for_script},
};

/// Applies the source rules to the folders under the catalog's `verify` section.
pub fn check(catalog: &Catalog, report: &mut Report) {
    let mut rules = LINE_RULES.into_iter().chain([Rule::DescriptorUnused]);
    if rules.all(|rule| report.level(rule) == Level::Off) {
        return;
    }
    let listing = walk::list(&catalog.settings.verify, report);
    if listing.files.is_empty() {
        return;
    }
    let vocabulary = Vocabulary::new(catalog, report.denied(Rule::MessageBranch).to_vec());
    let scans = nesting::map_on_workers(&listing.files, |file| scan(file, &vocabulary));
    let test_modules: HashSet<PathBuf> =
        scans.iter().flatten().flat_map(|scan| scan.observed.test_modules.clone()).collect();

    let mut raised = HashSet::default();
    let mut knows_whole_server = listing.has_whole_server;
    for (file, scan) in listing.files.iter().zip(scans) {
        if is_within(&file.path, &test_modules) {
            continue;
        }
        if file.role == Role::Server {
            knows_whole_server &= scan.as_ref().is_ok_and(|scan| scan.is_parsed);
            raised.extend(scan.iter().flat_map(|scan| &scan.observed.raised));
        }
        match scan {
            Ok(scan) => report_remarks(file, scan, report),
            Err(error) => report.add(walk::unreadable(&file.path, file.named_at, error)),
        }
    }
    // A file that could not be read may be the one that raises a code.
    if knows_whole_server {
        report_unused(catalog, raised, report);
    }
}

/// Whether `path` is the file of one of `modules`, or lies in the folder of one.
fn is_within(path: &Path, modules: &HashSet<PathBuf>) -> bool {
    path.with_extension("").ancestors().any(|module| modules.contains(module))
}

fn report_remarks(file: &SourceFile, scan: Scan, report: &mut Report) {
    let Some(text) = scan.text else { return };
    let id = report.sources.add(&file.path, text);
    for remark in scan.observed.remarks {
        let finding = Finding::new(remark.rule, Span::new(id, remark.bytes), remark.message)
            .with_help(remark.help);
        report.add(remark.code.into_iter().fold(finding, Finding::about));
    }
}

fn report_unused(catalog: &Catalog, mut raised: HashSet<ErrorId>, report: &mut Report) {
    raised.extend(
        catalog.boundary.iter().flat_map(|codes| [codes.invalid_request, codes.unexpected]),
    );
    for (_, error) in catalog.identified_errors().filter(|(id, _)| !raised.contains(id)) {
        let message = format!("the server never raises `{}`", error.code);
        report.add(
            Finding::new(Rule::DescriptorUnused, error.span, message)
                .with_help("raise it, or remove it and list it under `retired`")
                .about(&error.code),
        );
    }
}
