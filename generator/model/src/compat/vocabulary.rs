//! The changes to what all codes share: surfaces, actions, locales and their messages.

use std::collections::BTreeSet;

use super::{
    Breaks, Change, ChangeKind,
    change::listed,
    sides::{Clients, Pair, Side, Sides, paired},
};
use crate::{Catalog, Locale, Surface, message::Part};

pub(super) fn compare(sides: &Sides<'_>, changes: &mut Vec<Change>) {
    surfaces(sides, changes);
    actions(sides, changes);
    changes.extend(locales(sides).filter_map(|pair| match pair {
        Pair::Removed(old) => {
            Some(gone(ChangeKind::LocaleRemoved, "locale", &old.tag, &sides.old.all_clients))
        }
        Pair::Added(new) => {
            Some(novel(ChangeKind::LocaleAdded, "locale", &new.tag, &sides.new.all_clients))
        }
        Pair::Kept(..) => None,
    }));
}

/// How a message differs, as a phrase that follows "the message".
pub(super) fn message_difference(
    sides: &Sides<'_>,
    old_key: &str,
    new_key: &str,
) -> Option<String> {
    fn shown<'a>(catalog: &'a Catalog, locale: &'a Locale, key: &str) -> Option<&'a [Part]> {
        Some(&catalog.message(locale, key)?.1.parts)
    }
    if old_key != new_key {
        return Some("has another key".to_owned());
    }
    let reworded = locales(sides).filter_map(|pair| {
        let Pair::Kept(old, new) = pair else { return None };
        let is_same =
            shown(sides.old.catalog, old, old_key) == shown(sides.new.catalog, new, new_key);
        (!is_same).then_some(&new.tag)
    });
    let reworded: Vec<_> = reworded.collect();
    (!reworded.is_empty()).then(|| format!("is reworded in {}", listed(reworded)))
}

fn surfaces(sides: &Sides<'_>, changes: &mut Vec<Change>) {
    let pairs =
        paired(sides.old.catalog.clients(), sides.new.catalog.clients(), |client| &client.name);
    changes.extend(pairs.filter_map(|pair| match pair {
        Pair::Removed(old) => {
            Some(gone(ChangeKind::SurfaceRemoved, "surface", &old.name, &only(old)))
        }
        Pair::Added(new) => Some(novel(ChangeKind::SurfaceAdded, "surface", &new.name, &only(new))),
        Pair::Kept(old, new) => {
            let text =
                message_difference(sides, &old.fallback_message_key, &new.fallback_message_key)?;
            let change =
                Change::new(ChangeKind::MessageChanged, format!("the fallback message {text}"));
            Some(change.seen_by(&only(new), Breaks::NOTHING))
        }
    }));
}

/// An action that comes or goes with its codes shows in their changes, and is not told twice.
fn actions(sides: &Sides<'_>, changes: &mut Vec<Change>) {
    fn in_use<'a>(side: &Side<'a>) -> BTreeSet<&'a String> {
        side.catalog.errors.iter().map(|error| &error.action).collect()
    }
    let (was_used, is_used) = (in_use(&sides.old), in_use(&sides.new));
    for pair in
        paired(&sides.old.catalog.actions, &sides.new.catalog.actions, |action| &action.name)
    {
        match pair {
            Pair::Removed(old) if !was_used.contains(&old.name) => {
                changes.push(gone(
                    ChangeKind::ActionRemoved,
                    "action",
                    &old.name,
                    &sides.old.all_clients,
                ));
            }
            Pair::Added(new) if !is_used.contains(&new.name) => {
                changes.push(novel(
                    ChangeKind::ActionAdded,
                    "action",
                    &new.name,
                    &sides.new.all_clients,
                ));
            }
            _ => {}
        }
    }
}

fn locales<'a>(sides: &Sides<'a>) -> impl Iterator<Item = Pair<&'a Locale>> {
    paired(&sides.old.catalog.locales, &sides.new.catalog.locales, |locale| &locale.tag)
}

fn only(client: &Surface) -> Clients<'_> {
    [client.name.as_str()].into()
}

fn gone(kind: ChangeKind, noun: &str, name: &str, clients: &Clients<'_>) -> Change {
    Change::new(kind, format!("the {noun} `{name}` is gone")).seen_by(clients, Breaks::BUILD)
}

fn novel(kind: ChangeKind, noun: &str, name: &str, clients: &Clients<'_>) -> Change {
    Change::new(kind, format!("the {noun} `{name}` is new")).seen_by(clients, Breaks::NOTHING)
}
