//! The report as a comment for a pull request.

use std::io::{self, Write};

use faultbook_compat::Change;
use faultbook_model::{
    markdown::{code_block, code_span},
    words::counted,
};

use super::wording::{self, Diff};

/// Bytes for all rows together. Two reports make one comment, and GitHub takes 65,536 characters.
const MAX_ROW_BYTES: usize = 28_000;

pub(super) fn write(diff: &Diff<'_>, out: &mut impl Write) -> io::Result<()> {
    let cutover = diff.cutover();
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
                writeln!(
                    out,
                    "\n### {} {version} ({revision}) {}",
                    release.surface,
                    wording::fate(seen)
                )?;
                if let Some(fallbacks) = wording::fallbacks(release, seen) {
                    writeln!(out, "\n{fallbacks}")?;
                }
                write_table(&wording::harmful(seen), &mut room, out)?;
            }
        }
    }
    let acceptance = diff.acceptance().filter(|(_, yaml)| yaml.len() <= room);
    acceptance.map_or(Ok(()), |(advice, yaml)| writeln!(out, "\n{advice}\n\n{}", code_block(&yaml)))
}

fn write_table(changes: &[&Change], room: &mut usize, out: &mut impl Write) -> io::Result<()> {
    for (shown, change) in changes.iter().enumerate() {
        let code = change.subject.code.as_deref().map(code_span).unwrap_or_default();
        // Only the team's reason is free text: the rest has its names in code spans already.
        let mut words = change.description.clone();
        words.extend(
            change.accepted.iter().map(|reason| format!(" (**accepted:** {})", code_span(reason))),
        );
        words.extend(change.reminder.iter().map(|text| format!(" (**reminder:** {text})")));
        let words = words.replace('|', "\\|");
        let row = format!("| {code} | {} | {words} | {} |", change.kind, wording::surfaces(change));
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
