//! The command line's grammar, and one module for each subcommand.

mod check;
mod diff;
mod explain;
mod generate;
mod import;
mod init;
mod schema;
mod traffic;
mod translations;
mod watch;

use std::io::{self, Write};

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand, error::ErrorKind};
use clap_complete::Shell;

use crate::context::{Context, Options, Outcome};

/// One YAML catalog of API errors in; Rust, TypeScript and OpenAPI contracts out.
#[derive(Parser)]
#[command(
    name = "faultbook",
    version,
    after_help = "Exit status: 0 fine, 1 findings, 2 could not run."
)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    generate: generate::Args,
    #[command(flatten)]
    options: Options,
}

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
    /// Compare recorded responses with the catalog
    Traffic(traffic::Args),
    /// Write a sheet for a translator, or take one back
    #[command(subcommand)]
    Translations(translations::Action),
    /// Look up an error code or a rule
    Explain(explain::Args),
    /// Print the catalog's JSON Schema
    Schema(schema::Args),
    /// Print a completion script for a shell
    Completions {
        /// The shell to write for
        shell: Shell,
    },
}

/// Exits with usage advice if the arguments are wrong.
pub(crate) fn parse() -> (Command, Options) {
    let CommandLine { command, generate, options } = CommandLine::parse();
    match command {
        None => (Command::Generate(generate), options),
        Some(command) if generate == generate::Args::default() => (command, options),
        Some(_) => CommandLine::command()
            .error(ErrorKind::ArgumentConflict, "`--watch` and `--force` go after `generate`")
            .exit(),
    }
}

impl Command {
    pub fn run(&self, context: &Context) -> Result<Outcome> {
        match self {
            Self::Generate(args) => generate::run(args, context),
            Self::Check(args) => check::run(args, context),
            Self::Diff(args) => diff::run(args, context),
            Self::Init(args) => init::run(args, context),
            Self::Import(args) => import::run(args, context),
            Self::Traffic(args) => traffic::run(args, context),
            Self::Translations(action) => translations::run(action, context),
            Self::Explain(args) => explain::run(args, context),
            Self::Schema(args) => schema::run(args),
            Self::Completions { shell } => completions(*shell),
        }
    }
}

fn completions(shell: Shell) -> Result<Outcome> {
    // Through a buffer, since clap_complete panics when a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut CommandLine::command(), "faultbook", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Outcome::Passed)
}
