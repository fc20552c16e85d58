//! One file that is not as it should be.

use std::path::PathBuf;

use faultbook_model::Span;

/// A file to write or to remove.
pub struct Edit {
    /// Where it is.
    pub path: PathBuf,
    /// Its target's `out` in the catalog.
    pub(crate) origin: Span,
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
    },
    /// A file without a marker stands at the output's path.
    HandWritten {
        wanted: String,
    },
    /// A marked file that the catalog no longer yields, of which `head` is the start.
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
}
