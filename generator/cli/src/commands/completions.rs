//! `faultbook completions`: tab completion for a shell.

use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::Outcome;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell to write for
    shell: Shell,
}

pub(super) fn run(args: &Args) -> Result<Outcome> {
    // Through a buffer, since clap_complete panics when a write fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Args::command(), "faultbook", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Outcome::Passed)
}
