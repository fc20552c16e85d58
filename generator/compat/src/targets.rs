//! The changes to where the outputs go, and under which names.

use faultbook_model::{
    Catalog, ChangeKind::*, Target, TargetKind, markdown::code_span, target::Takes,
};

use crate::change::Changes;

pub(crate) fn compare(old: &Catalog, new: &Catalog, changes: &mut Changes) {
    for kind in TargetKind::ALL {
        let [old, new] =
            [old, new].map(|it| it.settings.targets.iter().find(|it| it.kind == *kind));
        let differs = |key| option(old, key) != option(new, key);
        let mut options = kind.info().every_option().filter(|it| differs(it.0));
        let is_renamed = options
            .clone()
            .any(|it| matches!(it.1, Takes::Package(..)) && option(old, it.0).is_some());
        // A catalog that moved spells the same place in another way.
        let is_moved = differs("out") && old.map(|it| &*it.out) != new.map(|it| &*it.out);
        let change = if is_renamed {
            changes.of(PackageRenamed, "target", kind.info().key, "has lost its package's name")
        } else if old.is_some() && kind.info().client_key().is_some_and(differs) {
            changes.of(PackageRenamed, "target", kind.info().key, "is now for another client")
        } else if is_moved || options.next().is_some() {
            changes.of(TargetChanged, "target", kind.info().key, "has other settings")
        } else {
            continue;
        };
        let left = option(old, "out").filter(|_| is_moved).map(code_span);
        change.reminder = left
            .map(|out| format!("nothing keeps its old files in {out} up to date now; remove them"));
    }
}

fn option<'a>(target: Option<&'a Target>, key: &str) -> Option<&'a str> {
    target?.option(key)
}
