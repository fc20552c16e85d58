//! Finds and reads the catalog to compare with.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::{Context as _, Result, bail, ensure};
use faultbook_compat::Signatures;
use faultbook_model::{Catalog, Disk, Files, Loaded, load_baseline};

use super::git::Repository;
use crate::{context::catalog_in, print};

/// An earlier catalog, which may not be valid.
pub(super) struct Baseline {
    name: String,
    loaded: Loaded,
    /// Its operations' types, if it has a document that can be read.
    pub signatures: Option<Signatures>,
    /// Whether its revision is a branch.
    pub moves: bool,
}

impl Baseline {
    /// The catalog that `name` stands for, as a path or as a revision of the catalog at `current`.
    pub fn named(name: &str, current: &Path) -> Result<Self> {
        let path = PathBuf::from(name);
        let Some(file) = catalog_in(&path).or_else(|| path.is_file().then_some(path)) else {
            return Self::at_revision(name, current)
                .with_context(|| format!("`{name}` is no catalog on disk, nor one that git has"));
        };
        let is_revision =
            || -> Result<bool> { Ok(Repository::around(current)?.commit(name)?.is_some()) };
        if !name.starts_with(['.', '/']) && is_revision().unwrap_or(false) {
            bail!("`{name}` is both a path and a revision; write `./{name}` or `{name}^0`");
        }
        ensure!(
            file.canonicalize()? != current.canonicalize()?,
            "`{name}` is the catalog itself; name a revision, as in `--against origin/main`"
        );
        let loaded = load_baseline(&file, &Disk)
            .with_context(|| format!("cannot read `{}`", file.display()))?;
        Ok(Self::new(name, loaded, &Disk))
    }

    /// The catalog at `current` as it was at `REV`, or the one at `REV:PATH`.
    pub fn at_revision(name: &str, current: &Path) -> Result<Self> {
        let repository = Repository::around(current)?;
        let (commit, path) = match (repository.commit(name)?, name.split_once(':')) {
            (Some(commit), _) => (commit, repository.catalog_path()),
            (None, Some((revision, path))) => {
                (repository.required_commit(revision)?, Path::new(path))
            }
            (None, None) => return Err(repository.missing_revision(name)),
        };
        let loaded = match load_baseline(path, &commit) {
            Err(error) if error.kind() == ErrorKind::NotFound => match commit.former_path(path)? {
                Some(former) => load_baseline(&former, &commit),
                None => bail!(
                    "there is no `{}` at that revision; if the catalog was elsewhere, write `REV:PATH`",
                    path.display(),
                ),
            },
            loaded => loaded,
        };
        let loaded =
            loaded.with_context(|| format!("cannot read `{}` at `{name}`", path.display()))?;
        Ok(Self { moves: repository.moves(name)?, ..Self::new(name, loaded, &commit) })
    }

    fn new(name: &str, mut loaded: Loaded, files: &dyn Files) -> Self {
        let signatures = loaded
            .catalog
            .as_ref()
            .and_then(|catalog| faultbook_project::signatures(catalog, files, &mut loaded.report));
        Self { name: name.to_owned(), loaded, signatures, moves: false }
    }

    /// Shows why the catalog is not valid, if it is not.
    pub fn catalog(&self) -> Result<&Catalog> {
        let Self { name, loaded: Loaded { catalog, report }, .. } = self;
        if catalog.is_none() {
            print::findings(report, print::Format::Human)?;
        }
        catalog.as_ref().with_context(|| {
            format!("the findings above are in the catalog at `{name}`, which cannot be compared")
        })
    }
}
