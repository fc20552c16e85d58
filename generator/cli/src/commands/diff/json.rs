//! The report for programs.

use std::{
    collections::HashSet,
    io::{self, Write},
};

use faultbook_model::compat::{Change, Comparison, Verdict};
use serde::Serialize;

use super::Diff;

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    releases: Vec<Release<'a>>,
}

#[derive(Serialize)]
struct Release<'a> {
    surface: &'a str,
    version: &'a str,
    revision: &'a str,
    #[serde(flatten)]
    summary: Summary<'a>,
}

#[derive(Serialize)]
struct Summary<'a> {
    verdict: String,
    cutover: bool,
    changes: Vec<Entry<'a>>,
}

#[derive(Serialize, Clone, PartialEq, Eq, Hash)]
struct Entry<'a> {
    kind: &'static str,
    code: Option<&'a str>,
    surfaces: Vec<&'a str>,
    breaks: Vec<&'static str>,
}

/// Reminders are for people, so they go to `notes`.
pub(super) fn write(
    diff: &Diff<'_>,
    out: &mut impl Write,
    notes: &mut impl Write,
) -> io::Result<()> {
    let report = match diff {
        Diff::Against(comparison) => {
            for Change { code, reminder, .. } in &comparison.changes {
                if let (Some(code), Some(reminder)) = (code, reminder) {
                    writeln!(notes, "reminder: {code}: {reminder}")?;
                }
            }
            Report { summary: summary(&[comparison]), releases: Vec::new() }
        }
        Diff::Shipped(releases) => {
            let all: Vec<_> = releases.iter().map(|(_, seen)| seen).collect();
            let releases = releases.iter().map(|(release, seen)| Release {
                surface: &release.surface,
                version: &release.version,
                revision: &release.revision,
                summary: summary(&[seen]),
            });
            Report { summary: summary(&all), releases: releases.collect() }
        }
    };
    serde_json::to_writer_pretty(&mut *out, &report)?;
    writeln!(out)
}

/// A change that several releases see alike is listed once.
fn summary<'a>(comparisons: &[&'a Comparison]) -> Summary<'a> {
    let mut listed = HashSet::new();
    let changes = (comparisons.iter().flat_map(|comparison| &comparison.changes))
        .map(|change| (entry(change), &change.description))
        .filter(|described| listed.insert(described.clone()));
    let verdict = comparisons.iter().map(|comparison| comparison.verdict()).max();
    Summary {
        verdict: verdict.unwrap_or(Verdict::None).to_string(),
        cutover: comparisons.iter().any(|comparison| comparison.needs_cutover()),
        changes: changes.map(|(entry, _)| entry).collect(),
    }
}

fn entry(change: &Change) -> Entry<'_> {
    Entry {
        kind: change.kind.id(),
        code: change.code.as_deref(),
        surfaces: change.surfaces.keys().map(String::as_str).collect(),
        breaks: change.breaks.names().collect(),
    }
}
