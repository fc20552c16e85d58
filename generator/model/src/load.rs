//! From a path to a [`Catalog`].

use std::{io, path::Path};

use crate::{
    Catalog, FileId, Files, Level, Report, checks,
    draft::{Draft, Members},
};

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
    load_into(Report::default(), path, files)
}

/// Like [`load`], for a past version that nobody can mend: only the rules that cannot be lowered count.
pub fn load_baseline(path: &Path, files: &dyn Files) -> io::Result<Loaded> {
    load_into(Report::of_fixed_rules(), path, files)
}

fn load_into(mut report: Report, path: &Path, files: &dyn Files) -> io::Result<Loaded> {
    let main = report.sources.load(path, files)?;
    Ok(Loaded { catalog: validate(main, files, &mut report), report })
}

fn validate(main: FileId, files: &dyn Files, report: &mut Report) -> Option<Catalog> {
    let draft = Draft::read(main, files, report)?;
    let members = Members::expand(&draft, report)?;
    checks::run(&draft, &members, report);
    if report.has(Level::Error) { None } else { draft.finish(members) }
}
