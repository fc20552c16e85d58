//! The changes to operations.

use std::collections::BTreeMap;

use super::{
    Breaks, Change, ChangeKind,
    change::listed,
    sides::{Clients, Pair, Side, Sides, paired},
};
use crate::{Operation, path_shape};

/// For each code that some operations gained or lost, those operations and their clients.
///
/// A set can change for a thousand operations at once, which makes one change for each code.
type Moves<'a> = BTreeMap<(ChangeKind, &'a str), (Vec<&'a str>, Clients<'a>)>;

pub(super) fn compare(sides: &Sides<'_>, changes: &mut Vec<Change>) {
    let mut moves = Moves::new();
    for pair in paired(&sides.old.catalog.operations, &sides.new.catalog.operations, |op| &op.id) {
        match pair {
            Pair::Removed(old) => changes.push(removal(old, &sides.old.clients(&old.surfaces))),
            Pair::Added(new) => changes.push(addition(new, &sides.new.clients(&new.surfaces))),
            Pair::Kept(old, new) => {
                let (called, calls) =
                    (sides.old.clients(&old.surfaces), sides.new.clients(&new.surfaces));
                let (left, joined) = (&called - &calls, &calls - &called);
                changes.extend((!left.is_empty()).then(|| removal(old, &left)));
                changes.extend((!joined.is_empty()).then(|| addition(new, &joined)));
                changes.extend(rerouting(old, new, &called));
                note_moves(sides, old, new, &calls, &mut moves);
            }
        }
    }
    changes.extend(moves.into_iter().map(|((kind, code), (operations, clients))| {
        let when = if kind == ChangeKind::OperationCodeAdded { "now" } else { "no longer" };
        let description = format!("{when} sent by {}", listed(operations));
        Change::of_code(kind, code, description).seen_by(&clients, Breaks::NOTHING)
    }));
}

fn addition(operation: &Operation, clients: &Clients<'_>) -> Change {
    Change::new(ChangeKind::OperationAdded, format!("the operation `{}` is new", operation.id))
        .seen_by(clients, Breaks::NOTHING)
}

/// Its id leaves the generated types. Whether its route is still served, a catalog cannot tell.
fn removal(operation: &Operation, clients: &Clients<'_>) -> Change {
    Change::new(ChangeKind::OperationRemoved, format!("the operation `{}` is gone", operation.id))
        .seen_by(clients, Breaks::BUILD)
}

fn rerouting(old: &Operation, new: &Operation, callers: &Clients<'_>) -> Option<Change> {
    let (from, to) = (&old.route, &new.route);
    let is_same = from.method == to.method && path_shape(&from.path) == path_shape(&to.path);
    (!is_same).then(|| {
        let description = format!("the operation `{}` was `{from}` and is now `{to}`", old.id);
        Change::new(ChangeKind::RouteChanged, description).seen_by(callers, Breaks::INSTALLED)
    })
}

fn note_moves<'a>(
    sides: &Sides<'a>,
    old: &Operation,
    new: &'a Operation,
    callers: &Clients<'a>,
    moves: &mut Moves<'a>,
) {
    for pair in paired(codes(&sides.old, old), codes(&sides.new, new), |code| code) {
        let (kind, code, other_side) = match pair {
            Pair::Removed(code) => (ChangeKind::OperationCodeRemoved, code, &sides.new),
            Pair::Added(code) => (ChangeKind::OperationCodeAdded, code, &sides.old),
            Pair::Kept(..) => continue,
        };
        // A code that only one catalog has is a change of its own.
        if other_side.catalog.find_error(code).is_some() {
            let (operations, clients) = moves.entry((kind, code)).or_default();
            operations.push(&new.id);
            clients.extend(callers);
        }
    }
}

fn codes<'a>(side: &Side<'a>, operation: &Operation) -> impl Iterator<Item = &'a str> {
    let catalog = side.catalog;
    operation.errors.iter().map(move |&id| catalog[id].code.as_str())
}
