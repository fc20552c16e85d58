//! The report for a terminal.

use std::io::{self, Write};

use clap::builder::styling::Style;
use faultbook_model::compat::Change;

use super::{Diff, wording};
use crate::print::counted;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

pub(super) fn write(diff: &Diff<'_>, out: &mut impl Write) -> io::Result<()> {
    match diff {
        Diff::Against(comparison) => {
            for (heading, changes) in wording::sections(comparison) {
                writeln!(out, "{BOLD}{heading} ({}){BOLD:#}", changes.len())?;
                write_changes(&changes, out)?;
            }
            writeln!(out, "{BOLD}Verdict: {}{BOLD:#}", comparison.verdict())?;
            writeln!(out, "Version bump: {}", wording::version_bump(comparison))?;
        }
        Diff::Shipped(releases) => {
            for (release, seen) in releases {
                let name = wording::printable(&format!(
                    "{} {} ({})",
                    release.surface, release.version, release.revision
                ));
                match &wording::harmful(seen)[..] {
                    [] => writeln!(
                        out,
                        "{name} keeps working after {}.\n",
                        counted(seen.changes.len(), "change")
                    )?,
                    changes => {
                        writeln!(out, "{BOLD}{name} would break{BOLD:#}")?;
                        write_changes(changes, out)?;
                    }
                }
            }
        }
    }
    writeln!(out, "{}", wording::cutover(diff.needs_cutover()))
}

fn write_changes(changes: &[&Change], out: &mut impl Write) -> io::Result<()> {
    for change in changes {
        let subject = change.code.as_ref().map(|code| format!("{code}: ")).unwrap_or_default();
        writeln!(out, "  {subject}{}", change.description)?;
        writeln!(out, "    {DIM}{} on {}{DIM:#}", change.kind, wording::surfaces(change))?;
        if let Some(reminder) = &change.reminder {
            writeln!(out, "    reminder: {reminder}")?;
        }
    }
    writeln!(out)
}
