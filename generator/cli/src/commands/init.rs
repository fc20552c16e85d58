//! `faultbook init`: a working catalog to start from.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, bail};
use faultbook_model::Output;
use faultbook_project::write_new;

use super::schema;
use crate::context::{Context, Outcome, catalog_in};

const CATALOG: &str = include_str!("../../starter/catalog.yaml");
const ENGLISH: &str = include_str!("../../starter/locales/en.yaml");

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The project's folder, which gets a `catalog/` [default: this one]
    dir: Option<PathBuf>,

    /// The form of the responses
    #[arg(long, value_enum, default_value_t = Preset::Envelope)]
    wire: Preset,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Preset {
    /// `{"ok": false, "error": ...}` with status 200
    Envelope,
    /// RFC 9457's problem details, with real statuses
    Problem,
}

impl Preset {
    /// The starter is written for `problem`. The envelope is the default wire, and has no statuses.
    fn catalog(self) -> String {
        let is_left_out = |line: &str| {
            matches!(self, Self::Envelope)
                && ["wire:", "    status:"].iter().any(|key| line.starts_with(key))
        };
        CATALOG.split_inclusive('\n').filter(|line| !is_left_out(line)).collect()
    }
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
    let catalog = args.wire.catalog();
    let files = [
        ("catalog.yaml", catalog.as_str()),
        ("catalog.schema.json", &schema),
        ("locales/en.yaml", ENGLISH),
    ]
    .map(|(name, text)| Output { path: name.into(), text: text.to_owned() });
    if let Some(path) = catalog_in(&project) {
        bail!("`{}` exists already; nothing was written", path.display());
    }
    let folder = project.join("catalog");
    write_new(&folder, &files)?;
    let mut out = io::stdout().lock();
    for file in files {
        writeln!(out, "wrote {}", folder.join(file.path).display())?;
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
