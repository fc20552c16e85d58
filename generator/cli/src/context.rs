//! What every command needs to know about this run.

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::{Context as _, Result};
use faultbook_model::{Files, Level, Loaded, Report};

use crate::{Outcome, args::Options};

/// Where a catalog is looked for in each folder.
pub(crate) const CATALOG_PATHS: [&str; 2] = ["catalog/catalog.yaml", "catalog.yaml"];

pub(crate) struct Context {
    /// How the user calls this program.
    pub invocation: &'static str,
    pub options: Options,
}

impl Context {
    /// The catalog's main file, as a path from the working directory.
    pub fn catalog_path(&self) -> Result<PathBuf> {
        if let Some(path) = &self.options.catalog {
            return Ok(catalog_in(path).unwrap_or_else(|| path.clone()));
        }
        let depth =
            env::current_dir().context("cannot read the working directory")?.ancestors().count();
        let mut folders = (0..depth).map(|levels| PathBuf::from("../".repeat(levels)));
        folders.find_map(|folder| catalog_in(&folder)).with_context(|| {
            format!(
                "there is no {} here or in a parent folder; name one with `--catalog PATH`, or start one with `{} init`",
                CATALOG_PATHS.join(" or "),
                self.invocation,
            )
        })
    }

    /// Reads the catalog and applies its rules.
    pub fn load(&self, files: &dyn Files) -> Result<Loaded> {
        let path = self.catalog_path()?;
        faultbook_model::load(&path, files)
            .with_context(|| format!("cannot read `{}`", path.display()))
    }

    /// Whether the findings fail the run.
    pub fn outcome(&self, report: &Report) -> Outcome {
        let failing = if self.options.deny_warnings { Level::Warn } else { Level::Error };
        if report.has(failing) { Outcome::Failed } else { Outcome::Passed }
    }

    /// The command line that runs `subcommand` on this catalog, for the user to paste.
    pub fn command_line(&self, subcommand: &str) -> String {
        let catalog = self.options.catalog.as_ref().map(|path| {
            let path = path.to_string_lossy();
            format!(" --catalog {}", shlex::try_quote(&path).unwrap_or_default())
        });
        format!("{} {subcommand}{}", self.invocation, catalog.unwrap_or_default())
    }
}

/// The catalog that `folder` holds, if it is a folder and holds one.
pub(crate) fn catalog_in(folder: &Path) -> Option<PathBuf> {
    CATALOG_PATHS.iter().map(|name| folder.join(name)).find(|path| path.is_file())
}
