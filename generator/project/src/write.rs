//! Writes files so that a reader never sees half a file.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context as _, Result, bail};
use faultbook_model::Output;
use tempfile::{Builder, TempPath};

use crate::Edit;

/// Stages every new text before replacing any file, so a full disk or a read-only folder leaves all
/// outputs as they were.
pub(crate) fn apply(edits: &[Edit]) -> Result<()> {
    let cannot_write = |path: &Path| format!("cannot write `{}`", path.display());
    let writes = edits.iter().filter_map(|edit| Some((&edit.path, edit.wanted_text()?)));
    let staged = writes.map(|(path, text)| stage(path, text).with_context(|| cannot_write(path)));
    for (temporary, destination) in staged.collect::<Result<Vec<_>>>()? {
        temporary.persist(&destination).with_context(|| cannot_write(&destination))?;
    }
    for Edit { path, .. } in edits.iter().filter(|edit| edit.wanted_text().is_none()) {
        fs::remove_file(path).with_context(|| format!("cannot remove `{}`", path.display()))?;
        // Removing a folder fails unless it is empty, and the target's own never is.
        _ = path.ancestors().skip(1).try_for_each(fs::remove_dir);
    }
    Ok(())
}

/// Writes `text` beside the file that `path` leads to, with the permissions that file should have.
fn stage(path: &Path, text: &str) -> io::Result<(TempPath, PathBuf)> {
    let destination = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = destination.parent().unwrap_or(&destination);
    fs::create_dir_all(folder)?;
    // Created like any other file: tempfile's own default is readable by its owner alone.
    let mut file =
        Builder::new().prefix(".faultbook-").make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    if let Ok(existing) = fs::metadata(&destination) {
        file.as_file().set_permissions(existing.permissions())?;
    }
    Ok((file.into_temp_path(), destination))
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
