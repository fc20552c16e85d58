//! Collects the findings of a run, with the files that they point into.

mod finding;
mod render;
mod suggest;

use std::{cell::Cell, path::PathBuf};

pub use finding::Finding;
use foldhash::{HashMap, HashSet};
pub use render::Colors;

use crate::{FileId, Files, Level, Rule, Sources, Spanned};

/// A search for a near name reads every candidate, so only this many are made in a run.
const MAX_SUGGESTIONS: u32 = 64;

/// The findings of a run.
#[derive(Debug, Default)]
pub struct Report {
    /// The files read so far.
    pub sources: Sources,
    findings: Vec<Finding>,
    overrides: HashMap<Rule, RuleOverride>,
    suggestions_made: Cell<u32>,
}

/// What the catalog's `rules` section says about one rule.
#[derive(Debug)]
pub(crate) struct RuleOverride {
    pub level: Level,
    pub allow: HashSet<String>,
    pub deny: Vec<String>,
}

impl Report {
    /// Records `finding` at the level that the catalog gives its rule, unless it is off or allowed.
    pub fn add(&mut self, finding: Finding) {
        if self.is_active(finding.rule, finding.subject.as_deref()) {
            self.add_at(self.level(finding.rule), finding);
        }
    }

    /// Records `finding` at `level`, whatever the catalog says about its rule.
    pub fn add_at(&mut self, level: Level, finding: Finding) {
        self.findings.push(Finding { level, ..finding });
    }

    /// Reads a file that the catalog names, or reports at that name why it cannot be read.
    pub fn read(&mut self, path: &Spanned<PathBuf>, files: &dyn Files) -> Option<FileId> {
        let error = match self.sources.load(path, files) {
            Ok(file) => return Some(file),
            Err(error) => error,
        };
        let mut finding = Finding::new(
            Rule::FileUnreadable,
            path.span,
            format!("cannot read `{}`: {error}", path.display()),
        );
        if error.kind() == std::io::ErrorKind::NotFound {
            finding =
                finding.with_help("a path is relative to the file that names it, and has no globs");
        }
        self.add(finding);
        None
    }

    /// The level of `rule` in this catalog.
    pub fn level(&self, rule: Rule) -> Level {
        self.overrides.get(&rule).map_or(rule.info().level, |setting| setting.level)
    }

    /// Whether a finding of `rule` about `subject` would be kept.
    pub fn is_active(&self, rule: Rule, subject: Option<&str>) -> bool {
        let allow = self.overrides.get(&rule).map(|setting| &setting.allow);
        let is_allowed = allow.zip(subject).is_some_and(|(allow, subject)| allow.contains(subject));
        self.level(rule) != Level::Off && !is_allowed
    }

    /// The names that the catalog wants `rule` to refuse.
    pub fn denied(&self, rule: Rule) -> &[String] {
        self.overrides.get(&rule).map_or(&[], |setting| &setting.deny)
    }

    /// Forgets the findings so far.
    pub fn clear(&mut self) {
        self.findings.clear();
    }

    /// The findings, by file and then by place.
    pub fn findings(&self) -> Vec<&Finding> {
        let mut findings: Vec<_> = self.findings.iter().collect();
        findings.sort_by_key(|finding| (finding.span, finding.rule, &finding.message));
        // An alias or a shared message can lead to the same fault by several ways.
        findings.dedup_by_key(|finding| (finding.span, finding.rule, &finding.message));
        findings
    }

    /// Whether any finding is at `level` or above.
    pub fn has(&self, level: Level) -> bool {
        self.findings.iter().any(|finding| finding.level >= level)
    }

    /// "did you mean ...?", if one of `candidates` is close to `name`.
    pub fn did_you_mean<'a>(
        &self,
        name: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Option<String> {
        let made = self.suggestions_made.get();
        if made == MAX_SUGGESTIONS {
            return None;
        }
        self.suggestions_made.set(made + 1);
        suggest::nearest(name, candidates).map(|nearest| format!("did you mean `{nearest}`?"))
    }

    pub(crate) fn override_rule(&mut self, rule: Rule, setting: RuleOverride) {
        self.overrides.insert(rule, setting);
    }
}

impl Extend<Finding> for Report {
    fn extend<I: IntoIterator<Item = Finding>>(&mut self, findings: I) {
        findings.into_iter().for_each(|finding| self.add(finding));
    }
}
