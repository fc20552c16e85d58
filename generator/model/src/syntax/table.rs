//! A mapping whose keys are names of the user's choosing.

use std::{
    borrow::Borrow,
    hash::{Hash, Hasher},
};

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::{
    Text,
    decode::{Decode, decode_under, mismatch},
};
use crate::{
    Finding, Report,
    yaml::{Entry, Node, Value},
};

/// Named things, sorted by name. A malformed one keeps its name, so that references to it resolve.
pub(crate) struct Table<T>(IndexMap<Name, Option<T>, RandomState>);

/// A name that compares by its text alone.
struct Name(Text);

impl<T> Table<T> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.0.get_index_of(name)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.get(name)?.as_ref()
    }

    pub fn at(&self, position: usize) -> (&Text, Option<&T>) {
        let (Name(name), value) = self.0.get_index(position).expect("a position in this table");
        (name, value.as_ref())
    }

    /// Every name, with its place.
    pub fn keys(&self) -> impl Iterator<Item = &Text> + Clone {
        self.0.keys().map(|Name(name)| name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.keys().map(|name| name.as_str())
    }

    /// The well-formed entries.
    pub fn iter(&self) -> impl Iterator<Item = (&Text, &T)> {
        self.0.iter().filter_map(|(Name(name), value)| Some((name, value.as_ref()?)))
    }

    /// The well-formed entries.
    pub fn into_entries(self) -> impl Iterator<Item = (Text, T)> {
        self.0.into_iter().filter_map(|(Name(name), value)| Some((name, value?)))
    }

    pub fn map<U>(self, convert: impl Fn(T) -> U) -> Table<U> {
        Table(self.0.into_iter().map(|(name, value)| (name, value.map(&convert))).collect())
    }

    /// Joins the tables of several files. A name that an earlier one has is reported and dropped.
    pub fn join(tables: Vec<Self>, report: &mut Report) -> Self {
        Self::join_with(tables, |_, _| false, report)
    }

    /// Like [`join`](Self::join), but a name may be given again if `merge` takes the later value in.
    pub fn join_with(
        tables: Vec<Self>,
        merge: impl Fn(&mut T, T) -> bool,
        report: &mut Report,
    ) -> Self {
        let mut tables = tables.into_iter();
        let Self(mut joined) = tables.next().unwrap_or_default();
        for (name, value) in tables.flat_map(|table| table.0) {
            let Some((_, Name(first), earlier)) = joined.get_full_mut(&name) else {
                joined.insert(name, value);
                continue;
            };
            if !earlier.as_mut().zip(value).is_some_and(|(earlier, later)| merge(earlier, later)) {
                report.add(Finding::duplicate(format_args!("`{first}`"), first.span, name.0.span));
            }
        }
        Self::sorted(joined)
    }

    fn sorted(mut entries: IndexMap<Name, Option<T>, RandomState>) -> Self {
        entries.sort_unstable_by(|Name(a), _, Name(b), _| a.value.cmp(&b.value));
        Self(entries)
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(IndexMap::default())
    }
}

impl<T> FromIterator<(Text, Option<T>)> for Table<T> {
    fn from_iter<I: IntoIterator<Item = (Text, Option<T>)>>(entries: I) -> Self {
        Self::sorted(entries.into_iter().map(|(name, value)| (Name(name), value)).collect())
    }
}

impl<T: Decode> Decode for Table<T> {
    fn decode(node: Node, report: &mut Report) -> Option<Self> {
        if let Value::Mapping(entries) = node.value {
            let decode = |Entry { key, value }| {
                let value = decode_under(key.span, value, report);
                (key, value)
            };
            return Some(entries.into_iter().map(decode).collect());
        }
        mismatch(&node, "a mapping", "write each entry as `name: value`, with no dash", report);
        // The names that a list holds are still taken as declared.
        let names = node.items().iter().flat_map(|item| {
            let own = item.as_str().map(|name| item.span.holding(name.to_owned()));
            own.into_iter().chain(item.entries().first().map(|entry| entry.key.clone()))
        });
        Some(names.map(|name| (name, None)).collect())
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.0.value == other.0.value
    }
}

impl Eq for Name {}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.value.hash(state);
    }
}
