//! `faultbook check`: everything that `generate` would refuse or change, and all under `verify`.

use std::{
    io::{self, Write},
    mem::ManuallyDrop,
};

use anyhow::Result;
use faultbook_model::{Disk, Loaded};

use crate::{
    Context, Outcome, outputs,
    print::{self, Format, counted},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How to show the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Outcome> {
    let Loaded { catalog, mut report } = context.load(&Disk)?;
    // The process is about to end, so freeing the catalog would only take time.
    let catalog = ManuallyDrop::new(catalog);
    let mut checked = None;
    if let Some(catalog) = &*catalog {
        let comparison = outputs::compare(catalog, &Disk, &mut report)?;
        faultbook_openapi::verify(catalog, &Disk, &mut report);
        faultbook_lint::check(catalog, &mut report);
        for change in &comparison.changes {
            let finding = outputs::drift_finding(change, context, &mut report.sources);
            report.add(finding);
        }
        checked =
            Some([counted(catalog.errors.len(), "code"), counted(comparison.outputs, "output")]);
    }
    print::findings(&report, args.format)?;

    let outcome = context.outcome(&report);
    if let (Outcome::Passed, Format::Human, Some([codes, outputs])) =
        (outcome, args.format, checked)
    {
        writeln!(io::stdout(), "Checked {codes} and {outputs}.")?;
    }
    Ok(outcome)
}
