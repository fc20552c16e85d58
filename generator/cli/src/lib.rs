//! One YAML catalog of API errors in; Rust, TypeScript and OpenAPI contracts out.
//!
//! This crate is the `faultbook` command. Servers and Rust clients depend on the `faultbook` crate.

mod args;
mod commands;
mod context;
mod outputs;
mod print;

use std::{io, process::ExitCode};

use args::Args;
use context::Context;

/// How a command that could run came out. One that could not is an `Err`, and exits 2.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Outcome {
    /// Exit 0.
    Passed,
    /// Exit 1.
    Failed,
}

/// Runs the process's command line. `invocation` is how advice spells the command.
pub fn main(invocation: &'static str) -> ExitCode {
    let (command, options) = Args::parse_command();
    match command.run(&Context { invocation, options }) {
        Ok(Outcome::Passed) => ExitCode::SUCCESS,
        Ok(Outcome::Failed) => ExitCode::FAILURE,
        Err(error) => {
            // A reader such as `head` has seen all that it wants.
            if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) {
                print::failure(&error);
            }
            ExitCode::from(2)
        }
    }
}
