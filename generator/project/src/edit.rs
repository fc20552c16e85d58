//! One file that is not as it should be.

use std::path::PathBuf;

use faultbook_model::Spanned;

use crate::owner::Owner;

/// A file to write or to remove.
pub struct Edit {
    /// Where it is.
    pub path: PathBuf,
    /// Where that leads, from the root and through no link.
    pub(crate) real_path: PathBuf,
    /// Its target's `out` in the catalog.
    pub(crate) out: Spanned<PathBuf>,
    pub(crate) difference: Difference,
}

pub(crate) enum Difference {
    Missing {
        wanted: String,
    },
    /// Edited or out of date, which look the same without a manifest.
    Stale {
        found: String,
        wanted: String,
        owner: Owner,
    },
    /// A file that Faultbook did not write there stands at the output's path.
    HandWritten {
        wanted: String,
    },
    /// A file that the catalog wrote and no longer yields, of which `head` is the start.
    Orphaned {
        head: String,
    },
}

impl Edit {
    /// What the file should hold, or `None` if it should not exist.
    pub fn wanted_text(&self) -> Option<&str> {
        match &self.difference {
            Difference::Missing { wanted }
            | Difference::Stale { wanted, .. }
            | Difference::HandWritten { wanted } => Some(wanted),
            Difference::Orphaned { .. } => None,
        }
    }

    /// Who wrote the output that this replaces.
    pub(crate) fn owner(&self) -> Option<&Owner> {
        match &self.difference {
            Difference::Stale { owner, .. } => Some(owner),
            _ => None,
        }
    }
}
