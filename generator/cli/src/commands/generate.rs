//! `faultbook generate`: makes the disk agree with the catalog.

use std::io::{self, Write};

use anyhow::Result;
use faultbook_model::{Disk, Files, words::counted};
use faultbook_project::Plan;

use super::watch;
use crate::{
    context::{Context, Outcome},
    print::{self, Format},
};

#[derive(clap::Args, Default, PartialEq, Eq)]
#[group(id = "generate")]
pub(crate) struct Args {
    /// Generate again whenever a file that was read changes
    #[arg(long)]
    watch: bool,
    /// Replace files at output paths that Faultbook did not write
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Outcome> {
    if args.watch {
        // Without a catalog there is nothing to wait on.
        context.catalog_path()?;
        watch::repeat(|files| {
            generate(args, &Context::new(context.invocation, context.options.clone()), files)
        })
    } else {
        generate(args, context, &Disk)
    }
}

fn generate(args: &Args, context: &Context, files: &dyn Files) -> Result<Outcome> {
    let (catalog, mut report) = context.load(files)?;
    let plan = catalog
        .map(|catalog| Plan::new(catalog, files, &mut report))
        .transpose()?
        .unwrap_or_default();
    if !args.force {
        plan.protect_hand_written(&context.command_line("generate"), &mut report);
    }
    print::findings(&report, Format::Human)?;

    let outcome = context.outcome(&report);
    let mut out = io::stdout().lock();
    if outcome == Outcome::Failed {
        writeln!(out, "Nothing was written.")?;
        return Ok(outcome);
    }
    plan.apply()?;
    for edit in &plan.edits {
        let verb = if edit.wanted_text().is_some() { "wrote" } else { "removed" };
        writeln!(out, "{verb} {}", edit.path.display())?;
    }
    match plan.outputs {
        0 => writeln!(out, "The catalog is valid, and names no `targets` to write.")?,
        count => writeln!(out, "{} up to date.", counted(count, "output"))?,
    }
    Ok(outcome)
}
