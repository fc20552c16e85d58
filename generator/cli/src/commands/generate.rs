//! `faultbook generate`: makes the disk agree with the catalog.

use std::{
    io::{self, Write},
    mem,
};

use anyhow::Result;
use faultbook_model::{Disk, Files, Level, Loaded};

use super::watch;
use crate::{
    Context, Outcome,
    outputs::{self, Comparison, Difference},
    print::{self, Format, counted},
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
        watch::repeat(|files| generate(args, context, files))
    } else {
        generate(args, context, &Disk)
    }
}

fn generate(args: &Args, context: &Context, files: &dyn Files) -> Result<Outcome> {
    let Loaded { catalog, mut report } = context.load(files)?;
    let comparison = match &catalog {
        Some(catalog) => outputs::compare(catalog, files, &mut report)?,
        None => Comparison::default(),
    };
    if !args.watch {
        // The process is about to end, so freeing the catalog would only take time.
        mem::forget(catalog);
    }
    if !args.force {
        for change in comparison
            .changes
            .iter()
            .filter(|change| matches!(change.difference, Difference::HandWritten { .. }))
        {
            let finding = outputs::drift_finding(change, context, &mut report.sources);
            report.add_at(Level::Error, finding);
        }
    }
    print::findings(&report, Format::Human)?;

    let outcome = context.outcome(&report);
    let mut out = io::stdout().lock();
    if outcome == Outcome::Failed {
        writeln!(out, "Nothing was written.")?;
        return Ok(outcome);
    }
    outputs::apply(&comparison.changes)?;
    for change in &comparison.changes {
        let verb = if change.wanted_text().is_some() { "wrote" } else { "removed" };
        writeln!(out, "{verb} {}", change.path.display())?;
    }
    match comparison.outputs {
        0 => writeln!(out, "The catalog is valid, and names no `targets` to write.")?,
        count => writeln!(out, "{} up to date.", counted(count, "output"))?,
    }
    Ok(outcome)
}
