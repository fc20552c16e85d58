//! The changes to descriptors.

use std::collections::BTreeMap;

use super::{
    Breaks, Change, ChangeKind,
    change::listed,
    sides::{Clients, Pair, Sides, paired},
    vocabulary::message_difference,
};
use crate::{ContextKey, ContextKind, Descriptor, ErrorId, names};

pub(super) fn compare(sides: &Sides<'_>, changes: &mut Vec<Change>) {
    let (old, new) = (sides.old.catalog, sides.new.catalog);
    let mut removed = Vec::new();
    let mut added_by_message = BTreeMap::new();
    for pair in paired(old.identified_errors(), new.identified_errors(), |(_, error)| &error.code) {
        match pair {
            Pair::Removed((id, _)) => removed.push(id),
            Pair::Kept((old, _), (new, _)) => KeptCode::new(sides, old, new).compare(changes),
            Pair::Added((_, error)) => {
                added_by_message.insert(&error.message_key, &error.code);
                changes.push(addition(sides, error));
            }
        }
    }
    for id in removed {
        changes.push(removal(sides, id, added_by_message.get(&old[id].message_key).copied()));
    }
}

fn addition(sides: &Sides<'_>, error: &Descriptor) -> Change {
    let change = Change::of_code(ChangeKind::CodeAdded, &error.code, "added");
    let mut change = arrival(sides, change, error, &sides.new.clients(&error.surfaces));
    if sides.old.catalog.retired.contains(&error.code) {
        change.reminder = Some("was retired, and older apps still give it its old meaning".into());
    }
    change
}

/// An app shows a code that it does not know by its action, so it must know the action.
fn arrival(sides: &Sides<'_>, change: Change, error: &Descriptor, clients: &Clients<'_>) -> Change {
    let mut change = change.seen_by(clients, Breaks::NOTHING);
    if !sides.old.has_action(&error.action) {
        change.description += &format!(", with the new action `{}`", error.action);
        change = change.seen_by(&(clients & &sides.old.all_clients), Breaks::INSTALLED);
    }
    change
}

fn removal(sides: &Sides<'_>, id: ErrorId, successor: Option<&String>) -> Change {
    let error = &sides.old.catalog[id];
    let description = match successor {
        Some(successor) => format!("removed, or renamed to `{successor}`"),
        None => "removed".to_owned(),
    };
    let change = Change::of_code(ChangeKind::CodeRemoved, &error.code, description);
    let mut change = departure(sides, change, id, &sides.old.clients(&error.surfaces));
    if !sides.new.catalog.retired.contains(&error.code) {
        change.reminder = Some("list it under `retired`, so that it is never used again".into());
    }
    change
}

/// An app that has its own recovery for a code loses that recovery with the code.
fn departure(sides: &Sides<'_>, change: Change, id: ErrorId, clients: &Clients<'_>) -> Change {
    let handlers = sides.old.handlers(id).map(|handlers| handlers & clients).unwrap_or_default();
    let mut change = change.seen_by(clients, Breaks::BUILD).seen_by(&handlers, Breaks::INSTALLED);
    let is_handled_by_server = clients.is_empty() && sides.old.handlers(id).is_some();
    if !handlers.is_empty() || is_handled_by_server {
        change.description += "; it was under `handles`";
        change = change.breaking(Breaks::INSTALLED);
    }
    change
}

/// A code that both catalogs have.
struct KeptCode<'a> {
    sides: &'a Sides<'a>,
    old_id: ErrorId,
    new_id: ErrorId,
    old: &'a Descriptor,
    new: &'a Descriptor,
    /// The clients that were built with it.
    knew: Clients<'a>,
    /// The clients that it reaches now.
    reached: Clients<'a>,
}

impl<'a> KeptCode<'a> {
    fn new(sides: &'a Sides<'a>, old_id: ErrorId, new_id: ErrorId) -> Self {
        let (old, new) = (&sides.old.catalog[old_id], &sides.new.catalog[new_id]);
        let (knew, reached) = (sides.old.clients(&old.surfaces), sides.new.clients(&new.surfaces));
        Self { sides, old_id, new_id, old, new, knew, reached }
    }

    fn compare(&self, changes: &mut Vec<Change>) {
        let Self { old, new, .. } = self;
        let replaced = |field, old: &str, new: &str| {
            (old != new).then(|| format!("the {field} was `{old}` and is now `{new}`"))
        };
        let on_the_wire = [
            (ChangeKind::SourceChanged, replaced("source", &old.source, &new.source)),
            (ChangeKind::ActionChanged, replaced("action", &old.action, &new.action)),
            (ChangeKind::ContextChanged, context_difference(&old.context, &new.context)),
        ];
        changes.extend(on_the_wire.into_iter().filter_map(|(kind, difference)| {
            Some(
                self.change(kind, difference?)
                    .breaking(Breaks::BOTH)
                    .seen_by(&self.knew, Breaks::BOTH),
            )
        }));
        changes.extend(self.surfaces());
        changes.extend(self.predicates().into_iter().flatten());
        changes.extend(message_difference(self.sides, &old.message_key, &new.message_key).map(
            |text| {
                let change = self.change(ChangeKind::MessageChanged, format!("the message {text}"));
                change.seen_by(&self.reached, Breaks::NOTHING)
            },
        ));
    }

    fn surfaces(&self) -> Option<Change> {
        let (left, joined) = (&self.knew - &self.reached, &self.reached - &self.knew);
        // A new client gets every shared code, which its own `surface-added` says once.
        let is_as_before = left.is_empty() && joined.is_disjoint(&self.sides.old.all_clients);
        if is_as_before && self.old.surfaces == self.new.surfaces {
            return None;
        }
        let description = match (left.is_empty(), joined.is_empty()) {
            (true, true) => format!("now lists {}", listed(&self.new.surfaces)),
            (true, false) => format!("joins {}", listed(&joined)),
            (false, true) => format!("leaves {}", listed(&left)),
            (false, false) => format!("leaves {} and joins {}", listed(&left), listed(&joined)),
        };
        let mut change = self.change(ChangeKind::SurfacesChanged, description);
        if !joined.is_empty() {
            change = arrival(self.sides, change, self.new, &joined);
        }
        if !left.is_empty() {
            change = departure(self.sides, change, self.old_id, &left);
        }
        Some(change)
    }

    fn predicates(&self) -> [Option<Change>; 2] {
        let had = self.sides.old.handlers(self.old_id);
        let has = self.sides.new.handlers(self.new_id);
        let change = |kind, state, clients: Clients<'_>, breaks| {
            let predicate = names::predicate(&self.old.code);
            self.change(kind, format!("the predicate `{predicate}` is {state}"))
                .seen_by(&clients, breaks)
        };
        [
            only_in(had, has, &self.reached).map(|clients| {
                change(ChangeKind::PredicateRemoved, "gone", clients, Breaks::BUILD)
            }),
            only_in(has, had, &self.knew)
                .map(|clients| change(ChangeKind::PredicateAdded, "new", clients, Breaks::NOTHING)),
        ]
    }

    fn change(&self, kind: ChangeKind, description: String) -> Change {
        Change::of_code(kind, &self.old.code, description)
    }
}

/// The clients that have a predicate on one side only, although they have its code on both.
fn only_in<'a>(
    here: Option<&Clients<'a>>,
    there: Option<&Clients<'a>>,
    have_code_there: &Clients<'a>,
) -> Option<Clients<'a>> {
    let clients = here? & have_code_there;
    match there {
        Some(there) => Some(&clients - there).filter(|clients| !clients.is_empty()),
        // The root entry has it on one side only, whatever the clients do.
        None => Some(clients),
    }
}

/// The order of the keys is not on the wire, so it makes no difference.
fn context_difference(old: &[ContextKey], new: &[ContextKey]) -> Option<String> {
    fn kinds(keys: &[ContextKey]) -> BTreeMap<&str, &str> {
        let in_words = |kind| match kind {
            ContextKind::String => "a string",
            ContextKind::Number => "a number",
            ContextKind::Either => "a string or a number",
        };
        keys.iter().map(|key| (key.name.as_str(), in_words(key.kind))).collect()
    }
    let differences: Vec<_> = paired(kinds(old), kinds(new), |(name, _)| name)
        .filter_map(|pair| match pair {
            Pair::Removed((name, _)) => Some(format!("the argument `{name}` is gone")),
            Pair::Added((name, _)) => Some(format!("the argument `{name}` is new")),
            Pair::Kept((name, old), (_, new)) => {
                (old != new).then(|| format!("the argument `{name}` was {old} and is now {new}"))
            }
        })
        .collect();
    (!differences.is_empty()).then(|| differences.join("; "))
}
