//! The words that the reports for people share.

use faultbook_model::compat::{Change, Comparison, Verdict};

/// The changes under their headings, gravest first and without the empty ones.
pub(super) fn sections(
    comparison: &Comparison,
) -> impl Iterator<Item = (&'static str, Vec<&Change>)> {
    const HEADINGS: [&str; 4] = ["Breaks installed apps", "Breaks builds", "Additive", "Cosmetic"];
    let section = |change: &Change| match change.verdict() {
        Verdict::Breaking if change.breaks.installed => 0,
        Verdict::Breaking => 1,
        Verdict::Additive => 2,
        Verdict::Cosmetic | Verdict::None => 3,
    };
    let mut sections = HEADINGS.map(|heading| (heading, Vec::new()));
    comparison.changes.iter().for_each(|change| sections[section(change)].1.push(change));
    sections.into_iter().filter(|(_, changes)| !changes.is_empty())
}

/// The changes that break installed apps.
pub(super) fn harmful(comparison: &Comparison) -> Vec<&Change> {
    comparison.changes.iter().filter(|change| change.breaks.installed).collect()
}

/// `ADMIN_WEB (build), MOBILE_APP (installed, build)`.
pub(super) fn surfaces(change: &Change) -> String {
    let on_surface = change.surfaces.iter().map(|(surface, breaks)| {
        match &breaks.names().collect::<Vec<_>>()[..] {
            [] => surface.clone(),
            names => format!("{surface} ({})", names.join(", ")),
        }
    });
    match &on_surface.collect::<Vec<_>>()[..] {
        [] => "no client surface".to_owned(),
        surfaces => surfaces.join(", "),
    }
}

/// The bump that is due, and whether the catalog has it.
pub(super) fn version_bump(comparison: &Comparison) -> String {
    let bump = match comparison.verdict() {
        Verdict::None => return "none".to_owned(),
        Verdict::Cosmetic => "patch",
        Verdict::Additive => "minor",
        Verdict::Breaking => "major",
    };
    let Comparison { old_version: old, new_version: new, .. } = comparison;
    let due = comparison.due_version();
    if (new.major, new.minor, new.patch) >= (due.major, due.minor, due.patch) {
        format!("{bump}, done: {old} to {new}")
    } else {
        format!("{bump}, still to do: raise `version` from {new} to {due}")
    }
}

pub(super) fn cutover(is_needed: bool) -> &'static str {
    if is_needed { "API cutover: Yes" } else { "API cutover: No" }
}

/// Free text from the catalog, kept to one line and from steering a terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
