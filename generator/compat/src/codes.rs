//! The changes to a client's errors.

use std::collections::BTreeMap;

use faultbook_model::{
    ChangeKind::*, ContextKey, ContextKind, Descriptor, Predicate, Term, markdown::code_span,
    names, wire::Slot, words::listed,
};

use crate::{
    Change,
    change::Changes,
    pair::{Pair, paired},
    shared::message_difference,
    successors::Successors,
    views::Views,
};

pub(crate) fn compare(views: &Views<'_>, changes: &mut Changes) {
    let successors = Successors::among(views.incoming.iter().copied(), views);
    for pair in views.counterparts.among(&views.old.errors, &views.incoming) {
        match pair {
            Pair::Added(new) => arrival(views, new, changes),
            Pair::Kept(old, new) => kept(views, old, new, changes),
            Pair::Removed(old) => {
                departure(views, old, changes).loses(successors.loss(old, views.old.handles(old)));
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
    let is_new_action =
        old.wire.failure.shows(Slot::Action) && Term::find(&old.actions, action).is_none();
    let misreading = views
        .known
        .read_as(error)
        .map(|known| format!("installed apps take it for `{}`", known.code));
    let loss = misreading
        .or_else(|| is_new_action.then(|| format!("installed apps lack its action `{action}`")));
    let change = match views.counterparts.before(error) {
        _ if !views.new.knows(error) && loss.is_none() => return,
        Some(before) => moved(before, error, changes),
        None => changes.of_code(CodeAdded, code, "added"),
    };
    change.loses(loss);
    if old.retired.contains(code) {
        change.reminder = Some("was retired, and older apps still give it its old meaning".into());
    }
}

fn departure<'c>(views: &Views<'_>, old: &Descriptor, changes: &'c mut Changes) -> &'c mut Change {
    let new = views.counterparts.after(old);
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

fn kept<'a>(views: &Views<'a>, old: &'a Descriptor, new: &Descriptor, changes: &mut Changes) {
    let (code, failure) = (&old.code, &views.old.catalog.wire.failure);
    let mut add = |kind, field: &str, [from, to]: [&str; 2], is_on_the_wire| {
        let what = format!("the {field} was {} and is now {}", code_span(from), code_span(to));
        changes.of_code(kind, code, &what).breaks.installed = is_on_the_wire;
    };
    if old.code != new.code {
        add(CodeRenamed, "name", [&old.code, &new.code], false);
    }
    if old.source != new.source {
        add(SourceChanged, "source", [&old.source, &new.source], failure.shows(Slot::Source));
    }
    if old.action != new.action {
        add(ActionChanged, "action", [&old.action, &new.action], failure.shows(Slot::Action));
    }
    let [from, to] = [old, new].map(|error| error.declared().code);
    if from != to {
        add(WireCodeChanged, "code on the wire", [&from.to_string(), &to.to_string()], true);
    }
    if old.status != new.status {
        let [from, to] = [old, new].map(|it| it.status.map_or("none".into(), |it| it.to_string()));
        add(StatusChanged, "status", [&from, &to], old.status.and(new.status).is_some());
    }
    let [before, after] =
        [views.old.catalog.sent_context(old), views.new.catalog.sent_context(new)];
    if before != after {
        context(views, old, [before, after], changes);
    }
    let shown = |was, is| [views.old.catalog.shown(was, old), views.new.catalog.shown(is, new)];
    if let Some(what) = message_difference(views, [&old.message_key, &new.message_key], shown) {
        changes.of_code(MessageChanged, code, &format!("the message {what}"));
    }
    if !views.new.knows(new) {
        departure(views, old, changes);
    } else if views.old.client.is_none() && old.surfaces.listed != new.surfaces.listed {
        moved(old, new, changes);
    }
}

fn context<'a>(
    views: &Views<'a>,
    error: &'a Descriptor,
    keys: [&[ContextKey]; 2],
    changes: &mut Changes,
) {
    let code = &error.code;
    // Readers of the envelope refuse a key that they do not know.
    let is_exact = views.old.catalog.wire.is_envelope;
    let is_needed =
        |key: &ContextKey| !key.is_optional || views.shown_keys(error).any(|it| it == key.name);
    let [before, after] =
        keys.map(|keys| BTreeMap::from_iter(keys.iter().map(|key| (&key.name, key))));
    let (mut differences, mut is_misread) = (Vec::new(), false);
    for pair in paired(before.into_values(), after.into_values(), |key| &key.name) {
        let (name, what, is_lost) = match pair {
            Pair::Kept(old, new) if old == new => continue,
            Pair::Kept(old, new) => (
                &old.name,
                format!("was {} and is now {}", described(old), described(new)),
                !is_narrowed(old, new),
            ),
            Pair::Removed(old) => (&old.name, "is gone".to_owned(), is_needed(old)),
            Pair::Added(new) => (&new.name, "is new".to_owned(), is_exact),
        };
        differences.push(format!("the argument `{name}` {what}"));
        is_misread |= is_lost;
    }
    if differences.is_empty() {
        changes.of_code(DescriptionChanged, code, "its arguments are in another order");
    } else {
        changes.of_code(ContextChanged, code, &differences.join("; ")).breaks.installed =
            is_misread;
    }
}

fn described(key: &ContextKey) -> String {
    format!("{} {}", if key.is_optional { "an" } else { "a" }, key.holds())
}

/// Whether an app that took every value of `old` takes every value of `new`.
fn is_narrowed(old: &ContextKey, new: &ContextKey) -> bool {
    let is_scalar = matches!(new.kind, ContextKind::String | ContextKind::Number);
    (old.kind == new.kind || (old.kind == ContextKind::Either && is_scalar))
        && (old.is_optional || !new.is_optional)
}
