//! `faultbook diff`: what a change to the catalog breaks, for installed apps and for builds.

mod baseline;
mod git;
mod human;
mod json;
mod markdown;
mod wording;

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, BufWriter, Write},
    mem::ManuallyDrop,
    path::Path,
};

use anyhow::{Context as _, Result, ensure};
use clap::{ValueEnum, builder::NonEmptyStringValueParser};
use faultbook_model::{
    Catalog, Disk, Loaded, Release,
    compat::{Comparison, compare},
};
use rayon::prelude::*;

use self::baseline::Baseline;
use crate::{Context, Outcome, print};

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("baseline").required(true))]
pub(crate) struct Args {
    /// Compare with the catalog at a git revision (REV, or REV:PATH if it has moved), or in a file or folder
    // An unset shell variable must not name the working directory, and so compare with itself.
    #[arg(long, value_name = "REV|PATH", group = "baseline")]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    against: Option<String>,
    /// Compare with each release under `shipped`, and fail if an installed one would break
    #[arg(long, group = "baseline")]
    shipped: bool,
    /// How to show the changes
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Debug, Clone, Copy, Default, ValueEnum)]
enum Format {
    /// The changes, gravest first
    #[default]
    Human,
    /// One JSON object
    Json,
    /// A comment for a pull request
    Markdown,
}

/// What there is to show.
enum Diff<'a> {
    Against(Comparison),
    /// Each release, with the changes that its surface sees.
    Shipped(Vec<(&'a Release, Comparison)>),
}

impl Diff<'_> {
    fn needs_cutover(&self) -> bool {
        match self {
            Self::Against(comparison) => comparison.needs_cutover(),
            Self::Shipped(releases) => releases.iter().any(|(_, seen)| seen.needs_cutover()),
        }
    }

    fn fails(&self) -> bool {
        match self {
            Self::Against(comparison) => comparison.breaks_unannounced(),
            // A higher version is no help to an app that is already installed.
            Self::Shipped(_) => self.needs_cutover(),
        }
    }
}

pub(super) fn run(args: &Args, context: &Context) -> Result<Outcome> {
    let path = context.catalog_path()?;
    let (current, baseline) = rayon::join(
        || context.load(&Disk),
        || args.against.as_deref().map(|name| Baseline::named(name, &path)).transpose(),
    );
    let (Loaded { catalog, report }, baseline) = (current?, baseline?);
    let Some(catalog) = catalog else {
        print::findings(&report, print::Format::Human)?;
        return Ok(Outcome::Failed);
    };
    // Freeing a large catalog takes a tenth of the run, and the process is about to end.
    let catalog = ManuallyDrop::new(catalog);
    let diff = match baseline {
        Some(baseline) => {
            Diff::Against(compare(&ManuallyDrop::new(baseline.into_catalog()?), &catalog))
        }
        None => Diff::Shipped(compare_releases(&catalog, &path)?),
    };

    let mut out = BufWriter::new(anstream::stdout().lock());
    match args.format {
        Format::Human => human::write(&diff, &mut out)?,
        Format::Json => json::write(&diff, &mut out, &mut BufWriter::new(io::stderr()))?,
        Format::Markdown => markdown::write(&diff, &mut out)?,
    }
    out.flush()?;
    Ok(if diff.fails() { Outcome::Failed } else { Outcome::Passed })
}

fn compare_releases<'a>(
    catalog: &'a Catalog,
    path: &Path,
) -> Result<Vec<(&'a Release, Comparison)>> {
    let releases = &catalog.settings.shipped;
    ensure!(
        !releases.is_empty(),
        "`{}` lists no releases; add them as in `shipped: {{ MOBILE_APP: {{ 2.3.0: app-2.3.0 }} }}`",
        path.display(),
    );
    // Releases often share a revision, which is then read once.
    let revisions: BTreeSet<_> = releases.iter().map(|release| &release.revision.value).collect();
    let mut baselines: BTreeMap<_, _> = (revisions.into_par_iter())
        .map(|revision| (revision, Baseline::at_revision(revision, path)))
        .collect();

    let mut compared = BTreeMap::new();
    let mut seen = Vec::new();
    for release in releases {
        let (revision, surface) = (&release.revision.value, &release.surface);
        let failure = || format!("cannot compare with {surface} {}", release.version);
        if let Some(baseline) = baselines.remove(revision) {
            let old = baseline.and_then(Baseline::into_catalog).with_context(failure)?;
            compared.insert(revision, (compare(&old, catalog), old));
        }
        let (comparison, old) = &compared[revision];
        ensure!(
            old.clients().any(|client| client.name == *surface),
            "{}: the catalog at `{revision}` has no such client surface",
            failure(),
        );
        seen.push((release, comparison.on(surface)));
    }
    Ok(seen)
}
