//! The two catalogs, and who sees what in each.

use std::{
    cmp::Ordering,
    collections::{BTreeMap, BTreeSet},
    iter,
};

use crate::{Catalog, ErrorId};

/// The names of some client surfaces.
pub(super) type Clients<'a> = BTreeSet<&'a str>;

pub(super) struct Sides<'a> {
    pub old: Side<'a>,
    pub new: Side<'a>,
}

pub(super) struct Side<'a> {
    pub catalog: &'a Catalog,
    pub all_clients: Clients<'a>,
    /// For each code under `handles`, the clients whose entry has its predicate.
    handlers: BTreeMap<ErrorId, Clients<'a>>,
}

impl<'a> Sides<'a> {
    pub fn new(old: &'a Catalog, new: &'a Catalog) -> Self {
        Self { old: Side::new(old), new: Side::new(new) }
    }
}

impl<'a> Side<'a> {
    fn new(catalog: &'a Catalog) -> Self {
        let all_clients = catalog.clients().map(|client| client.name.as_str()).collect();
        let mut side = Self { catalog, all_clients, handlers: BTreeMap::new() };
        for operation in catalog.operations.iter().filter(|operation| !operation.handles.is_empty())
        {
            let callers = side.clients(&operation.surfaces);
            for &error in operation.handles.keys() {
                side.handlers.entry(error).or_default().extend(&callers);
            }
        }
        side
    }

    /// The clients that an error or an operation reaches by listing `surfaces`.
    pub fn clients(&self, surfaces: &[String]) -> Clients<'a> {
        let reached =
            self.catalog.clients().filter(|client| self.catalog.reaches(surfaces, client));
        reached.map(|client| client.name.as_str()).collect()
    }

    /// The clients that have a recovery of their own for `error`, unless it has no predicate.
    pub fn handlers(&self, error: ErrorId) -> Option<&Clients<'a>> {
        self.handlers.get(&error)
    }

    pub fn has_action(&self, action: &str) -> bool {
        self.catalog.actions.binary_search_by(|known| known.name.as_str().cmp(action)).is_ok()
    }
}

/// Where something of one name is found.
pub(super) enum Pair<T> {
    Removed(T),
    Kept(T, T),
    Added(T),
}

/// Pairs up two lists that are both sorted by `name`.
pub(super) fn paired<'a, T>(
    old: impl IntoIterator<Item = T>,
    new: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> &'a str,
) -> impl Iterator<Item = Pair<T>> {
    let (mut old, mut new) = (old.into_iter().peekable(), new.into_iter().peekable());
    iter::from_fn(move || {
        let order = match (old.peek(), new.peek()) {
            (Some(old), Some(new)) => name(old).cmp(name(new)),
            (Some(_), None) => Ordering::Less,
            (None, _) => Ordering::Greater,
        };
        Some(match order {
            Ordering::Less => Pair::Removed(old.next()?),
            Ordering::Equal => Pair::Kept(old.next()?, new.next()?),
            Ordering::Greater => Pair::Added(new.next()?),
        })
    })
}
