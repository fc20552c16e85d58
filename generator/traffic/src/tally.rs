//! Counts the verdicts on a recording's responses, and makes findings of them.

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
    sync::mpsc,
    thread,
};

use faultbook_model::{Catalog, Descriptor, Location, Report};
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::{
    Names, Options, Summary,
    fault::Fault,
    judge::Judge,
    recording::{self, Batch, Place},
    verdict::Verdict,
};

/// Past this many, codes and keys from recordings go unnamed, so that memory stays bounded.
const MAX_NAMES: usize = 1_000;

/// A position among the recordings, and a place in that one.
type Position = (usize, Place);

/// What any number of recordings come to against one catalog.
#[derive(Debug)]
pub struct Tally<'c> {
    judge: Judge<'c>,
    names: Names,
    named: HashSet<String>,
    paths: Vec<PathBuf>,
    /// Each with its first place and its count.
    faults: HashMap<Fault, (Position, u64)>,
    summary: Summary<'c>,
}

impl<'c> Tally<'c> {
    /// A tally of nothing yet.
    pub fn new(catalog: &'c Catalog, options: Options<'c>) -> Self {
        let names = Names::like(catalog.errors.iter().map(Descriptor::wire_text));
        let (named, paths, faults, summary) = Default::default();
        Self { judge: Judge::new(catalog, options), names, named, paths, faults, summary }
    }

    /// Judges the recording in `input`, which findings call `path`. Fails only if `input` does.
    pub fn read(&mut self, path: &Path, input: impl Read) -> io::Result<()> {
        let file = self.paths.len();
        self.paths.push(path.to_owned());
        // One batch is read while the one before it is judged.
        let (sender, batches) = mpsc::sync_channel(0);
        thread::scope(|scope| {
            scope.spawn(|| batches.into_iter().for_each(|batch| self.add(file, &batch)));
            let mut send = move |batch| sender.send(batch).expect("every batch is judged");
            recording::read_batches(input, &mut send)
        })
    }

    /// Adds the findings to `report`, in the order of their first places.
    pub fn finish(self, report: &mut Report) -> Summary<'c> {
        let mut faults = Vec::from_iter(self.faults);
        faults.sort_by(|(a, at_a), (b, at_b)| (at_a, a).cmp(&(at_b, b)));
        for (fault, ((file, Place { line, column }), count)) in faults {
            let location = Location { path: &self.paths[file], line, column: column.max(1) };
            let mut finding = fault.into_finding(report.sources.add_place(location));
            finding.detail = (count > 1).then(|| format!("this is the first of {count}"));
            finding.count = Some(count);
            report.add(finding);
        }
        Summary { never_seen: self.judge.never_seen(), ..self.summary }
    }

    fn add(&mut self, file: usize, batch: &Batch) {
        let judged =
            |index| batch.parse(index, |entry| entry.map(|it| Verdict::of(&it, &self.judge)));
        let verdicts: Vec<_> = (0..batch.len()).into_par_iter().map(judged).collect();
        for (index, verdict) in verdicts.into_iter().enumerate() {
            let at = (file, batch.place(index));
            match verdict {
                Ok(verdict) => self.count(verdict, at),
                Err(reason) => self.note(Fault::unreadable(reason), at),
            }
        }
    }

    fn count(&mut self, Verdict { skipped, is_failure, faults }: Verdict, at: Position) {
        let summary = &mut self.summary;
        match skipped {
            None => {
                summary.judged += 1;
                summary.has_judged_failure |= is_failure;
            }
            Some(reason) => {
                *summary.skipped.entry(reason).or_default() += 1;
                summary.has_skipped_failure |= is_failure;
            }
        }
        faults.into_iter().for_each(|fault| self.note(fault, at));
    }

    fn note(&mut self, mut fault: Fault, at: Position) {
        fault.problem.withhold_unless(|name| {
            if self.named.len() < MAX_NAMES {
                self.named.extend(self.names.shown(name).map(str::to_owned));
            }
            self.named.contains(name)
        });
        self.faults.entry(fault).or_insert((at, 0)).1 += 1;
    }
}
