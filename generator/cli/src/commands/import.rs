//! `faultbook import`: an existing list of errors as a catalog.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use faultbook_import::{
    CATALOG_FILE, Dialect, Imported, MessageFile, NewCatalog, OMISSIONS_FILE, SavedFiles,
};
use faultbook_model::{Level, words::counted};
use faultbook_project::write_new;

use crate::{
    context::{Context, Outcome},
    print::{self, Format},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The errors: an `ERROR_CATALOG` in TypeScript, the same map in JSON or YAML, or a CSV file
    file: PathBuf,
    /// The folder for the new catalog; no file in it is overwritten
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// One locale's messages in JSON, YAML or .properties; the first locale is the default
    #[arg(long, value_name = "LOCALE=FILE")]
    messages: Vec<MessageFile>,
    /// The library that the texts are written for [default: the one that they show]
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Dialect::ALL.map(Dialect::name)).try_map(|name| name.parse::<Dialect>()))]
    dialect: Option<Dialect>,
    /// How to show what could not be carried over
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Outcome> {
    if context.options.catalog.is_some() {
        bail!("`import` writes a new catalog into `--out DIR`, and takes no `--catalog`");
    }
    let Imported { catalog, report } =
        faultbook_import::import(&args.file, &args.messages, args.dialect, &SavedFiles)?;
    if let Some(catalog) = &catalog {
        write_new(&args.out, &catalog.files)?;
    }
    print::findings(&report, args.format)?;

    let summary = match &catalog {
        Some(catalog) => summary(catalog, report.has(Level::Error), &args.out, context),
        None => "Nothing was written.\n".to_owned(),
    };
    // In the other formats, standard output is for a program.
    match args.format {
        Format::Human => io::stdout().write_all(summary.as_bytes())?,
        Format::Json | Format::Github => io::stderr().write_all(summary.as_bytes())?,
    }
    Ok(context.outcome(&report))
}

fn summary(catalog: &NewCatalog, is_partial: bool, out: &Path, context: &Context) -> String {
    let main_file = out.join(CATALOG_FILE).display().to_string();
    let mut lines: Vec<_> = catalog.notes.iter().map(|note| format!("note: {note}")).collect();
    if let [default, _, ..] = &catalog.locales[..] {
        lines.push(format!("note: the default locale is `{default}`"));
    }
    lines.push(format!(
        "Imported {} and {} into `{}`.",
        counted(catalog.errors, "code"),
        counted(catalog.locales.len(), "locale"),
        out.display(),
    ));
    if is_partial {
        let list = out.join(OMISSIONS_FILE);
        lines
            .push(format!("Not everything was carried over: `{}` lists the rest.", list.display()));
    }
    let quoted = shlex::try_quote(&main_file).unwrap_or_default();
    lines.push(format!("Next, run `{} generate --catalog {quoted}`.\n", context.invocation));
    lines.join("\n")
}
