//! `name-collision`: different names that a target would spell alike.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use crate::{Finding, Report, Rule, draft::Draft, names, syntax::Text};

pub(super) fn check(draft: &Draft, report: &mut Report) {
    distinct(draft.errors.keys(), "the type", names::type_name, report);
    distinct(draft.sets.keys(), "the type", names::type_name, report);
    distinct(draft.operations.keys(), "the type", names::type_name, report);
    distinct(draft.sources.keys(), "the name", names::type_name, report);
    distinct(draft.actions.keys(), "the name", names::type_name, report);
    distinct(draft.surfaces.keys(), "the name", names::type_name, report);
    // Two such files would be one on macOS and Windows.
    distinct(
        draft.texts.locales.iter().map(|locale| &locale.tag),
        "the locale",
        str::to_lowercase,
        report,
    );
    for (_, descriptor) in
        draft.errors.iter().filter(|(_, descriptor)| descriptor.context_keys().len() > 1)
    {
        distinct(descriptor.context_keys(), "the Rust field", names::rust_field, report);
    }

    for id in draft.operations.keys().filter(|id| names::type_name(id) == names::ANY_OPERATION) {
        report.add(reserved(id, &format!("`operations::{}`", names::ANY_OPERATION)));
    }
    for surface in draft.surfaces.keys() {
        let entry = names::entry_point(surface);
        if names::RESERVED_ENTRIES.contains(&entry.as_str()) {
            report.add(reserved(surface, &format!("the TypeScript entry `{entry}`")));
        }
    }
    for set in draft.sets.keys() {
        if let Some(error) = draft.errors.position(set) {
            report.add(Finding::duplicate(
                format_args!("the name `{set}`"),
                draft.errors.at(error).0.span,
                set.span,
            ));
        }
    }
}

fn distinct<'a>(
    names: impl IntoIterator<Item = &'a Text>,
    role: &str,
    identifier: fn(&str) -> String,
    report: &mut Report,
) {
    let names = names.into_iter();
    let mut owners: HashMap<String, &Text> = HashMap::default();
    owners.reserve(names.size_hint().0);
    for name in names {
        match owners.entry(identifier(name)) {
            Entry::Vacant(free) => _ = free.insert(name),
            Entry::Occupied(taken) => {
                let mut pair = [*taken.get(), name];
                pair.sort_by_key(|name| name.span);
                let [first, second] = pair;
                let message =
                    format!("`{first}` and `{second}` both become {role} `{}`", taken.key());
                report.add(
                    Finding::new(Rule::NameCollision, second.span, message)
                        .with_related(first.span, "the other is here")
                        .with_help(
                            "rename one, so that they differ in more than case and separators",
                        ),
                );
            }
        }
    }
}

fn reserved(name: &Text, taken: &str) -> Finding {
    Finding::new(
        Rule::NameCollision,
        name.span,
        format!("`{name}` would become {taken}, which Faultbook provides"),
    )
    .with_help("choose another name")
}
