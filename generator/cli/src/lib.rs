//! One YAML catalog of API errors in; Rust, TypeScript and OpenAPI contracts out.
//!
//! This crate is the `faultbook` command. Servers and Rust clients depend on the `faultbook` crate.

mod commands;
mod context;
mod interrupts;
mod print;

use std::{io, mem, process::ExitCode};

use context::{Context, Outcome};

/// Runs the process's command line. `invocation` is how advice spells the command.
pub fn main(invocation: &'static str) -> ExitCode {
    let (command, options) = commands::parse();
    let context = Context::new(invocation, options);
    let outcome = command.run(&context);
    // The process is about to end, and freeing a large catalog takes a tenth of the run.
    mem::forget(context);
    match outcome {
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
