//! The report as a comment for a pull request.

use std::io::{self, Write};

use faultbook_model::compat::Change;

use super::{Diff, wording};
use crate::print::counted;

/// Bytes for all rows together. GitHub refuses a comment of over 65,536 characters.
const MAX_ROW_BYTES: usize = 55_000;

pub(super) fn write(diff: &Diff<'_>, out: &mut impl Write) -> io::Result<()> {
    let cutover = wording::cutover(diff.needs_cutover());
    let mut room = MAX_ROW_BYTES;
    match diff {
        Diff::Against(comparison) => {
            writeln!(out, "## API error contract: {}\n", comparison.verdict())?;
            writeln!(out, "- Version bump: {}\n- {cutover}", wording::version_bump(comparison))?;
            for (heading, changes) in wording::sections(comparison) {
                writeln!(out, "\n### {heading} ({})", changes.len())?;
                write_table(&changes, &mut room, out)?;
            }
        }
        Diff::Shipped(releases) => {
            writeln!(out, "## Installed releases\n\n- {cutover}")?;
            for (release, seen) in releases {
                let (version, revision) =
                    (code_span(&release.version), code_span(&release.revision));
                let changes = wording::harmful(seen);
                let fate = if changes.is_empty() { "keeps working" } else { "would break" };
                writeln!(out, "\n### {} {version} ({revision}) {fate}", release.surface)?;
                write_table(&changes, &mut room, out)?;
            }
        }
    }
    Ok(())
}

/// A description holds only names that the catalog's rules have checked, so none needs escaping.
fn write_table(changes: &[&Change], room: &mut usize, out: &mut impl Write) -> io::Result<()> {
    for (shown, change) in changes.iter().enumerate() {
        let code = change.code.as_deref().map(code_span).unwrap_or_default();
        let reminder = change.reminder.as_ref().map(|text| format!(" (**reminder:** {text})"));
        let row = format!(
            "| {code} | {} | {}{} | {} |",
            change.kind,
            change.description,
            reminder.unwrap_or_default(),
            wording::surfaces(change),
        );
        let Some(left) = room.checked_sub(row.len() + 1) else {
            let hidden = counted(changes.len() - shown, "change");
            return writeln!(out, "\nA comment has no room for {hidden}; `--format json` has all.");
        };
        *room = left;
        if shown == 0 {
            writeln!(out, "\n| Code | Kind | Change | Surfaces |\n|---|---|---|---|")?;
        }
        writeln!(out, "{row}")?;
    }
    Ok(())
}

/// Shows any text as it is, and keeps it from mentioning anyone.
fn code_span(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let (fence, pad) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{pad}{}{pad}{fence}", wording::printable(text))
}
