//! `name-collision`: different names that a target would spell alike.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashMapExt};

use crate::{
    Finding, Report, Rule, TargetKind,
    draft::Draft,
    syntax::{Table, Text},
    target::{Named, Namespace},
};

pub(super) fn check(draft: &Draft, report: &mut Report) {
    // `catalog!` writes Rust without any target.
    let named = draft.settings.targets.iter().map(|target| target.kind);
    let kinds: BTreeSet<_> = named.chain([TargetKind::Rust]).collect();
    for namespace in kinds.into_iter().flat_map(|kind| kind.info().names) {
        for names in groups(draft, namespace.0) {
            distinct(names, namespace, report);
        }
    }
    // Two such files would be one on macOS and Windows.
    let tags = draft.texts.locales.iter().map(|locale| &locale.tag).collect();
    distinct(tags, &Namespace(Named::Terms, "the locale", str::to_lowercase, &[]), report);
    for set in draft.sets.keys() {
        if let Some(error) = draft.errors.position(set) {
            let code = draft.errors.at(error).0;
            report.add(Finding::duplicate(format_args!("the name `{set}`"), code.span, set.span));
        }
    }
}

/// The lists within which names must differ.
fn groups(draft: &Draft, named: Named) -> Vec<Vec<&Text>> {
    match named {
        Named::Codes => vec![draft.errors.keys().collect()],
        Named::HandledCodes => {
            let handles = draft.operations.iter().flat_map(|(_, operation)| &operation.handles);
            vec![handles.flat_map(Table::keys).collect()]
        }
        Named::Sets => vec![draft.sets.keys().collect()],
        Named::Operations => vec![draft.operations.keys().collect()],
        Named::Surfaces => vec![draft.surfaces.keys().collect()],
        Named::Actions => vec![draft.actions.keys().collect()],
        Named::Terms => vec![
            draft.sources.keys().collect(),
            draft.actions.keys().collect(),
            draft.surfaces.keys().collect(),
        ],
        Named::ContextKeys => {
            let keys = draft.errors.iter().map(|(_, error)| error.context_keys());
            keys.filter(|keys| !keys.is_empty()).map(Vec::from_iter).collect()
        }
    }
}

fn distinct(
    names: Vec<&Text>,
    &Namespace(_, role, spell, reserved): &Namespace,
    report: &mut Report,
) {
    let mut owners: HashMap<String, &Text> = HashMap::with_capacity(names.len());
    for name in names {
        let identifier = spell(name);
        if reserved.contains(&identifier.as_str()) {
            let message =
                format!("`{name}` would become {role} `{identifier}`, which Faultbook provides");
            report.add(
                Finding::new(Rule::NameCollision, name.span, message)
                    .with_help("choose another name"),
            );
        } else if let Some(other) =
            owners.insert(identifier, name).filter(|other| other.value != name.value)
        {
            let [first, second] =
                if other.span < name.span { [other, name] } else { [name, other] };
            let message = format!("`{first}` and `{second}` both become {role} `{}`", spell(name));
            report.add(
                Finding::new(Rule::NameCollision, second.span, message)
                    .with_related(first.span, "the other is here")
                    .with_help("rename one, so that they differ in more than case and separators"),
            );
        }
    }
}
