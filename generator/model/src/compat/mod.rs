//! Compares two versions of a catalog.
//!
//! Each [`Change`] answers two questions for each client surface: does an installed app get less
//! than it did, and may client code stop building on upgrade?

mod change;
mod codes;
mod operations;
mod sides;
mod vocabulary;

use std::fmt;

pub use change::{Breaks, Change, ChangeKind};
use semver::Version;

use crate::Catalog;

/// All that differs between two catalogs.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Comparison {
    /// The old catalog's version.
    pub old_version: Version,
    /// The new catalog's version.
    pub new_version: Version,
    /// The changes to codes, by code, and then all others.
    pub changes: Vec<Change>,
}

/// What the changes come to, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Nothing changed.
    None,
    /// Only texts changed: a patch version.
    Cosmetic,
    /// The contract changed and nothing breaks: a minor version.
    Additive,
    /// Installed apps or builds break: a major version.
    Breaking,
}

/// Finds what changes for clients that were built from `old` once the server follows `new`.
pub fn compare(old: &Catalog, new: &Catalog) -> Comparison {
    let sides = sides::Sides::new(old, new);
    let mut changes = Vec::new();
    codes::compare(&sides, &mut changes);
    operations::compare(&sides, &mut changes);
    vocabulary::compare(&sides, &mut changes);
    changes.sort_by_cached_key(|change| (change.code.is_none(), change.code.clone(), change.kind));
    Comparison { old_version: old.version.clone(), new_version: new.version.clone(), changes }
}

impl Comparison {
    /// The verdict of the gravest change.
    pub fn verdict(&self) -> Verdict {
        self.changes.iter().map(Change::verdict).max().unwrap_or(Verdict::None)
    }

    /// Whether any change breaks installed apps, so that they must be replaced first.
    pub fn needs_cutover(&self) -> bool {
        self.changes.iter().any(|change| change.breaks.installed)
    }

    /// The lowest version that announces these changes.
    pub fn due_version(&self) -> Version {
        let Version { major, minor, patch, .. } = self.old_version;
        match self.verdict() {
            Verdict::None => self.old_version.clone(),
            Verdict::Cosmetic => Version::new(major, minor, patch.saturating_add(1)),
            Verdict::Additive => Version::new(major, minor.saturating_add(1), 0),
            Verdict::Breaking => Version::new(major.saturating_add(1), 0, 0),
        }
    }

    /// Whether something breaks although the major version did not rise.
    pub fn breaks_unannounced(&self) -> bool {
        self.verdict() == Verdict::Breaking && self.new_version.major <= self.old_version.major
    }

    /// The comparison as one client surface sees it.
    #[must_use]
    pub fn on(&self, surface: &str) -> Self {
        Self {
            old_version: self.old_version.clone(),
            new_version: self.new_version.clone(),
            changes: self.changes.iter().filter_map(|change| change.on(surface)).collect(),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::None => "none",
            Self::Cosmetic => "cosmetic",
            Self::Additive => "additive",
            Self::Breaking => "breaking",
        })
    }
}
