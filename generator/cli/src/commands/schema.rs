//! `faultbook schema`: the JSON Schema that editors complete and check a catalog with.

use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;

use crate::context::Outcome;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print the schema of a file under `include` instead
    #[arg(long)]
    included: bool,
}

pub(super) fn run(args: &Args) -> Result<Outcome> {
    let schema = if args.included {
        faultbook_model::included_file_schema()
    } else {
        faultbook_model::catalog_schema()
    };
    io::stdout().write_all(text(&schema)?.as_bytes())?;
    Ok(Outcome::Passed)
}

pub(super) fn text(schema: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(schema)? + "\n")
}
