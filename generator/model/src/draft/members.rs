//! Expands sets, so that each set and operation has a plain list of errors.

use std::slice;

use super::Draft;
use crate::{ErrorId, Finding, Report, Rule, limits::MAX_MEMBERSHIPS, syntax::Text};

/// The sorted errors of each set and operation, parallel to the draft's tables.
///
/// Unknown names add nothing here; the reference rule reports them.
pub(crate) struct Members {
    pub sets: Vec<Vec<ErrorId>>,
    pub operations: Vec<Vec<ErrorId>>,
    /// Every id, so that a single code can be lent as a slice like a set.
    ids: Vec<ErrorId>,
    counted: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    Open,
    Done,
}

impl Members {
    /// Reports sets in a cycle. Returns `None` past the limit on memberships.
    pub fn expand(draft: &Draft, report: &mut Report) -> Option<Self> {
        let mut members = Self {
            sets: vec![Vec::new(); draft.sets.len()],
            operations: Vec::with_capacity(draft.operations.len()),
            ids: (0..draft.errors.len() as u32).map(ErrorId).collect(),
            counted: 0,
        };
        for set in dependency_order(draft, report) {
            members.sets[set] = members.union(draft, names_in_set(draft, set), report)?;
        }
        for position in 0..draft.operations.len() {
            let listed =
                draft.operations.at(position).1.and_then(|operation| operation.errors.as_deref());
            let errors = members.union(
                draft,
                listed.unwrap_or_default().iter().chain(draft.boundary.codes()),
                report,
            )?;
            members.operations.push(errors);
        }
        Some(members)
    }

    /// The errors that a code or a set's name stands for.
    pub fn of(&self, draft: &Draft, name: &str) -> &[ErrorId] {
        match draft.errors.position(name) {
            Some(error) => slice::from_ref(&self.ids[error]),
            None => draft.sets.position(name).map_or(&[], |set| &self.sets[set]),
        }
    }

    fn union<'a>(
        &mut self,
        draft: &Draft,
        names: impl IntoIterator<Item = &'a Text>,
        report: &mut Report,
    ) -> Option<Vec<ErrorId>> {
        let mut errors = Vec::new();
        for name in names {
            errors.extend(self.of(draft, name));
            if self.counted + errors.len() > MAX_MEMBERSHIPS {
                let message =
                    format!("sets and operations expand past the limit of {MAX_MEMBERSHIPS} codes");
                report.add(
                    Finding::new(Rule::LimitExceeded, name.span, message)
                        .with_help("list only what each operation can send"),
                );
                return None;
            }
        }
        self.counted += errors.len();
        errors.sort_unstable();
        errors.dedup();
        Some(errors)
    }
}

fn names_in_set(draft: &Draft, set: usize) -> &[Text] {
    draft.sets.at(set).1.map_or(&[], |names| names)
}

/// Each set after those that it names. The stack is explicit, since a chain of sets has no limit.
fn dependency_order(draft: &Draft, report: &mut Report) -> Vec<usize> {
    let mut progress = vec![Progress::Waiting; draft.sets.len()];
    let mut order = Vec::with_capacity(draft.sets.len());
    for root in 0..draft.sets.len() {
        if progress[root] == Progress::Done {
            continue;
        }
        let mut open = vec![(root, names_in_set(draft, root).iter())];
        while let Some((set, names)) = open.last_mut() {
            progress[*set] = Progress::Open;
            let Some(name) = names.next() else {
                progress[*set] = Progress::Done;
                order.extend(open.pop().map(|(set, _)| set));
                continue;
            };
            match draft.sets.position(name).map(|inner| (inner, progress[inner])) {
                Some((inner, Progress::Waiting)) => {
                    open.push((inner, names_in_set(draft, inner).iter()))
                }
                Some((inner, Progress::Open)) => report.add(
                    Finding::new(
                        Rule::ReferenceUnknown,
                        name.span,
                        format!("the set `{name}` contains itself"),
                    )
                    .with_related(draft.sets.at(inner).0.span, "the cycle starts here")
                    .with_help("move the codes that they share into a set of their own"),
                ),
                Some((_, Progress::Done)) | None => {}
            }
        }
    }
    order
}
