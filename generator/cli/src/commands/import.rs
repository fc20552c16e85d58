//! `faultbook import`: an existing list of errors as a catalog.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use faultbook_import::{
    CATALOG_FILE, Dialect, Imported, MessageFile, NewCatalog, OMISSIONS_FILE, Options, SavedFiles,
};
use faultbook_model::{
    Level,
    words::{counted, printable},
};
use faultbook_project::write_new;

use crate::{
    context::{Context, Outcome},
    print::{self, Format},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The errors, in TypeScript, Java, Kotlin, JSON, YAML or CSV, or an OpenAPI document
    file: PathBuf,
    /// The folder for the new catalog; no file in it is overwritten
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Which of the file's lists to import
    #[arg(long, value_name = "NAME")]
    export: Option<String>,
    /// A recording (HAR or NDJSON) or one failure's body, from which the wire and statuses are derived
    #[arg(long, value_name = "FILE")]
    sample: Option<PathBuf>,
    /// The language of the list's own texts [default: by their script, `en` for Latin]
    #[arg(long, value_name = "TAG", value_parser = super::translations::locale)]
    locale: Option<String>,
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
    let options = Options {
        export: args.export.as_deref(),
        locale: args.locale.as_deref(),
        messages: &args.messages,
        dialect: args.dialect,
        sample: args.sample.as_deref(),
        out: Some(&args.out),
    };
    let Imported { catalog, report } = faultbook_import::import(&args.file, options, &SavedFiles)?;
    if let Some(catalog) = &catalog {
        write_new(&args.out, &catalog.files)?;
    }
    print::findings(&report, args.format)?;

    let summary = match &catalog {
        Some(catalog) => summary(catalog, report.has(Level::Error), &args.out, context),
        None => "Nothing was written.".to_owned(),
    };
    print::summary(&summary, args.format)?;
    Ok(context.outcome(&report))
}

fn summary(catalog: &NewCatalog, is_partial: bool, out: &Path, context: &Context) -> String {
    let main_file = out.join(CATALOG_FILE).display().to_string();
    let mut lines: Vec<_> =
        catalog.notes.iter().map(|note| format!("note: {}", printable(note))).collect();
    if let [default, _, ..] = &catalog.locales[..] {
        lines.push(format!("note: the default locale is `{default}`"));
    }
    let operations = match catalog.operations {
        0 => String::new(),
        count => format!(", {}", counted(count, "operation")),
    };
    lines.push(format!(
        "Imported {}{operations} and {} into `{}`.",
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
    lines.push(format!("Next, run `{} generate --catalog {quoted}`.", context.invocation));
    lines.join("\n")
}
