//! Writes files so that a reader never sees half a file.

use std::{
    collections::BTreeSet,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context as _, Result, bail};
use faultbook_model::{Output, checkout::real_path};
use rayon::prelude::*;
use tempfile::{Builder, TempPath};

use crate::{Edit, read::is_gone};

const TEMPORARY_PREFIX: &str = ".faultbook-";
const TEMPORARY_SUFFIX: &str = ".staged";

/// Stages every new text before replacing any file, so a full disk or a read-only folder leaves all
/// outputs as they were. Runs need no lock: each step may find that another run has been there.
pub(crate) fn apply(edits: &[Edit]) -> Result<()> {
    let writes: Vec<_> = edits.iter().filter_map(Replacement::of).collect();
    let folders: BTreeSet<_> = writes.iter().map(Replacement::folder).collect();
    folders.into_iter().for_each(sweep);

    let staged = writes.par_iter().map(|write| write.stage().with_context(|| write.failure()));
    for (write, temporary) in writes.iter().zip(staged.collect::<Result<Vec<_>>>()?) {
        write.finish(temporary).with_context(|| write.failure())?;
    }
    for Edit { path, .. } in edits.iter().filter(|edit| edit.wanted_text().is_none()) {
        match fs::remove_file(path) {
            Err(error) if is_gone(&error) => {}
            removed => removed.with_context(|| format!("cannot remove `{}`", path.display()))?,
        }
        // Removing a folder fails unless it is empty, and the target's own never is.
        _ = path.ancestors().skip(1).try_for_each(fs::remove_dir);
    }
    Ok(())
}

/// Removes what a run that was killed has left in `folder`.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(TEMPORARY_PREFIX) && name.ends_with(TEMPORARY_SUFFIX) {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// A new text for the file that `path` leads to.
struct Replacement<'a> {
    path: &'a Path,
    destination: PathBuf,
    text: &'a str,
}

impl<'a> Replacement<'a> {
    fn of(edit: &'a Edit) -> Option<Self> {
        let text = edit.wanted_text()?;
        Some(Self { path: &edit.path, destination: edit.real_path.clone(), text })
    }

    fn folder(&self) -> &Path {
        self.destination.parent().unwrap_or(&self.destination)
    }

    fn failure(&self) -> String {
        format!("cannot write `{}`", self.path.display())
    }

    /// Writes the text beside its destination, with the permissions that file should have.
    fn stage(&self) -> io::Result<TempPath> {
        fs::create_dir_all(self.folder())?;
        // Created like any other file: tempfile's own default is readable by its owner alone.
        let mut file = Builder::new()
            .prefix(TEMPORARY_PREFIX)
            .suffix(TEMPORARY_SUFFIX)
            .make_in(self.folder(), |path| fs::File::create_new(path))?;
        file.write_all(self.text.as_bytes())?;
        if let Ok(existing) = fs::metadata(&self.destination) {
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(file.into_temp_path())
    }

    fn finish(&self, temporary: TempPath) -> io::Result<()> {
        match temporary.persist(&self.destination) {
            // Another run has swept it away, which each run does only once.
            Err(failed) if is_gone(&failed.error) && !failed.path.exists() => {
                self.finish(self.stage()?)
            }
            persisted => Ok(persisted?),
        }
    }
}

/// Replaces the text of one file.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    let write = Replacement { path, destination: real_path(path), text };
    write.stage().and_then(|temporary| write.finish(temporary)).with_context(|| write.failure())
}

/// Writes all of the files into `folder` or none, and replaces nothing.
pub fn write_new(folder: &Path, files: &[Output]) -> Result<()> {
    let paths: Vec<_> = files.iter().map(|file| folder.join(&file.path)).collect();
    if let Some(path) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        bail!("`{}` exists already; nothing was written", path.display());
    }
    let mut created = Vec::new();
    let written = paths.iter().zip(files).try_for_each(|(path, file)| {
        let mut write = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let mut handle = fs::File::create_new(path)?;
            created.push(path);
            handle.write_all(file.text.as_bytes())
        };
        write().with_context(|| format!("cannot write `{}`", path.display()))
    });
    if written.is_err() {
        created.iter().for_each(|path| _ = fs::remove_file(path));
    }
    written
}
