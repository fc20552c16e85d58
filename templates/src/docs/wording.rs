//! Messages and context keys as both kinds of page put them to a reader.

use faultbook_model::{
    ContextKind,
    message::{Branch, Part},
};
use serde::Serialize;

pub(super) fn kind(kind: ContextKind) -> &'static str {
    match kind {
        ContextKind::String => "string",
        ContextKind::Number => "number",
        ContextKind::Either => "string or number",
    }
}

/// A message as a reader sees it: text, a value, or a choice between wordings.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Piece<'a> {
    Text(&'a str),
    Value { key: &'a str },
    Choice { key: &'a str, branches: Vec<(&'a str, Vec<Piece<'a>>)> },
}

/// `counted` is the key that `#` stands for.
pub(super) fn pieces<'a>(parts: &'a [Part], counted: &'a str) -> Vec<Piece<'a>> {
    let piece = |part: &'a Part| match part {
        Part::Text(text) => Piece::Text(text),
        Part::Argument(key) | Part::Number { key, .. } => Piece::Value { key },
        Part::Count => Piece::Value { key: counted },
        Part::Plural { key, branches, .. } | Part::Select { key, branches } => {
            let branch = |branch: &'a Branch| (&*branch.selector, pieces(&branch.parts, key));
            Piece::Choice { key, branches: branches.iter().map(branch).collect() }
        }
    };
    parts.iter().map(piece).collect()
}
