//! The report for programs.

use std::{
    collections::{BTreeMap, HashSet},
    io::{self, Write},
};

use faultbook_compat::{Change, Comparison, Verdict};
use serde::Serialize;

use super::wording::Diff;

#[derive(Serialize)]
struct Summary<'a> {
    verdict: String,
    cutover: bool,
    changes: Vec<JsonChange<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    releases: Vec<ReleaseSummary<'a>>,
}

#[derive(Serialize)]
struct ReleaseSummary<'a> {
    surface: &'a str,
    version: &'a str,
    revision: &'a str,
    fallbacks: &'a [String],
    #[serde(flatten)]
    summary: Summary<'a>,
}

#[derive(Serialize, Clone, PartialEq, Eq, Hash)]
struct JsonChange<'a> {
    kind: &'static str,
    code: Option<&'a str>,
    /// `operation`, `name` and `accepted`, where it has them.
    #[serde(flatten)]
    others: BTreeMap<&'static str, &'a str>,
    surfaces: Vec<&'a str>,
    breaks: Vec<&'static str>,
}

/// What is for people goes to `notes`.
pub(super) fn write(
    diff: &Diff<'_>,
    out: &mut impl Write,
    notes: &mut impl Write,
) -> io::Result<()> {
    let mut report = Summary::of(diff.comparisons());
    match diff {
        Diff::Against(comparison) => {
            for Change { subject, reminder, .. } in &comparison.changes {
                if let Some((about, reminder)) =
                    subject.code.as_ref().or(subject.name.as_ref()).zip(reminder.as_ref())
                {
                    writeln!(notes, "reminder: {about}: {reminder}")?;
                }
            }
        }
        Diff::Shipped(releases) => {
            report.releases.extend(releases.iter().map(|(release, seen)| ReleaseSummary {
                surface: &release.surface,
                version: &release.version,
                revision: &release.revision,
                fallbacks: &seen.fallbacks[&release.surface],
                summary: Summary::of([seen].into_iter()),
            }));
        }
    }
    diff.acceptance().map_or(Ok(()), |(advice, yaml)| writeln!(notes, "{advice}\n{yaml}"))?;
    serde_json::to_writer_pretty(&mut *out, &report)?;
    writeln!(out)
}

impl<'a> Summary<'a> {
    /// A change that several releases see alike is listed once.
    fn of(comparisons: impl Iterator<Item = &'a Comparison> + Clone) -> Self {
        let mut listed = HashSet::new();
        let changes =
            comparisons.clone().flat_map(|comparison| &comparison.changes).map(json_change);
        Self {
            changes: changes.filter(|change| listed.insert(change.clone())).collect(),
            verdict: comparisons
                .clone()
                .map(Comparison::verdict)
                .max()
                .unwrap_or(Verdict::None)
                .to_string(),
            cutover: comparisons.into_iter().any(Comparison::needs_cutover),
            releases: Vec::new(),
        }
    }
}

fn json_change(change: &Change) -> JsonChange<'_> {
    let Change { subject, accepted, .. } = change;
    let others =
        [("operation", &subject.operation), ("name", &subject.name), ("accepted", accepted)];
    JsonChange {
        kind: change.kind.id(),
        code: subject.code.as_deref(),
        others: others
            .into_iter()
            .filter_map(|(key, value)| Some((key, value.as_deref()?)))
            .collect(),
        surfaces: change.surfaces.keys().map(String::as_str).collect(),
        breaks: change.breaks.names().collect(),
    }
}
