//! `reference-unknown`: every name that is used is declared.

use foldhash::HashSet;

use crate::{
    ErrorId, Finding, Report, Rule,
    draft::{Draft, Members},
    syntax::{List, Table, Text},
    words::{FEW, listed},
};

pub(super) fn check(draft: &Draft, members: &Members, report: &mut Report) {
    for (_, descriptor) in draft.errors.iter() {
        declared(&descriptor.source, &draft.sources, "source", report);
        declared(&descriptor.action, &draft.actions, "action", report);
        declared(names_in(&descriptor.surfaces), &draft.surfaces, "surface", report);
    }
    for (_, operation) in draft.operations.iter() {
        declared(names_in(&operation.surfaces), &draft.surfaces, "surface", report);
    }
    if draft.complete {
        declared(draft.boundary.codes(), &draft.errors, "error", report);
        members_declared(draft, report);
        handles_listed(draft, members, report);
        allowed_declared(draft, report);
    }
}

fn names_in(names: &Option<List>) -> &[Text] {
    names.as_deref().unwrap_or_default()
}

pub(super) fn declared<'a, T>(
    names: impl IntoIterator<Item = &'a Text>,
    table: &Table<T>,
    kind: &str,
    report: &mut Report,
) {
    for name in names.into_iter().filter(|name| !table.contains(name)) {
        let mut advice = format!("declare it under `{kind}s`");
        if (1..=FEW).contains(&table.len()) {
            advice = format!("use one of {}, or {advice}", listed(table.names()));
        }
        unknown(name, kind, table.names(), &advice, report);
    }
}

fn members_declared(draft: &Draft, report: &mut Report) {
    let in_sets = draft.sets.iter().flat_map(|(_, names)| names.iter());
    let in_operations =
        draft.operations.iter().flat_map(|(_, operation)| names_in(&operation.errors));
    for name in in_sets
        .chain(in_operations)
        .filter(|name| !draft.errors.contains(name) && !draft.sets.contains(name))
    {
        let candidates = draft.errors.names().chain(draft.sets.names());
        unknown(
            name,
            "code or set",
            candidates,
            "declare it under `errors` or `errorSets`",
            report,
        );
    }
}

fn handles_listed(draft: &Draft, members: &Members, report: &mut Report) {
    for (position, errors) in members.operations.iter().enumerate() {
        let (id, operation) = draft.operations.at(position);
        for code in operation
            .and_then(|operation| operation.handles.as_ref())
            .into_iter()
            .flat_map(Table::keys)
        {
            match draft.errors.position(code) {
                None => declared([code], &draft.errors, "error", report),
                Some(error) if errors.binary_search(&ErrorId(error as u32)).is_err() => report.add(
                    Finding::new(
                        Rule::ReferenceUnknown,
                        code.span,
                        format!("`{id}` handles `{code}` but cannot send it"),
                    )
                    .with_help(
                        "add the code to the operation's `errors`, or remove it from `handles`",
                    ),
                ),
                Some(_) => {}
            }
        }
    }
}

fn allowed_declared(draft: &Draft, report: &mut Report) {
    let retired: HashSet<&str> = draft.retired.iter().map(|code| code.as_str()).collect();
    let is_known = |name: &str| {
        draft.errors.contains(name) || draft.sources.contains(name) || retired.contains(name)
    };
    for name in draft.allowed.iter().filter(|name| !is_known(name)) {
        unknown(
            name,
            "code",
            draft.errors.names(),
            "`allow` lists the codes that a rule leaves alone",
            report,
        );
    }
}

fn unknown<'a>(
    name: &Text,
    kind: &str,
    candidates: impl Iterator<Item = &'a str>,
    otherwise: &str,
    report: &mut Report,
) {
    let help = report.did_you_mean(name, candidates).unwrap_or_else(|| otherwise.to_owned());
    report.add(
        Finding::new(
            Rule::ReferenceUnknown,
            name.span,
            format!("the {kind} `{name}` is not declared"),
        )
        .with_help(help),
    );
}
