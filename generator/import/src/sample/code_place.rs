//! Where a body has its code, and which of an entry's spellings that is.

use std::collections::BTreeMap;

use faultbook_model::wire::{Atom, Json, Piece, Slot, Template};
use foldhash::{HashMap, HashSet};

use super::{Body, Step, Way, bodies::are_of_several_requests};
use crate::{
    list::Entry,
    read::{is_among, is_integer, letters},
};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CodePlace {
    pub way: Way,
    /// What stands before the code in the same text, as in `https://example.com/errors/`.
    prefix: String,
    /// Whether the server sends an entry's name, although the list has a code for it too.
    is_name: bool,
    is_number: bool,
}

/// A body that has one of the list's codes.
pub(super) struct Failure<'a> {
    pub body: &'a Body,
    pub entry: &'a Entry,
    pub position: usize,
}

impl CodePlace {
    /// Fails with the way to a code, if there is one, whose prefix may not be copied.
    pub fn find(bodies: &[Body], entries: &[Entry]) -> Result<Self, Option<Way>> {
        let codes: HashSet<_> = entries.iter().map(Entry::wire_text).collect();
        let names: HashSet<_> = entries.iter().map(|entry| entry.name.as_str()).collect();
        let mut places = BTreeMap::<Self, Vec<&Body>>::new();
        for body in bodies {
            visit_atoms(&body.json, &mut Way::new(), &mut |way, atom| {
                let is_number = matches!(atom, Atom::Number(_));
                let text = atom.into_text().unwrap_or_default();
                let found = split_code(&text, |it| codes.contains(it) || names.contains(it));
                if let Some((prefix, code)) = found.filter(|_| !way.is_empty()) {
                    let (way, prefix, is_name) =
                        (way.clone(), prefix.to_owned(), !codes.contains(code));
                    places.entry(Self { way, prefix, is_name, is_number }).or_default().push(body);
                }
            });
        }
        // A success may have `"id": 1` where the list has a code 1.
        let has_failure = |bodies: &[&Body]| bodies.iter().any(|body| !body.is_2xx());
        places.retain(|place, bodies| has_failure(bodies) || code_rank(&place.way) > 1);
        let (usable, private): (Vec<_>, Vec<_>) =
            places.into_iter().partition(|(place, bodies)| {
                place.prefix.is_empty() || are_of_several_requests(bodies.iter().copied())
            });
        let score = |(place, bodies): &(Self, Vec<&Body>)| {
            let rank = code_rank(&place.way);
            (
                has_failure(bodies),
                rank > 1,
                bodies.len(),
                place.prefix.is_empty(),
                rank,
                !place.is_name,
            )
        };
        let best = |places: Vec<_>| places.into_iter().max_by_key(score).map(|(place, _)| place);
        best(usable).ok_or_else(|| best(private).map(|place| place.way))
    }

    /// Gives each entry the code that the server sends, as text or as a number.
    pub fn respell(&self, entries: &mut [Entry]) {
        for entry in entries {
            let text =
                if self.is_name { entry.name.to_string() } else { entry.wire_text().into_owned() };
            entry.code.value = match text.parse() {
                Ok(number) if self.is_number && is_integer(&text) => Atom::Number(number),
                _ => Atom::Text(text.into()),
            };
        }
    }

    /// The bodies that have one of the list's codes, and the rest.
    pub fn sort<'a>(
        &self,
        bodies: &'a [Body],
        entries: &'a [Entry],
    ) -> (Vec<Failure<'a>>, Vec<&'a Body>) {
        let mut by_code = HashMap::<_, Vec<_>>::default();
        for (position, entry) in entries.iter().enumerate() {
            by_code.entry(entry.wire_text()).or_default().push(position);
        }
        let (mut failures, mut others) = (Vec::new(), Vec::new());
        for body in bodies {
            let code =
                self.text_in(&body.json).filter(|_| !body.is_2xx() || code_rank(&self.way) > 1);
            match code.and_then(|code| by_code.get(code.as_str())) {
                Some(alike) => {
                    let has_status = |it: &&usize| {
                        entries[**it].status.as_ref().map(|it| it.value) == body.status
                    };
                    let position = *alike.iter().find(has_status).unwrap_or(&alike[0]);
                    failures.push(Failure { body, entry: &entries[position], position });
                }
                None => others.push(body),
            }
        }
        (failures, others)
    }

    pub fn text_in(&self, json: &Template<'_>) -> Option<String> {
        let value = self.way.iter().try_fold(json, |value, step| match step {
            Step::Key(key) => value.member(key),
            Step::First => value.items()?.first(),
        })?;
        Some(value.atom()?.into_text()?.strip_prefix(&self.prefix)?.to_owned())
    }

    pub fn template(&self) -> Template<'static> {
        code_after(&self.prefix)
    }
}

pub(super) fn code_after(prefix: &str) -> Template<'static> {
    match prefix {
        "" => Template::Slot(Slot::Code),
        _ => {
            Template::Text(vec![Piece::Literal(prefix.to_owned().into()), Piece::Slot(Slot::Code)])
        }
    }
}

/// `text` as a prefix and a code: the code alone, or at the end of a URL or a URN without a query.
pub(super) fn split_code(text: &str, is_code: impl Fn(&str) -> bool) -> Option<(&str, &str)> {
    let is_uri = ["https://", "http://", "urn:"].iter().any(|it| text.starts_with(it))
        && !text.contains(['?', '@', ' ']);
    let last = text.rfind(['/', '#', ':']).filter(|_| is_uri).map(|at| at + 1);
    [0].into_iter().chain(last).map(|at| text.split_at(at)).find(|(_, code)| is_code(code))
}

/// How surely the last key of `way` is that of a code, from 0 for not at all to 3.
pub(crate) fn code_rank(way: &[Step]) -> u8 {
    let key = way
        .iter()
        .rev()
        .find_map(|step| if let Step::Key(key) = step { Some(letters(key)) } else { None });
    match key.unwrap_or_default().as_str() {
        key if is_among(key, "statuscode httpcode httpstatuscode") => 0,
        key if is_among(key, "code errorcode errcode errno") => 3,
        key if key.ends_with("code")
            || is_among(key, "error err errors errortype errorname errorkey ret") =>
        {
            2
        }
        key if is_among(key, "reason type name id errorid key slug kind") => 1,
        _ => 0,
    }
}

fn visit_atoms(json: &Template<'_>, way: &mut Way, visit: &mut impl FnMut(&Way, Atom<'_>)) {
    if let Some(atom) = json.atom() {
        visit(way, atom);
    }
    let members =
        json.members().into_iter().flatten().map(|(key, it)| (Step::Key(key.to_owned()), it));
    for (step, value) in
        members.chain(json.items().and_then(<[_]>::first).map(|it| (Step::First, it)))
    {
        way.push(step);
        visit_atoms(value, way, visit);
        way.pop();
    }
}
