//! What all the changes come to.

use std::collections::BTreeMap;

use semver::Version;

use crate::{Change, Verdict};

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
    /// For each of the old clients, the codes for which it will show its fallback text.
    pub fallbacks: BTreeMap<String, Vec<String>>,
}

impl Comparison {
    /// The verdict of the gravest change.
    pub fn verdict(&self) -> Verdict {
        self.changes.iter().map(Change::verdict).max().unwrap_or(Verdict::None)
    }

    /// Whether any change breaks installed apps, so that they must be replaced first.
    pub fn needs_cutover(&self) -> bool {
        self.changes.iter().any(Change::needs_cutover)
    }

    /// The version that these changes call for, unless the catalog has it or a higher one.
    pub fn missing_version(&self) -> Option<Version> {
        self.missing_for(self.verdict())
    }

    /// The version in which the team could accept these changes.
    pub fn version_to_accept(&self) -> Version {
        self.missing_for(Verdict::Additive).unwrap_or_else(|| self.new_version.clone())
    }

    fn missing_for(&self, verdict: Verdict) -> Option<Version> {
        let (Version { major, minor, patch, .. }, new) = (&self.old_version, &self.new_version);
        let due = match verdict {
            Verdict::None => return None,
            Verdict::Cosmetic => Version::new(*major, *minor, patch.saturating_add(1)),
            Verdict::Additive => Version::new(*major, minor.saturating_add(1), 0),
            Verdict::Breaking => Version::new(major.saturating_add(1), 0, 0),
        };
        (Version::new(new.major, new.minor, new.patch) < due).then_some(due)
    }

    /// The changes that one client sees, with what they break there.
    #[must_use]
    pub fn on(&self, client: &str) -> Self {
        let seen = |change: &Change| {
            let breaks = *change.surfaces.get(client)?;
            Some(Change {
                surfaces: [(client.to_owned(), breaks)].into(),
                breaks,
                ..change.clone()
            })
        };
        Self { changes: self.changes.iter().filter_map(seen).collect(), ..self.clone() }
    }
}
