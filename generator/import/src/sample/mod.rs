//! Derives the wire, and the statuses, from bodies that the API has sent.
//!
//! A body may hold tokens and personal data. So a value is copied only if it is one that wires have as
//! a constant, such as `false` or `"error"`; any other is explained by a slot, or its key is named.

mod bodies;
mod code_place;
mod failure;
mod prefix;
mod print;
mod success;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use bodies::{Body, Sample};
use faultbook_model::{
    Finding, Level, Report, Span,
    wire::{Atom, Slot, Template, Wire, status},
    words::{first_few, is_one_of},
};
use faultbook_traffic::Names;

use self::{
    code_place::{CodePlace, Failure},
    failure::Explainer,
};
use crate::{
    descriptor::left_out,
    list::ListedError,
    not_imported,
    way::{Step, Way},
    words::is_zero,
};

/// In a body, stands for a value of which nothing is known.
pub(crate) const UNKNOWN: Template<'static> = Template::Slot(Slot::Data);

/// The `wire` section of the new catalog.
pub(crate) struct NewWire {
    failure: Template<'static>,
    success: Option<Template<'static>>,
    pub status: Option<u16>,
    content_type: Option<String>,
}

impl NewWire {
    /// What a list starts with when nothing shows its bodies.
    pub fn assumed(entries: &[ListedError], has_texts: bool, notes: &mut Vec<String>) -> Self {
        let has_context =
            entries.iter().any(|it| it.context.as_ref().is_some_and(|keys| !keys.is_empty()));
        let slots = [
            ("code", Slot::Code, true),
            ("message", Slot::Message, has_texts),
            ("context", Slot::Context, has_context && !has_texts),
        ];
        let slots = slots.into_iter().filter(|(.., is_sent)| *is_sent);
        let failure = Template::object(slots.map(|(key, slot, _)| (key, Template::Slot(slot))));
        let wire = Self { failure, success: None, status: None, content_type: None };
        notes.push(format!(
            "`wire` assumes failures are `{}`; `--sample FILE` derives it from real ones",
            print::flow(&wire.failure)
        ));
        wire
    }

    /// Also gives `entries` the codes and statuses that `bodies` show. Findings point to `place`.
    pub fn derive(
        bodies: &[Body],
        place: Span,
        (entries, successes): (&mut [ListedError], &[ListedError]),
        has_texts: bool,
        notes: &mut Vec<String>,
        report: &mut Report,
    ) -> Result<Self, Box<Finding>> {
        let code = CodePlace::find(bodies, entries).map_err(|way| no_code(place, way, entries))?;
        code.respell(entries);
        let names = Names::like(entries.iter().map(ListedError::wire_text));
        let (failures, others) = code.sort(bodies, entries);

        let mut explainer = Explainer::new(&code, names, has_texts);
        let failure = explainer.body(&failures);
        let statuses = statuses(&failures, &failure);
        let seen: BTreeSet<_> = statuses.values().flatten().copied().collect();
        let may_be_2xx = seen.is_empty() && entries.iter().any(|entry| entry.status.is_none())
            || seen.iter().any(|&it| status::is_success(it))
            || entries.iter().any(ListedError::may_have_2xx);

        let is_own = |body: &&Body| failures.iter().any(|it| it.body.origin == body.origin);
        let (good, unknown): (Vec<_>, Vec<_>) =
            others.into_iter().filter(is_own).partition(|it| it.is_2xx());
        let success = success::body(
            &failure,
            &failures[0].body.json,
            &good,
            successes,
            may_be_2xx,
            &mut explainer,
        );
        if success.is_none() && seen.iter().any(|&it| status::is_success(it)) {
            let problem =
                "the sample has failures with a 2xx status, and no success that differs from them";
            return Err(not_imported(place, problem, "record some successes too"));
        }
        if success.is_some() && good.is_empty() {
            notes.push("the sample has no success, so check `success` under `wire`".to_owned());
        }
        explainer.add_notes(notes);
        let unknown = unknown.iter().filter_map(|body| code.text_in(&body.json));
        let unknown: BTreeSet<_> =
            unknown.map(|it| names.shown(&it).unwrap_or("...").to_owned()).collect();
        if !unknown.is_empty() {
            notes.push(format!("the sample has codes that the list lacks: {}", first_few(unknown)));
        }

        let media_types: BTreeSet<_> =
            failures.iter().filter_map(|it| it.body.media_type.as_deref()).collect();
        let content_type =
            media_types.first().filter(|it| media_types.len() == 1 && it.ends_with("+json"));
        let content_type = content_type.map(|it| it.to_string());
        // Where every failure is sent with 200, a list's own statuses are not those of responses,
        // unless it says 200 for just those that were seen.
        let is_as_listed = statuses.keys().all(|&position| entries[position].may_have_2xx());
        let status = seen
            .first()
            .copied()
            .filter(|&it| seen.len() == 1 && status::is_success(it) && !is_as_listed);
        let wire = Self { failure, success, status, content_type };
        if status.is_some() {
            entries.iter_mut().for_each(|entry| entry.status = None);
        } else {
            take_statuses(entries, statuses, report);
        }
        Ok(wire)
    }

    /// Leaves out what clients could not read as a failure. With no constant to tell a success by,
    /// any 2xx is one.
    pub fn drop_misread(
        &self,
        entries: &mut Vec<ListedError>,
        notes: &mut Vec<String>,
        report: &mut Report,
    ) {
        for entry in entries.extract_if(.., |it| it.may_have_2xx() && self.success.is_none()) {
            let finding = not_imported(
                entry.name.span,
                "it is sent with a 2xx status, and nothing shows how a success differs from it",
                "pass `--sample FILE` with a success and such a failure; \
                 if this one is a success, it needs no entry",
            );
            report.add(left_out(&format!("`{}`", entry.name), *finding));
        }
        let dropped = entries.iter_mut().filter_map(|entry| {
            entry.status.take_if(|it| !status::has_body(it.value)).map(|_| entry.name.to_string())
        });
        let dropped: Vec<_> = dropped.collect();
        if !dropped.is_empty() {
            notes.push(format!(
                "left without a status that no failure can have on this wire: {}",
                first_few(dropped)
            ));
        }
    }
}

/// `way` leads to a code whose prefix may not be copied.
fn no_code(place: Span, way: Option<Way>, entries: &[ListedError]) -> Box<Finding> {
    let Some(way) = way else {
        let help =
            "record some failures, with their bodies; or give one failure's body as a JSON file";
        return not_imported(place, "no body in the sample has one of the list's codes", help);
    };
    let key = shown_way(&way, Names::like(entries.iter().map(ListedError::wire_text)));
    let problem = format!("the code is only in `{key}`, after a URL that may be about one user");
    not_imported(
        place,
        problem,
        "record failures on two paths; or import without `--sample`, and write the URL under `wire`",
    )
}

/// With `*` for a key that may be a value.
fn shown_way(way: &[Step], names: Names) -> String {
    let keys = way.iter().map(|step| match step {
        Step::Key(key) => names.shown(key).unwrap_or("*"),
        Step::First => "0",
    });
    keys.collect::<Vec<_>>().join(".")
}

/// By position among the entries. A body without a response may have its status inside.
fn statuses(
    failures: &[Failure<'_>],
    template: &Template<'static>,
) -> BTreeMap<usize, BTreeSet<u16>> {
    let wire = Wire::new(UNKNOWN, template.clone(), &|_| false);
    let mut statuses = BTreeMap::<_, BTreeSet<_>>::new();
    for Failure { body, position, .. } in failures {
        let inside = || {
            let status = wire.sent(template, &body.json).text(Slot::Status)?.parse().ok();
            status.filter(|it| (400..600).contains(it))
        };
        statuses.entry(*position).or_default().extend(body.status.or_else(inside));
    }
    statuses
}

/// What the server sends counts, whatever the list says.
fn take_statuses(
    entries: &mut [ListedError],
    seen: BTreeMap<usize, BTreeSet<u16>>,
    report: &mut Report,
) {
    for (position, seen) in seen.into_iter().filter(|(_, seen)| !seen.is_empty()) {
        let entry = &mut entries[position];
        let listed = entry.status.take();
        let only = seen.first().filter(|_| seen.len() == 1);
        entry.status = only.map(|&status| entry.name.span.holding(status));
        if only.is_none() || listed.is_some_and(|listed| !seen.contains(&listed)) {
            let outcome = if only.is_some() {
                "which is taken in place of the list's"
            } else {
                "and is given none"
            };
            let problem = format!(
                "`{}` has the status {} in the sample, {outcome}",
                entry.name,
                first_few(&seen)
            );
            report.add_at(
                Level::Warn,
                *not_imported(entry.name.span, problem, "check what the server means to send"),
            );
        }
    }
}

/// Whether `atom` is a value that wires have as a constant, and that tells nothing about anyone.
fn is_common(atom: &Atom<'_>) -> bool {
    const WORDS: &str =
        "ok success succeeded error err fail failed failure ng true false 1 200 2.0 about:blank";
    atom.borrowed().into_text().map_or(matches!(atom, Atom::Null | Atom::Bool(_)), |text| {
        is_one_of(&text.to_lowercase(), WORDS) || is_zero(&text)
    })
}
