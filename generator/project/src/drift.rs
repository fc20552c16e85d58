//! What is wrong on disk, as findings.

use std::path::Path;

use faultbook_model::{Finding, Level, Report, Rule, Sources};
use similar::{ChangeTag, TextDiff};

use crate::edit::{Difference, Edit};

/// Only this many lines from the first difference on are compared, so a huge file costs no more.
const COMPARED_LINES: usize = 400;
const SHOWN_LINES: usize = 12;
const SHOWN_LINE_BYTES: usize = 160;

pub(crate) fn finding(edit: &Edit, generate: &str, sources: &mut Sources) -> Finding {
    let path = edit.path.display();
    let mut line_of = |text: &str, line| {
        let file = sources.add(&edit.path, text.to_owned());
        sources.line(file, line)
    };
    match &edit.difference {
        Difference::Missing { .. } => {
            Finding::new(Rule::GeneratedDrift, edit.out.span, format!("`{path}` is missing"))
                .with_help(format!("run `{generate}`"))
        }
        Difference::Stale { found, wanted, .. } => {
            let equal_lines = lines(found).zip(lines(wanted)).take_while(|(a, b)| a == b).count();
            Finding::new(
                Rule::GeneratedDrift,
                line_of(found, equal_lines + 1),
                format!("`{path}` is out of date or was edited"),
            )
            .with_detail(excerpt(found, wanted, equal_lines))
            .with_help(format!(
                "run `{generate}`; a change that you want to keep belongs in the catalog\n\
                 if a formatter changed it, list `{}` in its ignore file, such as `.prettierignore`",
                edit.out.display(),
            ))
        }
        Difference::HandWritten { .. } => Finding::new(
            Rule::GeneratedDrift,
            edit.out.span,
            format!("`{path}` exists, and Faultbook did not write it there"),
        )
        .with_help(format!(
            "move the file or choose another `out`; `{generate} --force` replaces it"
        )),
        Difference::Orphaned { head } => Finding::new(
            Rule::GeneratedDrift,
            line_of(head, 1),
            format!("the catalog no longer yields `{path}`"),
        )
        .with_help(format!("run `{generate}`, which removes it")),
    }
}

/// `edit` would replace an output of the catalog `other`.
pub(crate) fn conflict(edit: &Edit, other: &str) -> Finding {
    let message = format!("`{}` belongs to the catalog {other}", edit.path.display());
    Finding::new(Rule::OutputConflict, edit.out.span, message)
        .with_help("choose another `out`; if that catalog no longer writes there, delete its files")
}

/// The file at `path` may be an old output or someone's copy of one, so it is theirs to delete.
pub(crate) fn warn_of_unnamed(path: &Path, head: &str, report: &mut Report) {
    if report.is_active(Rule::GeneratedDrift, None) {
        let file = report.sources.add(path, head.to_owned());
        let message = format!("`{}` is no output, and its marker names no catalog", path.display());
        let finding = Finding::new(Rule::GeneratedDrift, report.sources.line(file, 1), message)
            .with_help("delete the file if it is an old output, or the marker if it is yours");
        report.add_at(Level::Warn, finding);
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('\n')
}

/// The first changed lines after the `equal_lines` that both texts start with.
fn excerpt(found: &str, wanted: &str, equal_lines: usize) -> String {
    let [old, new] = [found, wanted]
        .map(|text| lines(text).skip(equal_lines).take(COMPARED_LINES).collect::<Vec<_>>());
    let is_whole = old.len().max(new.len()) < COMPARED_LINES;
    let diff = TextDiff::from_slices(&old, &new);
    // Where the window cuts the texts, its two ends differ though the files may not.
    let trusted =
        diff.iter_all_changes().take(if is_whole { usize::MAX } else { COMPARED_LINES / 2 });
    let mut changed = trusted.filter(|change| change.tag() != ChangeTag::Equal);

    // A long line is shown from just before the place where it differs.
    let equal_bytes = old
        .first()
        .zip(new.first())
        .map(|(a, b)| a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count());
    let skipped = equal_bytes
        .filter(|&bytes| bytes > SHOWN_LINE_BYTES / 2)
        .map_or(0, |bytes| bytes - SHOWN_LINE_BYTES / 2);

    let mut text = "generating would change:".to_owned();
    for change in changed.by_ref().take(SHOWN_LINES) {
        text += &format!("\n{} {}", change.tag(), shortened(change.value(), skipped));
    }
    if changed.next().is_some() {
        text += "\n...";
    }
    text
}

fn shortened(line: &str, skipped: usize) -> String {
    let Some(line) = line.strip_suffix('\n') else {
        return shortened(&format!("{line}\n"), skipped) + " (no line break at the end)";
    };
    if line.len() <= SHOWN_LINE_BYTES {
        return line.to_owned();
    }
    let start = line.floor_char_boundary(skipped.min(line.len() - SHOWN_LINE_BYTES));
    let end = line.ceil_char_boundary(start + SHOWN_LINE_BYTES);
    let ellipsis = |is_cut| if is_cut { "..." } else { "" };
    format!("{}{}{}", ellipsis(start > 0), &line[start..end], ellipsis(end < line.len()))
}
