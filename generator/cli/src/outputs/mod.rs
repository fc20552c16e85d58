//! The one comparison between a catalog's outputs and the disk, which `check` reports and
//! `generate` applies.

mod apply;
mod disk;
mod drift;
mod targets;

use std::path::PathBuf;

use anyhow::Result;
pub(crate) use apply::apply;
pub(crate) use drift::drift_finding;
use faultbook_model::{Catalog, Files, Report, Span};

/// How the disk differs from what the catalog yields.
#[derive(Default)]
pub(crate) struct Comparison {
    /// How many files the catalog yields, changed or not.
    pub outputs: usize,
    pub changes: Vec<Change>,
}

/// One file that is not as it should be.
pub(crate) struct Change {
    pub path: PathBuf,
    /// Its target's `out` in the catalog.
    pub origin: Span,
    pub difference: Difference,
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

impl Change {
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

/// Emits every target and holds it against the disk. A target whose inputs are broken is reported
/// and left out.
pub(crate) fn compare(
    catalog: &Catalog,
    files: &dyn Files,
    report: &mut Report,
) -> Result<Comparison> {
    let emitted = targets::emit(catalog, files, report);
    let outputs = emitted.iter().map(|target| target.outputs.len()).sum();
    Ok(Comparison { outputs, changes: disk::changes(emitted)? })
}
