//! Finds the marked files in a target's folder that the catalog does not yield.

use std::{collections::HashSet, path::PathBuf};

use anyhow::{Context as _, Result};
use faultbook_model::{checkout::real_path, target::Out};
use walkdir::{DirEntry, WalkDir};

use crate::{
    marker::Marker,
    owner::{Owner, Writer},
    read::{is_gone, read_head},
};

/// Enough of a file to hold its marker, wherever npm has moved it in a `package.json`.
const HEAD_BYTES: u64 = 64 << 10;

/// Folders of build products and dependencies, which hold copies of marked files.
const FOREIGN_FOLDERS: [&str; 2] = ["dist", "node_modules"];

/// A file with this target's kind of marker that is no output.
pub(crate) struct Orphan {
    pub path: PathBuf,
    pub real_path: PathBuf,
    /// The start of its text.
    pub head: String,
    pub owner: Owner,
}

/// `outputs` are real paths, since another spelling may name the same file where case is ignored.
pub(crate) fn find(writer: &Writer<'_>, outputs: &HashSet<PathBuf>) -> Result<Vec<Orphan>> {
    let (out, kind) = (&writer.target.out, writer.target.kind);
    let Out::Folder(subfolders) = kind.info().out else { return Ok(Vec::new()) };
    let is_searched = |entry: &DirEntry| match entry.depth() {
        _ if !entry.file_type().is_dir() => true,
        0 => true,
        1 => subfolders.iter().any(|name| entry.file_name() == *name),
        _ => !FOREIGN_FOLDERS.iter().any(|name| entry.file_name() == *name),
    };
    let (real_out, mut orphans) = (real_path(out), Vec::new());
    for entry in WalkDir::new(&out.value).into_iter().filter_entry(is_searched) {
        let entry = match entry {
            Err(error) if error.io_error().is_some_and(is_gone) => continue,
            entry => entry.with_context(|| format!("cannot list `{}`", out.display()))?,
        };
        // The walk follows no link below its root.
        let real_path = real_out.join(entry.path().strip_prefix(&out.value)?);
        if !entry.file_type().is_file() || outputs.contains(&real_path) {
            continue;
        }
        let path = entry.into_path();
        let head = match read_head(&path, HEAD_BYTES) {
            Err(error) if is_gone(&error) => continue,
            head => head.with_context(|| format!("cannot read `{}`", path.display()))?,
        };
        if let Some(marker) = Marker::read(&path, &head).filter(|marker| marker.kind == kind) {
            let owner = writer.owner(&path, &real_path, &marker);
            orphans.push(Orphan { path, real_path, head, owner });
        }
    }
    Ok(orphans)
}
