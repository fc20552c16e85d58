//! The sections for the command line. Their paths are resolved, and never opened.

use crate::{
    Acceptance, Finding, Release, Report, Rule, Settings, Verify,
    syntax::{CatalogFile, List, Table, Text, WrittenAcceptance, WrittenSurface, suggest_or_list},
};

/// Takes those sections out of `file`.
pub(super) fn resolve(
    file: &mut CatalogFile,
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
        },
        shipped: shipped.into_entries().flat_map(releases).collect(),
        accepted: file.accepted.take().into_iter().flatten().filter_map(acceptance).collect(),
    }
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
