//! Which error of the new catalog each old one has become.

use std::hash::Hash;

use faultbook_model::{Catalog, Descriptor};
use foldhash::HashMap;

use crate::views::Pair;

/// An error that keeps its name is the same error, whatever its code on the wire: codes that are swapped or
/// shifted must not pass for renames. The rest are paired by what is on the wire.
#[derive(Default)]
pub(crate) struct Counterparts<'a> {
    by_old_name: HashMap<&'a str, &'a Descriptor>,
    by_new_name: HashMap<&'a str, &'a Descriptor>,
}

impl<'a> Counterparts<'a> {
    pub fn of(old: &'a Catalog, new: &'a Catalog) -> Self {
        let mut pairs = Self::default();
        pairs.join(old, new, |error| Some(&error.code));
        pairs.join(old, new, |error| Some((error.wire_text(), error.status)));
        pairs.join(old, new, |error| Some(error.wire_text()).filter(|it| !it.is_empty()));
        pairs
    }

    /// Pairs those that are still single and have the same `key`.
    fn join<Key: Hash + Eq>(
        &mut self,
        old: &'a Catalog,
        new: &'a Catalog,
        key: impl Fn(&'a Descriptor) -> Option<Key>,
    ) {
        let singles = new.errors.iter().filter(|error| self.before(error).is_none());
        let mut singles: HashMap<_, _> =
            singles.filter_map(|error| Some((key(error)?, error))).collect();
        for before in &old.errors {
            if self.after(before).is_none()
                && let Some(after) = key(before).and_then(|key| singles.remove(&key))
                && !is_reuse([(old, before), (new, after)])
            {
                self.by_old_name.insert(&before.code, after);
                self.by_new_name.insert(&after.code, before);
            }
        }
    }

    /// What `new` was in the old catalog.
    pub fn before(&self, new: &Descriptor) -> Option<&'a Descriptor> {
        self.by_new_name.get(&*new.code).copied()
    }

    /// What `old` is in the new catalog.
    pub fn after(&self, old: &Descriptor) -> Option<&'a Descriptor> {
        self.by_old_name.get(&*old.code).copied()
    }

    /// Pairs up some old errors with some new ones. Both lists are sorted by name.
    pub fn among(
        &self,
        old: &[&'a Descriptor],
        new: &[&'a Descriptor],
    ) -> impl Iterator<Item = Pair<&'a Descriptor>> {
        let kept_or_removed = old.iter().map(|&old| match self.after(old) {
            Some(after) if is_among(new, after) => Pair::Kept(old, after),
            _ => Pair::Removed(old),
        });
        let added = new.iter().filter(|new| !self.before(new).is_some_and(|it| is_among(old, it)));
        kept_or_removed.chain(added.copied().map(Pair::Added))
    }
}

/// Whether a code on the wire is given to another error: one with another name, message key and text.
fn is_reuse(both @ [(_, old), (_, new)]: [(&Catalog, &Descriptor); 2]) -> bool {
    let [was, is] =
        both.map(|(catalog, error)| Some(&catalog.default_message(&error.message_key)?.parts));
    old.code != new.code && old.message_key != new.message_key && was.is_some() && was != is
}

/// Whether `error` is among `errors`, which are of its catalog and sorted by name.
pub(crate) fn is_among(errors: &[&Descriptor], error: &Descriptor) -> bool {
    errors.binary_search_by_key(&&error.code, |it| &it.code).is_ok()
}
