//! Loads each target's document, then runs the emitters side by side.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

use faultbook_model::{
    Catalog, Files, Finding, Output, Report, Rule, Target, TargetKind, checkout::real_path,
};
use faultbook_openapi::{Document, shape::Signatures};
use rayon::prelude::*;

use crate::owner::Writer;

/// All that one target wants on disk.
pub(crate) struct Emitted<'a> {
    pub writer: Writer<'a>,
    /// Each has its marker.
    pub outputs: Vec<Output>,
    /// Where each of those is, from the root and through no link.
    pub real_paths: Vec<PathBuf>,
}

/// The outputs, or what is wrong with the target's document. The catalog is known to be valid.
type Emission = Result<Vec<Output>, Vec<Finding>>;

enum Emitter {
    Plain(fn(&Catalog, &Target) -> Vec<Output>),
    Documented(fn(&Catalog, &Target, Option<&Document>) -> Emission),
}

macro_rules! emitters {
    ($($kind:ident => $how:ident($emitter:path) $_row:tt)*) => {
        fn emitter(kind: TargetKind) -> Emitter {
            match kind {
                $(TargetKind::$kind => Emitter::$how($emitter),)*
            }
        }
    };
}

faultbook_model::target_table!(emitters);

pub(crate) fn all<'a>(
    catalog: &'a Catalog,
    files: &dyn Files,
    report: &mut Report,
) -> Vec<Emitted<'a>> {
    // A target may read another's document of this run, which is not on disk yet.
    let (later, first) =
        catalog.settings.targets.iter().partition(|it| provider(catalog, it).is_some());
    let mut emitted = side_by_side(catalog, first, files, check_base, report);
    let later = side_by_side(catalog, later, &with_outputs(&emitted, files), check_base, report);
    emitted.extend(later);
    check_overlap(&emitted, report);
    emitted
}

/// The operations' types, from the first target that has a document. `None` too if that is broken.
pub fn signatures(catalog: &Catalog, files: &dyn Files, report: &mut Report) -> Option<Signatures> {
    let target = catalog.settings.targets.iter().find(|target| target.document.is_some())?;
    // This may be a baseline, whose base nobody can fix any more.
    let providers = Vec::from_iter(provider(catalog, target));
    let emitted = side_by_side(catalog, providers, files, |_, _, _, _| {}, report);
    let document =
        Document::load(target.document.as_ref()?, &with_outputs(&emitted, files), report)?;
    Some(Signatures::read(&document, catalog))
}

/// The other target that writes the document of `target`.
fn provider<'a>(catalog: &'a Catalog, target: &Target) -> Option<&'a Target> {
    let document = target.document.as_deref()?;
    catalog
        .settings
        .targets
        .iter()
        .find(|other| other.kind != target.kind && *other.out == *document)
}

fn with_outputs(emitted: &[Emitted<'_>], files: &dyn Files) -> impl Files {
    |path: &Path| {
        let output =
            emitted.iter().flat_map(|target| &target.outputs).find(|output| output.path == path);
        output.map_or_else(|| files.read(path), |output| Ok(output.text.clone()))
    }
}

fn check_base(catalog: &Catalog, target: &Target, document: &Document, report: &mut Report) {
    if target.kind == TargetKind::OpenApi {
        faultbook_openapi::verify_base(catalog, document, report);
    }
}

fn side_by_side<'a>(
    catalog: &'a Catalog,
    targets: Vec<&'a Target>,
    files: &dyn Files,
    inspect: fn(&Catalog, &Target, &Document, &mut Report),
    report: &mut Report,
) -> Vec<Emitted<'a>> {
    let with_document = |target: &'a Target| match &target.document {
        Some(path) => {
            let document = Document::load(path, files, report)?;
            inspect(catalog, target, &document, report);
            Some((target, Some(document)))
        }
        None => Some((target, None)),
    };
    let jobs: Vec<_> = targets.into_iter().filter_map(with_document).collect();
    let run = |(target, document): (&'a Target, Option<Document>)| match emitter(target.kind) {
        Emitter::Plain(emit) => (target, Ok(emit(catalog, target))),
        Emitter::Documented(emit) => {
            let emission = emit(catalog, target, document.as_ref());
            // A large document is a million allocations, which nobody need wait to see freed.
            rayon::spawn(|| drop(document));
            (target, emission)
        }
    };
    let emissions: Vec<_> = jobs.into_par_iter().map(run).collect();

    let inputs: HashSet<_> = report.sources.paths().flat_map(Path::canonicalize).collect();
    let mut emitted = Vec::new();
    for (target, emission) in emissions {
        let mut outputs = emission.map_err(|findings| report.extend(findings)).unwrap_or_default();
        let real_paths: Vec<_> = outputs.par_iter().map(|it| real_path(&it.path)).collect();
        // Not even `--force` may replace a file that the outputs are made from.
        match outputs.iter().zip(&real_paths).find(|(_, real)| inputs.contains(*real)) {
            Some((input, _)) => {
                let message =
                    format!("this target would replace the input `{}`", input.path.display());
                report.add(
                    Finding::new(Rule::OutputConflict, target.out.span, message)
                        .with_help("choose another `out`"),
                );
            }
            None if outputs.is_empty() => {}
            None => {
                let writer = Writer::new(catalog, target, &report.sources);
                let stamp = |(output, real): (&mut Output, &PathBuf)| {
                    writer.marker(&output.path, real).stamp(output);
                };
                outputs.par_iter_mut().zip(&real_paths).for_each(stamp);
                emitted.push(Emitted { writer, outputs, real_paths });
            }
        }
    }
    emitted
}

fn check_overlap(emitted: &[Emitted<'_>], report: &mut Report) {
    let paths = || {
        emitted.iter().flat_map(|it| {
            it.outputs.iter().map(|output| (output.path.as_path(), it.writer.target.out.span))
        })
    };
    let owners: HashMap<_, _> = paths().collect();
    for (path, origin) in paths() {
        // A folder of one target cannot be a file of another either.
        let taken = path
            .ancestors()
            .find_map(|path| owners.get_key_value(path).filter(|(_, other)| **other != origin));
        if let Some((path, other)) = taken {
            report.add(Finding::duplicate(
                format_args!("the output `{}`", path.display()),
                *other,
                origin,
            ));
        }
    }
}
