//! The changes to a client's errors.

use std::collections::BTreeMap;

use faultbook_model::{
    ChangeKind::*, ContextKind, Descriptor, Predicate, Term, names, words::listed,
};

use crate::{
    Change,
    change::Changes,
    shared::message_difference,
    views::{Pair, Successors, Views, paired},
};

pub(crate) fn compare(views: &Views<'_>, changes: &mut Changes) {
    let successors = Successors::among(views.incoming.iter().copied(), views);
    for pair in paired(&views.old.errors, &views.incoming, |error| &error.code) {
        match pair {
            Pair::Added(new) => arrival(views, new, changes),
            Pair::Kept(old, new) => kept(views, old, new, changes),
            Pair::Removed(old) => {
                departure(views, old, changes).loses(successors.loss(old, views.handles(old)));
            }
        }
    }
    for pair in paired(&views.old.predicates, &views.new.predicates, |it| &it.error.code) {
        // A predicate that comes or goes with its code is not told twice.
        let (kind, what, error) = match pair {
            Pair::Removed(old) => (PredicateRemoved, "is gone", views.new.error(&old.error.code)),
            Pair::Added(new) => (PredicateAdded, "is new", views.old.error(&new.error.code)),
            Pair::Kept(old, new) if recoveries(old).eq(recoveries(new)) => continue,
            Pair::Kept(_, new) => (DescriptionChanged, "has other recoveries", Some(new.error)),
        };
        if let Some(Descriptor { code, .. }) = error {
            changes.of_code(
                kind,
                code,
                &format!("the predicate `{}` {what}", names::predicate(code)),
            );
        }
    }
}

fn recoveries<'a>(predicate: &Predicate<'a>) -> impl Iterator<Item = (&'a String, &'a str)> {
    predicate.recoveries.iter().map(|&(operation, words)| (&operation.id, words))
}

/// An app shows a code that it does not know by its action, so it must know the action.
fn arrival(views: &Views<'_>, error: &Descriptor, changes: &mut Changes) {
    let (old, Descriptor { code, action, .. }) = (views.old.catalog, error);
    let is_new_action = Term::find(&old.actions, action).is_none();
    let change = match old.descriptor(code) {
        _ if views.new.error(code).is_none() && !is_new_action => return,
        Some(before) => moved(before, error, changes),
        None => changes.of_code(CodeAdded, code, "added"),
    };
    change.loses(is_new_action.then(|| format!("installed apps lack its action `{action}`")));
    if old.retired.contains(code) {
        change.reminder = Some("was retired, and older apps still give it its old meaning".into());
    }
}

fn departure<'c>(views: &Views<'_>, old: &Descriptor, changes: &'c mut Changes) -> &'c mut Change {
    let new = views.new.catalog.descriptor(&old.code);
    let change = match new {
        Some(new) => moved(old, new, changes),
        None => changes.of_code(CodeRemoved, &old.code, "removed"),
    };
    change.breaks.build = true;
    if new.is_none() && !views.new.catalog.retired.contains(&old.code) {
        change.reminder = Some("list it under `retired`, so that it is never used again".into());
    }
    change
}

fn moved<'c>(old: &Descriptor, new: &Descriptor, changes: &'c mut Changes) -> &'c mut Change {
    let [from, to] = [old, new].map(|error| listed(&error.surfaces.listed));
    changes.of_code(
        SurfacesChanged,
        &old.code,
        &format!("its surfaces were {from} and are now {to}"),
    )
}

fn kept(views: &Views<'_>, old: &Descriptor, new: &Descriptor, changes: &mut Changes) {
    let code = &old.code;
    for (kind, field, old, new) in [
        (SourceChanged, "source", &old.source, &new.source),
        (ActionChanged, "action", &old.action, &new.action),
    ] {
        if old != new {
            let what = format!("the {field} was `{old}` and is now `{new}`");
            changes.of_code(kind, code, &what).breaks.installed = true;
        }
    }
    if old.context != new.context {
        context(old, new, changes);
    }
    if let Some(what) = message_difference(views, &old.message_key, &new.message_key) {
        changes.of_code(MessageChanged, code, &format!("the message {what}"));
    }
    if views.new.error(code).is_none() {
        departure(views, old, changes);
    } else if views.old.client.is_none() && old.surfaces.listed != new.surfaces.listed {
        moved(old, new, changes);
    }
}

fn context(old: &Descriptor, new: &Descriptor, changes: &mut Changes) {
    let [before, after] = [old, new]
        .map(|it| BTreeMap::from_iter(it.context.iter().map(|key| (&key.name, key.kind))));
    let (mut differences, mut is_misread) = (Vec::new(), false);
    for pair in paired(before, after, |(name, _)| name) {
        // An app that took a string or a number still reads the one that is left.
        let is_narrowed = matches!(pair, Pair::Kept((_, ContextKind::Either), _));
        differences.push(match pair {
            Pair::Kept(old, new) if old == new => continue,
            Pair::Kept((name, old), (_, new)) => format!("`{name}` was a {old} and is now a {new}"),
            Pair::Removed((name, _)) => format!("`{name}` is gone"),
            Pair::Added((name, _)) => format!("`{name}` is new"),
        });
        is_misread |= !is_narrowed;
    }
    if differences.is_empty() {
        changes.of_code(DescriptionChanged, &old.code, "its arguments are in another order");
    } else {
        let what = format!("the argument {}", differences.join("; the argument "));
        changes.of_code(ContextChanged, &old.code, &what).breaks.installed = is_misread;
    }
}
