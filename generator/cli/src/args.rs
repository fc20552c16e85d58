//! The command line's grammar.

use std::path::PathBuf;

use clap::{CommandFactory, Parser, error::ErrorKind};

use crate::commands::{Command, generate};

/// One YAML catalog of API errors in; Rust, TypeScript and OpenAPI contracts out.
#[derive(Parser)]
#[command(
    name = "faultbook",
    version,
    after_help = "Exit status: 0 fine, 1 findings, 2 could not run."
)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    generate: generate::Args,
    #[command(flatten)]
    options: Options,
}

/// The options that every command takes.
#[derive(clap::Args)]
pub(crate) struct Options {
    /// The catalog [default: catalog/catalog.yaml or catalog.yaml, here or in a parent folder]
    #[arg(long, global = true, value_name = "PATH")]
    pub catalog: Option<PathBuf>,
    /// Fail on warnings too
    #[arg(long, global = true)]
    pub deny_warnings: bool,
}

impl Args {
    /// Exits with usage advice if the arguments are wrong.
    pub fn parse_command() -> (Command, Options) {
        let Self { command, generate, options } = Self::parse();
        match command {
            None => (Command::Generate(generate), options),
            Some(command) if generate == generate::Args::default() => (command, options),
            Some(_) => Self::command()
                .error(ErrorKind::ArgumentConflict, "`--watch` and `--force` go after `generate`")
                .exit(),
        }
    }
}
