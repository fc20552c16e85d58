//! The format's two collections: a list of names, and a table of named things.

use std::ops::Deref;

use super::{
    Text,
    decode::{Decode, decode_under, mismatch},
};
use crate::{
    Finding, Report,
    yaml::{Entry, Node, Value},
};

/// Names or paths in the file's order, each once.
#[derive(Default)]
pub(crate) struct List(Vec<Text>);

impl Deref for List {
    type Target = [Text];

    fn deref(&self) -> &[Text] {
        &self.0
    }
}

impl IntoIterator for List {
    type Item = Text;
    type IntoIter = std::vec::IntoIter<Text>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl Decode for List {
    fn decode(node: Node, report: &mut Report) -> Option<Self> {
        let Value::Sequence(items) = node.value else {
            let text = node.as_str().unwrap_or_default();
            mismatch(&node, "a list", format!("write `[{text}]`"), report);
            // Reading what was meant spares the user findings that only follow from this one.
            let meant =
                node.as_str()?.split(',').map(|item| node.span.holding(item.trim().to_owned()));
            return Some(Self(meant.collect()));
        };
        let mut items: Vec<Text> =
            items.into_iter().filter_map(|item| Text::decode(item, report)).collect();
        let mut sorted: Vec<&Text> = items.iter().collect();
        sorted.sort_by_key(|item| item.as_str());
        let mut repeated = false;
        for [first, second] in
            sorted.array_windows().filter(|[first, second]| first.value == second.value)
        {
            report.add(Finding::duplicate(format_args!("`{second}`"), first.span, second.span));
            repeated = true;
        }
        if repeated {
            let mut seen = foldhash::HashSet::default();
            items.retain(|item| seen.insert(item.value.clone()));
        }
        Some(Self(items))
    }
}

/// Named things, sorted by name. A malformed one keeps its name, so that references to it resolve.
pub(crate) struct Table<T>(Vec<(Text, Option<T>)>);

impl<T> Table<T> {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.0.binary_search_by(|(candidate, _)| candidate.as_str().cmp(name)).ok()
    }

    pub fn contains(&self, name: &str) -> bool {
        self.position(name).is_some()
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.at(self.position(name)?).1
    }

    pub fn at(&self, position: usize) -> (&Text, Option<&T>) {
        let (name, value) = &self.0[position];
        (name, value.as_ref())
    }

    /// Every name, with its place.
    pub fn keys(&self) -> impl Iterator<Item = &Text> + Clone {
        self.0.iter().map(|(name, _)| name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.keys().map(|name| name.as_str())
    }

    /// The well-formed entries.
    pub fn iter(&self) -> impl Iterator<Item = (&Text, &T)> {
        self.0.iter().filter_map(|(name, value)| Some((name, value.as_ref()?)))
    }

    /// The well-formed entries.
    pub fn into_entries(self) -> impl Iterator<Item = (Text, T)> {
        self.0.into_iter().filter_map(|(name, value)| Some((name, value?)))
    }

    pub fn map<U>(self, convert: impl Fn(&str, T) -> U) -> Table<U> {
        let convert_entry = |(name, value): (Text, Option<T>)| {
            let value = value.map(|value| convert(&name, value));
            (name, value)
        };
        Table(self.0.into_iter().map(convert_entry).collect())
    }

    /// Joins the tables of several files. A name that an earlier one has is reported and dropped.
    pub fn join(tables: impl IntoIterator<Item = Self>, report: &mut Report) -> Self {
        let mut joined: Self = tables.into_iter().flat_map(|table| table.0).collect();
        joined.0.dedup_by(|(second, _), (first, _)| {
            let repeated = first.value == second.value;
            if repeated {
                report.add(Finding::duplicate(format_args!("`{second}`"), first.span, second.span));
            }
            repeated
        });
        joined
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> FromIterator<(Text, Option<T>)> for Table<T> {
    fn from_iter<I: IntoIterator<Item = (Text, Option<T>)>>(entries: I) -> Self {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by(|(a, _), (b, _)| a.value.cmp(&b.value));
        Self(entries)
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
