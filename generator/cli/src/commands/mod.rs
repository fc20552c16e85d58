//! One module for each subcommand.

mod check;
mod completions;
mod diff;
mod explain;
pub(crate) mod generate;
mod import;
mod init;
mod schema;
mod watch;

use anyhow::Result;
use clap::Subcommand;

use crate::{Context, Outcome};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Apply the catalog's rules and write every target (the default)
    Generate(generate::Args),
    /// Check the rules, the outputs and all under `verify`, and write nothing
    Check(check::Args),
    /// Say what a change to the catalog breaks, for installed apps and for builds
    Diff(diff::Args),
    /// Start a working catalog, with its editor schema
    Init(init::Args),
    /// Turn an existing list of errors into a catalog
    Import(import::Args),
    /// Look up an error code or a rule
    Explain(explain::Args),
    /// Print the catalog's JSON Schema
    Schema(schema::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl Command {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        match self {
            Self::Generate(args) => generate::run(args, context),
            Self::Check(args) => check::run(args, context),
            Self::Diff(args) => diff::run(args, context),
            Self::Init(args) => init::run(args, context),
            Self::Import(args) => import::run(args, context),
            Self::Explain(args) => explain::run(args, context),
            Self::Schema(args) => schema::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
