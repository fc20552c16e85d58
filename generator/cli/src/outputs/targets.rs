//! Loads each target's inputs, then runs the emitters side by side.

use std::{
    cell::OnceCell,
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

use faultbook_model::{Catalog, Files, Finding, Output, Report, Rule, Spanned, Target};
use faultbook_templates::{docs, typescript};
use rayon::prelude::*;

/// All that one target wants on disk.
pub(super) struct Emitted<'a> {
    pub target: Target,
    pub out: &'a Spanned<PathBuf>,
    pub outputs: Vec<Output>,
}

type Emitter<'a> = Box<dyn FnOnce() -> Vec<Output> + Send + 'a>;

pub(super) fn emit<'a>(
    catalog: &'a Catalog,
    files: &dyn Files,
    report: &mut Report,
) -> Vec<Emitted<'a>> {
    let targets = &catalog.settings.targets;
    let openapi = targets.openapi.as_ref().and_then(|target| {
        let emitter = faultbook_openapi::Emitter::prepare(catalog, target, files, report)?;
        spares_inputs([target.out.as_path()], &target.out, report).then_some((&target.out, emitter))
    });
    // The TypeScript target may read the document of this run, which is not on disk yet.
    let document = OnceCell::new();
    let with_document = |path: &Path| match &openapi {
        Some((out, emitter)) if out.value == path => {
            Ok(document.get_or_init(|| emitter.emit()).text.clone())
        }
        _ => files.read(path),
    };

    let mut emitters: Vec<(Target, &Spanned<PathBuf>, Emitter<'_>)> = Vec::new();
    if let Some(target) = &targets.typescript
        && let Some(package) = typescript::Package::prepare(catalog, target, &with_document, report)
    {
        emitters.push((Target::TypeScript, &target.out, Box::new(move || package.emit())));
    }
    if let Some((out, emitter)) = openapi {
        let file = move || vec![document.into_inner().unwrap_or_else(|| emitter.emit())];
        emitters.push((Target::OpenApi, out, Box::new(file)));
    }
    if let Some(out) = &targets.rust {
        let file =
            || vec![Output { path: out.value.clone(), text: faultbook_rust::source_file(catalog) }];
        emitters.push((Target::Rust, out, Box::new(file)));
    }
    if let Some(out) = &targets.docs {
        emitters.push((Target::Docs, out, Box::new(|| docs::emit(catalog, out))));
    }

    let mut emitted: Vec<_> = emitters
        .into_par_iter()
        .map(|(target, out, emit)| Emitted { target, out, outputs: emit() })
        .collect();
    emitted.retain(|Emitted { target, out, outputs }| {
        *target == Target::OpenApi
            || spares_inputs(outputs.iter().map(|output| output.path.as_path()), out, report)
    });
    check_overlap(&emitted, report);
    emitted
}

/// Not even `--force` may replace a file that the outputs are made from.
fn spares_inputs<'a>(
    outputs: impl IntoIterator<Item = &'a Path>,
    out: &Spanned<PathBuf>,
    report: &mut Report,
) -> bool {
    let inputs: HashSet<_> = report.sources.paths().flat_map(Path::canonicalize).collect();
    let is_input = |path: &&Path| path.canonicalize().is_ok_and(|path| inputs.contains(&path));
    let Some(input) = outputs.into_iter().find(is_input) else { return true };
    let message = format!("this target would replace the input `{}`", input.display());
    report.add(Finding::new(Rule::Syntax, out.span, message).with_help("choose another `out`"));
    false
}

fn check_overlap(emitted: &[Emitted<'_>], report: &mut Report) {
    let paths = || {
        emitted.iter().flat_map(|target| {
            target.outputs.iter().map(|output| (output.path.as_path(), target.out.span))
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
