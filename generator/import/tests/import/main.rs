//! Imports from files in memory, and loads what comes out.

mod dialects;
mod jvm;
mod lists;
mod messages;
mod openapi;
mod rules;
mod sheets;
mod typescript;

use std::{collections::BTreeMap, io, path::Path};

use faultbook_import::{Dialect, Imported, Options, import};
use faultbook_model::{Catalog, Descriptor, load};

const HEADER: &str = "code,source,surfaces,action,messageKey,messageArgContextKeys,message.en";

struct Outcome {
    files: BTreeMap<String, String>,
    /// Each as `file:line level rule: message`.
    findings: Vec<String>,
    notes: Vec<String>,
}

/// Imports the first of `files`.
fn run(files: &[(&str, &str)], messages: &[&str]) -> Outcome {
    run_in(None, files, messages)
}

fn run_in(dialect: Option<Dialect>, files: &[(&str, &str)], messages: &[&str]) -> Outcome {
    let messages: Vec<_> = messages.iter().map(|argument| argument.parse().unwrap()).collect();
    run_with(Options { dialect, messages: &messages, ..Options::default() }, files)
}

fn run_with(options: Options<'_>, files: &[(&str, &str)]) -> Outcome {
    let read = |path: &Path| {
        let found = files.iter().find(|(name, _)| Path::new(name) == path);
        found.map(|(_, text)| text.to_string()).ok_or(io::ErrorKind::NotFound.into())
    };
    let Imported { catalog, report } = import(Path::new(files[0].0), options, &read).unwrap();
    let findings = report.findings().into_iter().map(|finding| {
        let place = report.sources.locate(finding.span);
        let (path, line) = (place.path.display(), place.line);
        format!("{path}:{line} {} {}: {}", finding.level, finding.rule, finding.message)
    });
    let (outputs, notes) = catalog.map(|it| (it.files, it.notes)).unwrap_or_default();
    let files = outputs.into_iter().map(|it| (it.path.display().to_string(), it.text)).collect();
    Outcome { files, findings: findings.collect(), notes }
}

impl Outcome {
    #[track_caller]
    fn catalog(&self) -> Catalog {
        assert!(!self.files.is_empty(), "{:#?}", self.findings);
        let read = |path: &Path| Ok(self.files[path.to_str().unwrap()].clone());
        load(Path::new("catalog.yaml"), &read).unwrap().catalog.unwrap()
    }

    #[track_caller]
    fn codes(&self) -> Vec<String> {
        self.catalog().errors.into_iter().map(|error| error.code).collect()
    }

    /// Each as `NAME code status text`, without the parts that it lacks.
    #[track_caller]
    fn errors(&self) -> Vec<String> {
        let catalog = self.catalog();
        let in_words = |error: &Descriptor| {
            let text = catalog.default_message(error).map(|it| it.source.clone());
            let code = error.wire_code.as_ref().map(|it| it.to_string());
            let parts =
                [Some(error.code.clone()), code, error.status.map(|it| it.to_string()), text];
            Vec::from_iter(parts.into_iter().flatten()).join(" ")
        };
        catalog.errors.iter().map(in_words).collect()
    }

    #[track_caller]
    fn message(&self, tag: &str, code: &str) -> Option<String> {
        let catalog = self.catalog();
        let key = &catalog[catalog.find_error(code).unwrap()].message_key;
        let locale = catalog.locales.iter().find(|locale| locale.tag == tag).unwrap();
        locale.messages.get(key).map(|message| message.source.clone())
    }

    /// Holds that the findings start with `expected`, one for one.
    #[track_caller]
    fn finds(&self, expected: &[&str]) -> &Self {
        let matches = self.findings.len() == expected.len()
            && self.findings.iter().zip(expected).all(|(found, start)| found.starts_with(start));
        assert!(matches, "found {:#?}\nexpected {expected:#?}", self.findings);
        self
    }
}
