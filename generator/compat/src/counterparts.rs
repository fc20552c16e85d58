//! Which error of the new catalog each old one has become.

use std::hash::Hash;

use faultbook_model::{Catalog, Descriptor};
use foldhash::HashMap;

use crate::pair::Pair;

/// An error that keeps its name is the same error, whatever its code on the wire: codes that are swapped or
/// shifted must not pass for renames. The rest are paired by what is on the wire.
pub(crate) struct Counterparts<'a> {
    /// By the old error's id.
    after: Vec<Option<&'a Descriptor>>,
    /// By the new error's id.
    before: Vec<Option<&'a Descriptor>>,
}

impl<'a> Counterparts<'a> {
    pub fn of(old: &'a Catalog, new: &'a Catalog) -> Self {
        let [after, before] = [old, new].map(|catalog| vec![None; catalog.errors.len()]);
        let mut pairs = Self { after, before };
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
                self.after[before.id.index()] = Some(after);
                self.before[after.id.index()] = Some(before);
            }
        }
    }

    /// What `new` was in the old catalog.
    pub fn before(&self, new: &Descriptor) -> Option<&'a Descriptor> {
        self.before[new.id.index()]
    }

    /// What `old` is in the new catalog.
    pub fn after(&self, old: &Descriptor) -> Option<&'a Descriptor> {
        self.after[old.id.index()]
    }

    /// Pairs up some old errors with some new ones. Both lists are sorted by name.
    pub fn among(
        &self,
        old: &[&'a Descriptor],
        new: &[&'a Descriptor],
    ) -> impl Iterator<Item = Pair<&'a Descriptor>> {
        let kept_or_removed = old.iter().map(|&old| match self.after(old) {
            Some(after) if after.is_among(new) => Pair::Kept(old, after),
            _ => Pair::Removed(old),
        });
        let added = new.iter().filter(|new| !self.before(new).is_some_and(|it| it.is_among(old)));
        kept_or_removed.chain(added.copied().map(Pair::Added))
    }
}

/// Whether a code on the wire is given to another error: one with another name, message key and text.
fn is_reuse(both @ [(_, old), (_, new)]: [(&Catalog, &Descriptor); 2]) -> bool {
    if old.code == new.code || old.message_key == new.message_key {
        return false;
    }
    let [was, is] = both.map(|(catalog, error)| Some(&catalog.default_message(error)?.parts));
    was.is_some() && was != is
}
