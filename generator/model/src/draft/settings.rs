//! The sections for the command line. Their paths are resolved, and never opened.

use crate::{
    Acceptance, Finding, Release, Report, Rule, Settings, Verify,
    syntax::{CatalogFile, List, Table, Text, WrittenAcceptance, WrittenSurface, suggest_or_list},
    yaml::Node,
};

/// Takes those sections out of `file`.
pub(super) fn resolve(
    file: &mut CatalogFile,
    empty_keys: Vec<Text>,
    surfaces: &Table<WrittenSurface>,
    report: &mut Report,
) -> Settings {
    let verify = file.verify.take().unwrap_or_default();
    let shipped = file.shipped.take().unwrap_or_default();
    for name in verify.clients.iter().flat_map(Table::keys).chain(shipped.keys()) {
        if !surfaces.clients().any(|client| client == **name) {
            let help = suggest_or_list(name, surfaces.clients(), report);
            let message = format!("`{name}` is not a client surface");
            report.add(Finding::new(Rule::ReferenceUnknown, name.span, message).with_help(help));
        }
    }
    let paths = |paths: Option<List>| -> Vec<_> {
        paths.unwrap_or_default().iter().map(|path| report.sources.resolve(path)).collect()
    };
    let clients =
        verify.clients.unwrap_or_default().into_entries().flat_map(|(surface, folders)| {
            paths(Some(folders)).into_iter().map(move |folder| (surface.to_string(), folder))
        });
    Settings {
        targets: file.targets.take().unwrap_or_default().0,
        verify: Verify {
            clients: clients.collect(),
            openapi: paths(verify.openapi),
            server: paths(verify.server),
            facades: paths(verify.facades),
            empty_keys,
        },
        shipped: shipped.into_entries().flat_map(releases).collect(),
        accepted: file.accepted.take().into_iter().flatten().filter_map(acceptance).collect(),
    }
}

/// Decoding cannot tell these from keys that are left out. Without `facades`, no less is checked.
pub(super) fn empty_verify_keys(root: &Node) -> Vec<Text> {
    let Some(verify) = root.entries().iter().find(|entry| *entry.key == "verify") else {
        return Vec::new();
    };
    let sections = verify.value.entries().iter().filter(|entry| *entry.key != "facades");
    ([verify].into_iter().chain(sections).chain(verify.value.entries_at("clients")))
        .filter(|entry| entry.value.items().is_empty() && entry.value.entries().is_empty())
        .map(|entry| entry.key.clone())
        .collect()
}

fn releases((surface, versions): (Text, Table<Text>)) -> impl Iterator<Item = Release> {
    versions.into_entries().map(move |(version, revision)| Release {
        surface: surface.to_string(),
        version: version.value,
        revision,
    })
}

fn acceptance(entry: WrittenAcceptance) -> Option<Acceptance> {
    let WrittenAcceptance { kind, code, operation, name, version, reason } = entry;
    Some(Acceptance { kind: kind?, code, operation, name, version: version?, reason: reason? })
}
