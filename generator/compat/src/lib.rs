//! Says what a change to a Faultbook catalog breaks.
//!
//! Each client's old view is compared with its new one, which answers two questions: does an installed
//! app get less than it did, and may client code stop building on upgrade? A change that several
//! clients see is then told once.

mod change;
mod codes;
mod comparison;
mod counterparts;
mod operations;
mod pair;
mod shared;
mod successors;
mod targets;
mod translations;
mod types;
mod views;
mod wire;

use std::collections::{BTreeMap, btree_map::Entry};

pub use change::{Breaks, Change, Subject, Verdict};
pub use comparison::Comparison;
use faultbook_model::{Catalog, ClientView, Surface};
pub use faultbook_openapi::shape::Signatures;
use rayon::prelude::*;
pub use translations::report_stale_translations;

use crate::{
    change::Changes,
    counterparts::Counterparts,
    views::{Routes, Views},
};

/// One version of an API.
#[derive(Debug, Clone, Copy)]
pub struct Contract<'a> {
    /// Its errors and operations.
    pub catalog: &'a Catalog,
    /// Its request and success types, if it has a document of them.
    pub signatures: Option<&'a Signatures>,
}

/// Finds what changes for clients that were built from `old` once the server follows `new`.
pub fn compare(old: Contract<'_>, new: Contract<'_>) -> Comparison {
    let mut retyped = Changes::default();
    types::compare(old.signatures, new.signatures, &mut retyped);
    let (old, new, routes) = (old.catalog, new.catalog, Routes::of(new.catalog));
    let counterparts = Counterparts::of(old, new);
    let views = |old, new| Views::new(old, new, &routes, &counterparts);
    let changes_in = |views: &Views<'_>| {
        let mut changes = Changes(retyped.0.clone());
        changes.0.retain(|change| views.may_call(change.subject.operation.as_deref()));
        codes::compare(views, &mut changes);
        operations::compare(views, &mut changes);
        shared::compare(views, &mut changes);
        wire::compare(&old.wire, new, &mut changes);
        targets::compare(old, new, &mut changes);
        changes
    };

    // No app is built from the whole catalog, and no package for the other servers alone.
    let of_no_client = || {
        let mut whole = changes_in(&views(ClientView::whole(old), ClientView::whole(new)));
        shared::compare_declarations(old, new, &mut whole);
        let mut changes = whole.0;
        changes.iter_mut().for_each(|change| change.breaks.installed = false);
        let servers = changes_in(&views(ClientView::of_servers(old), ClientView::of_servers(new)));
        changes.extend(servers.0.into_iter().filter(|change| change.breaks.installed));
        changes
    };
    let of_client = |Surface { name, .. }: &Surface| {
        let views = views(ClientView::of(old, name), ClientView::of(new, name));
        let mut changes = changes_in(&views).0;
        for change in &mut changes {
            change.surfaces = [(name.clone(), change.breaks)].into();
        }
        (changes, (name.clone(), views.shown_as_fallback()))
    };
    let (mut changes, (of_clients, fallbacks)): (_, (Vec<_>, _)) =
        rayon::join(of_no_client, || {
            Vec::from_iter(old.clients()).into_par_iter().map(of_client).unzip()
        });
    changes.extend(of_clients.into_iter().flatten());
    let mut changes = merged(changes);
    for entry in new.settings.accepted.iter().filter(|entry| *old.version < *entry.version) {
        for change in changes.iter_mut().filter(|change| change.is_named_by(entry)) {
            change.accepted = Some(entry.reason.clone());
        }
    }
    let [old_version, new_version] = [old, new].map(|catalog| catalog.version.value.clone());
    Comparison { old_version, new_version, changes, fallbacks }
}

/// One change for each kind and subject: those to codes, by code, and then all others.
fn merged(changes: Vec<Change>) -> Vec<Change> {
    let mut merged = BTreeMap::new();
    for change in changes {
        let Subject { code, .. } = &change.subject;
        match merged.entry((code.is_none(), code.clone(), change.kind, change.subject.clone())) {
            Entry::Vacant(free) => _ = free.insert(change),
            Entry::Occupied(mut known) => known.get_mut().absorb(change),
        }
    }
    merged.into_values().collect()
}
