//! The links and the git repositories around a catalog.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

/// `path` from the root and through no link. Its last parts need not exist yet.
pub fn real_path(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    let resolved = path.ancestors().filter(|known| known.exists()).find_map(|known| {
        let rest = path.strip_prefix(known).ok()?;
        Some(known.canonicalize().ok()?.components().chain(rest.components()).collect())
    });
    resolved.unwrap_or(path)
}

/// The root of each git repository that holds `folder`, innermost first.
pub fn repositories(folder: &Path) -> impl Iterator<Item = &Path> {
    folder.ancestors().filter(|folder| is_repository(folder))
}

/// Whether `folder` is the root of a git repository.
pub fn is_repository(folder: &Path) -> bool {
    folder.join(".git").exists()
}

/// Git, for the repository that holds `folder`.
pub fn git(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    command.args(arguments).current_dir(folder);
    // A hook inherits these, and they are wrong from any folder but the hook's own.
    for variable in ["GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"] {
        command.env_remove(variable);
    }
    command
}
