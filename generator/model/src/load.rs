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
    load_checked(path, files, checks::all)
}

/// Like [`load`], for `catalog!`, which makes a server's types whatever the targets are.
pub fn load_for_server(path: &Path, files: &dyn Files) -> io::Result<Loaded> {
    load_checked(path, files, checks::for_server)
}

/// Like [`load`], for a past version that nobody can fix now: it only has to be readable.
pub fn load_baseline(path: &Path, files: &dyn Files) -> io::Result<Loaded> {
    load_checked(path, files, checks::readable)
}

type Checks = fn(&Draft, &Members, &mut Report);

fn load_checked(path: &Path, files: &dyn Files, checks: Checks) -> io::Result<Loaded> {
    let mut report = Report::default();
    let main = report.sources.load(path, files)?;
    Ok(Loaded { catalog: validate(main, files, checks, &mut report), report })
}

fn validate(
    main: FileId,
    files: &dyn Files,
    checks: Checks,
    report: &mut Report,
) -> Option<Catalog> {
    let draft = Draft::read(main, files, report)?;
    let members = Members::expand(&draft, report)?;
    checks(&draft, &members, report);
    if report.has(Level::Error) { None } else { draft.finish(members) }
}
