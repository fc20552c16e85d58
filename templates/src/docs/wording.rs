//! Messages as both kinds of page put them to a reader.

use faultbook_model::message::{Branch, Part};
use serde::Serialize;

/// A message as a reader sees it: text, a value, or a choice between wordings.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Piece<'a> {
    Text(&'a str),
    Value { key: &'a str },
    Choice { key: &'a str, branches: Vec<(&'a str, Vec<Piece<'a>>)> },
}

pub(super) fn pieces<'a>(parts: &'a [Part]) -> Vec<Piece<'a>> {
    let piece = |part: &'a Part| match part {
        Part::Text(text) => Piece::Text(text),
        Part::Argument(key) | Part::Number { key, .. } | Part::Count { key, .. } => {
            Piece::Value { key }
        }
        Part::Plural { key, branches, .. } | Part::Select { key, branches } => {
            let branch = |branch: &'a Branch| (&*branch.selector, pieces(&branch.parts));
            Piece::Choice { key, branches: branches.iter().map(branch).collect() }
        }
    };
    parts.iter().map(piece).collect()
}
