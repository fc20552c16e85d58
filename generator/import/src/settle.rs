//! Loads the new catalog in memory, and fixes it until it passes its rules.
//!
//! A code is already on the wire, so one that breaks a rule of style is kept and excused by name,
//! unless most do.
//! One that would make the outputs invalid is left out.

use std::{io, path::Path};

use faultbook_model::{Finding, Level, Loaded, Output, Report, Rule, Span, load};
use foldhash::{HashMap, HashSet};

use crate::{
    descriptor::{ImportedError, left_out},
    layout::{CATALOG_FILE, Layout},
    read::ImportedOperation,
    yaml_text::{Origin, Owner, YamlText},
};

/// The files of a valid catalog, or `None` when nothing of the layout can be kept.
pub(crate) fn settle(layout: &mut Layout, report: &mut Report) -> Option<Vec<Output>> {
    loop {
        // The place to blame for a line that no imported line led to.
        let anywhere = layout.descriptors.first()?.code.span;
        let files = layout.files();
        let Trial { is_valid, findings } = judge(&files, anywhere);
        if is_valid {
            let warnings = findings.into_iter().map(|(finding, _)| finding);
            report.extend(warnings.filter(|finding| !is_echo(finding, layout)));
            let output = |file: YamlText<'_>| Output { path: file.path.into(), text: file.text };
            return Some(files.into_iter().map(output).collect());
        }

        let unprefixed = findings.iter().filter(|(it, _)| it.rule == Rule::CodePrefix).count();
        if unprefixed * 2 > layout.descriptors.len() {
            layout.has_no_prefixes = true;
            continue;
        }

        let mut excused = Vec::new();
        let mut condemned = HashMap::default();
        for (mut finding, owner) in findings.into_iter().filter(|(it, _)| it.level == Level::Error)
        {
            match (finding.subject.take().filter(|_| !finding.rule.info().fixed), owner) {
                (Some(subject), _) => {
                    finding.detail =
                        Some("imported as it is, and allowed under `rules`".to_owned());
                    excused.push((finding.rule, subject));
                    report.add_at(Level::Warn, finding);
                }
                (None, Some(owner)) => _ = condemned.entry(owner).or_insert(finding),
                (None, None) => report.add(finding),
            }
        }
        let mut dropped = HashSet::default();
        for descriptor in &layout.descriptors {
            if let Some(finding) = owners(descriptor).find_map(|owner| condemned.get(&owner)) {
                report.add(left_out(&format!("`{}`", descriptor.code), finding.clone()));
                dropped.insert(descriptor.code.to_string());
            }
        }
        let mut dropped_operations = HashSet::default();
        for ImportedOperation { id, .. } in &layout.operations {
            if let Some(finding) = condemned.get(&Owner::Operation(id)) {
                report.add(left_out(&format!("`{id}`"), finding.clone()));
                dropped_operations.insert(id.clone());
            }
        }

        layout.operations.retain(|operation| !dropped_operations.contains(&operation.id));
        layout.descriptors.retain(|descriptor| !dropped.contains(descriptor.code.as_str()));
        let mut has_changed = !dropped.is_empty() || !dropped_operations.is_empty();
        for (rule, name) in excused {
            has_changed |= layout.excused.entry(rule).or_default().insert(name);
        }
        for names in layout.excused.values_mut() {
            names.retain(|name| !dropped.contains(name));
        }
        layout.excused.retain(|_, names| !names.is_empty());
        if !has_changed {
            return None;
        }
    }
}

/// Whether a warning only repeats that a text is missing, which has been reported with its cause.
fn is_echo(finding: &Finding, layout: &Layout) -> bool {
    let has_stand_in = |code: &String| {
        let index = layout.descriptors.binary_search_by_key(&code, |it| &it.code.value);
        index.is_ok_and(|index| {
            layout.descriptors[index].wordings.iter().flatten().any(|it| it.is_stand_in)
        })
    };
    match finding.rule {
        Rule::TranslationMissing => true,
        Rule::TranslationArgument => !finding.related.is_empty(),
        Rule::ContextKeyUnused => finding.subject.as_ref().is_some_and(has_stand_in),
        _ => false,
    }
}

struct Trial<'a> {
    is_valid: bool,
    /// Moved to the imported files, each with the owner of the line that it was found on.
    findings: Vec<(Finding, Option<Owner<'a>>)>,
}

fn judge<'a>(files: &[YamlText<'a>], anywhere: Span) -> Trial<'a> {
    let by_path: HashMap<_, _> = files.iter().map(|file| (Path::new(&file.path), file)).collect();
    let read = |path: &Path| match by_path.get(path) {
        Some(file) => faultbook_model::read_text(file.text.as_bytes(), file.text.len() as u64),
        None => Err(io::ErrorKind::NotFound.into()),
    };
    let Loaded { catalog, report } = match load(Path::new(CATALOG_FILE), &read) {
        Ok(loaded) => loaded,
        Err(error) => {
            let finding =
                Finding::new(Rule::LimitExceeded, anywhere, format!("the new catalog: {error}"));
            return Trial { is_valid: false, findings: vec![(finding, None)] };
        }
    };
    let origin = |span: Span| -> Option<Origin<'a>> {
        let location = report.sources.locate(span);
        *by_path.get(location.path)?.origins.get(location.line - 1)?
    };
    let relocate = |finding: &Finding| {
        let (mut finding, found_on) = (finding.clone(), origin(finding.span));
        finding.span = found_on.map_or(anywhere, |origin| origin.span);
        finding.related.retain_mut(|(span, _)| origin(*span).map(|it| *span = it.span).is_some());
        (finding, found_on.map(|origin| origin.owner))
    };
    Trial {
        is_valid: catalog.is_some(),
        findings: report.findings().into_iter().map(relocate).collect(),
    }
}

fn owners(descriptor: &ImportedError) -> impl Iterator<Item = Owner<'_>> {
    let ImportedError { code, source, action, message_key, surfaces, .. } = descriptor;
    [
        Owner::Code(code),
        Owner::Source(source),
        Owner::Action(action),
        Owner::MessageKey(message_key),
    ]
    .into_iter()
    .chain(surfaces.iter().map(|surface| Owner::Surface(surface)))
}
