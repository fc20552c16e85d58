//! Writes the changes so that a reader never sees half a file.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context as _, Result};
use tempfile::{Builder, TempPath};

use super::Change;

/// Stages every new text before replacing any file, so a full disk or a read-only folder leaves all
/// outputs as they were.
pub(crate) fn apply(changes: &[Change]) -> Result<()> {
    let cannot_write = |path: &Path| format!("cannot write `{}`", path.display());
    let writes = changes.iter().filter_map(|change| Some((&change.path, change.wanted_text()?)));
    let staged = writes.map(|(path, text)| stage(path, text).with_context(|| cannot_write(path)));
    for (temporary, destination) in staged.collect::<Result<Vec<_>>>()? {
        temporary.persist(&destination).with_context(|| cannot_write(&destination))?;
    }
    for Change { path, .. } in changes.iter().filter(|change| change.wanted_text().is_none()) {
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
