//! The report for a terminal.

use std::io::{self, Write};

use clap::builder::styling::Style;
use faultbook_compat::Change;
use faultbook_model::words::printable;

use super::wording::{self, Diff};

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
                let name =
                    format!("{} {} ({})", release.surface, release.version, release.revision);
                writeln!(out, "{BOLD}{} {}{BOLD:#}", printable(&name), wording::fate(seen))?;
                if let Some(fallbacks) = wording::fallbacks(release, seen) {
                    writeln!(out, "  {fallbacks}")?;
                }
                write_changes(&wording::harmful(seen), out)?;
            }
        }
    }
    writeln!(out, "{}", diff.cutover())?;
    diff.acceptance().map_or(Ok(()), |(advice, yaml)| writeln!(out, "\n{advice}\n{yaml}"))
}

fn write_changes(changes: &[&Change], out: &mut impl Write) -> io::Result<()> {
    for change in changes {
        let subject =
            change.subject.code.as_ref().map(|code| format!("{code}: ")).unwrap_or_default();
        writeln!(out, "  {subject}{}", change.description)?;
        writeln!(out, "    {DIM}{} on {}{DIM:#}", change.kind, wording::surfaces(change))?;
        for (label, note) in [("accepted", &change.accepted), ("reminder", &change.reminder)] {
            note.iter().try_for_each(|note| writeln!(out, "    {label}: {}", printable(note)))?;
        }
    }
    writeln!(out)
}
