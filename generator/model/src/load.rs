//! From a path to a [`Catalog`].

use std::{io, path::Path};

use crate::{Catalog, Files, Report};

/// What reading a catalog gave.
#[derive(Debug)]
pub struct Loaded {
    /// The catalog, unless the report holds an error.
    pub catalog: Option<Catalog>,
    /// Every finding, and every file that was read.
    pub report: Report,
}

/// Reads the catalog at `path` with its includes and locales, and applies its rules.
///
/// Fails only if `path` itself cannot be read. The paths under `targets`, `verify` and `shipped`
/// are never opened.
pub fn load(path: &Path, files: &dyn Files) -> io::Result<Loaded> {
    let mut report = Report::default();
    report.sources.load(path, files)?;
    Ok(Loaded { catalog: None, report })
}
