//! The changes to what all of a client's codes share: actions, locales, the fallback and the boundary.

use faultbook_model::{Catalog, ChangeKind::*, Descriptor, Locale, Shown, words::listed};

use crate::{
    change::Changes,
    pair::{Pair, paired},
    views::Views,
};

const REWORDED: &str = "has another description";

pub(crate) fn compare(views: &Views<'_>, changes: &mut Changes) {
    let (old, new) = (views.old.catalog, views.new.catalog);
    actions(views, changes);
    for pair in locales(views) {
        match pair {
            Pair::Removed(old) => _ = changes.of(LocaleRemoved, "locale", &old.tag, "is gone"),
            Pair::Added(new) => _ = changes.of(LocaleAdded, "locale", &new.tag, "is new"),
            Pair::Kept(..) => {}
        }
    }
    if let [Some(from), Some(to)] = [old, new].map(|it| Some(&it.default_locale()?.tag))
        && from != to
    {
        changes.add(
            DefaultLocaleChanged,
            format!("the default locale was `{from}` and is now `{to}`"),
        );
    }
    let keys = views.old.fallback_key().zip(views.new.fallback_key());
    let difference = keys.and_then(|(from, to)| {
        message_difference(views, [from, to], |was, is| {
            [old.shown_under(was, from), new.shown_under(is, to)]
        })
    });
    if let Some(what) = difference {
        changes.add(MessageChanged, format!("the fallback message {what}"));
    }
    let [from, to] = [old, new].map(|catalog| {
        let ids = catalog.boundary.iter().flat_map(|it| it.errors());
        listed(ids.map(|id| &catalog[id].code))
    });
    if from != to {
        changes.add(BoundaryChanged, format!("the boundary was {from} and is now {to}"));
    }
}

/// The changes that are in no client's view.
pub(crate) fn compare_declarations(old: &Catalog, new: &Catalog, changes: &mut Changes) {
    for code in old.retired.difference(&new.retired) {
        changes.of_code(CodeUnretired, code, "is no longer retired");
    }
    for code in new.retired.difference(&old.retired).filter(|code| old.find_error(code).is_none()) {
        changes.of_code(DescriptionChanged, code, "is now retired");
    }
    if old.name != new.name || old.sources != new.sources {
        changes.add(DescriptionChanged, "the API's name or its `sources` are different");
    }
    for pair in paired(&old.surfaces, &new.surfaces, |surface| &surface.name) {
        let (kind, surface, what) = match pair {
            Pair::Removed(old) => (SurfaceRemoved, old, "is gone"),
            Pair::Added(new) => (SurfaceAdded, new, "is new"),
            Pair::Kept(old, new) if new.shared && !old.shared => {
                (SurfaceRemoved, old, "is now shared")
            }
            Pair::Kept(old, new) if old.shared && !new.shared => {
                (SurfaceAdded, new, "is now a client")
            }
            Pair::Kept(old, new) if old.description == new.description => continue,
            Pair::Kept(_, new) => (DescriptionChanged, new, REWORDED),
        };
        let change = changes.of(kind, "surface", &surface.name, what);
        change.surfaces.extend((!surface.shared).then(|| (surface.name.clone(), change.breaks)));
    }
}

/// How a message differs, as a phrase that follows "the message". `shown` finds it in a locale as
/// that was and as it is.
pub(crate) fn message_difference<'a>(
    views: &Views<'a>,
    [key, new_key]: [&str; 2],
    shown: impl Fn(&'a Locale, &'a Locale) -> [Option<Shown<'a>>; 2],
) -> Option<String> {
    if key != new_key {
        return Some("has another key".to_owned());
    }
    let reworded = Vec::from_iter(locales(views).filter_map(|pair| {
        let Pair::Kept(old, new) = pair else { return None };
        let [was, is] =
            shown(old, new).map(|it| it.map(|(locale, message)| (&locale.tag, &message.source)));
        (was != is).then_some(&new.tag)
    }));
    (!reworded.is_empty()).then(|| format!("is reworded in {}", listed(reworded)))
}

fn actions(views: &Views<'_>, changes: &mut Changes) {
    let (old, new) = (views.old.catalog, views.new.catalog);
    for pair in paired(&old.actions, &new.actions, |action| &action.name) {
        let (Pair::Removed(action) | Pair::Kept(_, action) | Pair::Added(action)) = pair;
        let [was_required, is_required] =
            [old, new].map(|it| it.required_actions.contains(&action.name));
        let has_it = |error: &Descriptor| error.action == action.name;
        let (kind, what) = match pair {
            Pair::Added(_) if is_required => (ActionAdded, "is new, and needs a handler"),
            // An action that comes or goes with its codes shows in their changes, and is not told twice.
            Pair::Added(_) if new.errors.iter().any(has_it) => continue,
            Pair::Removed(_) if views.old.errors.iter().copied().any(has_it) => continue,
            Pair::Added(_) => (ActionAdded, "is new"),
            Pair::Removed(_) => (ActionRemoved, "is gone"),
            Pair::Kept(..) if is_required && !was_required => (ActionRequired, "needs a handler"),
            Pair::Kept(..) if was_required && !is_required => (ActionOptional, "needs no handler"),
            Pair::Kept(old, new) if old == new => continue,
            Pair::Kept(..) => (DescriptionChanged, REWORDED),
        };
        changes.of(kind, "action", &action.name, what).breaks.build |= is_required && !was_required;
    }
}

fn locales<'a>(views: &Views<'a>) -> impl Iterator<Item = Pair<&'a Locale>> {
    paired(&views.old.catalog.locales, &views.new.catalog.locales, |locale| &locale.tag)
}
