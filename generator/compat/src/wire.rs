//! The changes to the form of the bodies.

use faultbook_model::{
    ChangeKind::WireChanged,
    wire::{Piece, Slot, Template, Wire},
};

use crate::change::Changes;

pub(crate) fn compare(old: &Wire, new: &Wire, changes: &mut Changes) {
    if old != new && !(old.is_envelope && new.is_envelope) {
        let change = changes.add(WireChanged, "the `wire` is different");
        change.loses(loss(old, new));
        // Only the envelope has `isApiEnvelope`.
        change.breaks.build = old.is_envelope && !new.is_envelope;
    }
}

/// What an app that reads `old` no longer finds in the bodies of `new`.
fn loss(old: &Wire, new: &Wire) -> Option<String> {
    if old.is_envelope && (&old.success, &old.failure) != (&new.success, &new.failure) {
        return Some("installed apps read only the envelope".to_owned());
    }
    if old.success_marks.iter().any(|marks| !marks.has_constants_of(Some(&new.success))) {
        return Some("installed apps no longer know a success".to_owned());
    }
    let bodies = [
        (Some(&old.success), Some(&new.success)),
        (Some(&old.failure), Some(&new.failure)),
        (old.field.as_ref(), new.field.as_ref()),
    ];
    let is_moved = |&slot: &Slot| {
        bodies
            .iter()
            .any(|&(old, new)| old.is_some_and(|old| old.shows(slot) && !finds(slot, old, new)))
    };
    Slot::ALL
        .iter()
        .copied()
        .find(is_moved)
        .map(|slot| format!("installed apps look for `{slot}` in its old place"))
}

/// Whether a reader of `old` finds `slot` in a body of `new`.
fn finds(slot: Slot, old: &Template<'_>, new: Option<&Template<'_>>) -> bool {
    match (old, new) {
        (Template::Slot(own), Some(Template::Slot(theirs))) => *own == slot && own == theirs,
        (Template::Text(own), Some(Template::Text(theirs))) => {
            old.shows(slot) && Piece::framed(own) == Piece::framed(theirs)
        }
        (Template::List(own), Some(Template::List(theirs))) => own.iter().any(|element| {
            theirs.iter().any(|item| {
                element.has_constants_of(Some(item)) && finds(slot, element, Some(item))
            })
        }),
        (Template::Object(own, spread), Some(Template::Object(theirs, their_spread))) => {
            let member = |key| theirs.iter().find(|(it, _)| it == key).map(|(_, value)| value);
            (*spread == Some(slot) && spread == their_spread)
                || own.iter().any(|(key, value)| finds(slot, value, member(key)))
        }
        _ => false,
    }
}
