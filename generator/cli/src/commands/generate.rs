//! `faultbook generate`: makes the disk agree with the catalog.

use std::io::{self, Write};

use anyhow::Result;
use faultbook_model::{Disk, Files, words::counted};
use faultbook_project::Plan;

use super::watch;
use crate::{
    context::{Context, Outcome},
    interrupts::Interrupts,
    print::{self, Format},
};

#[derive(clap::Args, Default, PartialEq, Eq)]
#[group(id = "generate")]
pub(crate) struct Args {
    /// Generate again whenever a file that was read changes
    #[arg(long)]
    watch: bool,
    /// Replace files at output paths that no catalog wrote there
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Outcome> {
    let interrupts = Interrupts::catch()?;
    if args.watch {
        // Found once: while it is missing for a moment, a search would end at a parent's catalog.
        let path = context.catalog_path()?;
        watch::repeat(|files| generate(args, &context.anew(&path), files, &interrupts))
    } else {
        generate(args, context, &Disk, &interrupts)
    }
}

fn generate(
    args: &Args,
    context: &Context,
    files: &dyn Files,
    interrupts: &Interrupts,
) -> Result<Outcome> {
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
    interrupts.deferred(|| plan.apply())?;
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
