//! `faultbook init`: a working catalog to start from.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context as _, Result, bail};

use super::schema;
use crate::{Context, Outcome, context::catalog_in};

const CATALOG: &str = include_str!("../../starter/catalog.yaml");
const ENGLISH: &str = include_str!("../../starter/locales/en.yaml");

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The project's folder, which gets a `catalog/` [default: this one]
    dir: Option<PathBuf>,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Outcome> {
    if context.options.catalog.is_some() {
        bail!(
            "`init` takes the project's folder, not `--catalog`: `{} init DIR`",
            context.invocation
        );
    }
    let project = args.dir.clone().unwrap_or_default();
    let schema = schema::text(&faultbook_model::catalog_schema())?;
    let files =
        [("catalog.yaml", CATALOG), ("catalog.schema.json", &schema), ("locales/en.yaml", ENGLISH)]
            .map(|(name, text)| (project.join("catalog").join(name), text));

    let in_the_way =
        files.iter().map(|(path, _)| path.clone()).find(|path| path.symlink_metadata().is_ok());
    if let Some(path) = catalog_in(&project).or(in_the_way) {
        bail!("`{}` exists already; nothing was written", path.display());
    }
    let mut out = io::stdout().lock();
    for (path, text) in files {
        let written =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, text));
        written.with_context(|| format!("cannot write `{}`", path.display()))?;
        writeln!(out, "wrote {}", path.display())?;
    }
    let place = args.dir.as_ref().map(|dir| format!(" in `{}`", dir.display()));
    writeln!(
        out,
        "Next, run `{}`{}.",
        context.command_line("generate"),
        place.unwrap_or_default()
    )?;
    Ok(Outcome::Passed)
}
