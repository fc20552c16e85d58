//! The `wire` section, and what a descriptor and an action say about the wire.

use std::ops::Deref;

use faultbook_wire::{Atom, status};

use super::{
    Decode, List, Text,
    decode::{choice, record},
    template::{FailureBody, FieldBody, SuccessBody, constant},
    values::parsed,
};
use crate::{
    Finding, Report, Rule, Spanned,
    yaml::{Node, Value},
};

/// What stands under `wire`.
#[derive(Default)]
pub(crate) enum WireSection {
    #[default]
    Envelope,
    Problem,
    Own(Box<WrittenWire>),
}

record! {
    /// The bodies that an API sends, as JSON with slots such as `$code` in it.
    WrittenWire as "`wire`" {
        /// The body of a failure. It must hold `$code`.
        failure "failure" required: Spanned<FailureBody>,
        /// The body of a success. Default: `$data`.
        success "success": Spanned<SuccessBody>,
        /// One element of `$fields`, with `$pointer` and the slots of a failure.
        field "field": Spanned<FieldBody>,
        /// The status of the errors that give none.
        status "status": Status,
        /// The media type of failures. Default: application/json.
        content_type "contentType": Text,
    }
}

impl Decode for WireSection {
    fn decode(node: Node, report: &mut Report) -> Option<Self> {
        if matches!(node.value, Value::Mapping(_)) {
            return WrittenWire::decode(node, report).map(Box::new).map(Self::Own);
        }
        let is_problem = choice(
            &Text::decode(node, report)?,
            [("envelope", false), ("problem", true)].into_iter(),
            report,
        )?;
        Some(if is_problem { Self::Problem } else { Self::Envelope })
    }
}

/// The HTTP status of a failure.
#[derive(Clone, Copy)]
pub(crate) struct Status(pub u16);

impl Decode for Status {
    fn decode(node: Node, report: &mut Report) -> Option<Self> {
        let advice = || "write a number from 200 to 599 whose responses have a body".to_owned();
        let parse = |text: &str| {
            text.parse().ok().filter(|&it| status::has_body(it)).map(Self).ok_or_else(advice)
        };
        parsed(node, "the status of a failure", parse, report)
    }
}

/// `401`, `4xx` or `default`.
pub(crate) struct StatusPattern(pub String);

impl Decode for StatusPattern {
    fn decode(node: Node, report: &mut Report) -> Option<Self> {
        let parse = |text: &str| match text.to_lowercase() {
            text if matches!(
                text.as_bytes(),
                [b'2'..=b'5', b'0'..=b'9', b'0'..=b'9'] | [b'2'..=b'5', b'x', b'x']
            ) =>
            {
                Ok(Self(text))
            }
            text if text == status::ANY => Ok(Self(text)),
            _ => Err(
                "write a status such as `401`, a class such as `5xx`, or `default` for the rest"
                    .to_owned(),
            ),
        };
        parsed(node, "a status", parse, report)
    }
}

/// A string, an integer, or null for a failure that has no code.
pub(crate) struct WireCode(pub Atom<'static>);

impl Decode for WireCode {
    fn decode(node: Node, report: &mut Report) -> Option<Self> {
        // The parser gives `~` for a key that was left empty, which must not claim every body without a code.
        let is_blank =
            matches!(&node.value, Value::Plain(text) if text == "~") || node.as_str() == Some("");
        match constant(&node).filter(|_| !is_blank) {
            Some(code @ (Atom::Null | Atom::Text(_))) => return Some(Self(code)),
            // `1.0` and `1e3` are numbers to YAML, but no server spells a code so.
            Some(code) if code.clone().into_text().as_deref() == node.as_str() => {
                return Some(Self(code));
            }
            _ => {}
        }
        let finding = Finding::new(
            Rule::ValueInvalid,
            node.span,
            "a `wireCode` is a string, an integer or `null`",
        );
        report.add(
            finding.with_help(
                "put a code such as `1.10` or `true` in quotes, and write `null` for none",
            ),
        );
        None
    }
}

/// An error's context keys, without the `?` that marks an optional one.
#[derive(Default)]
pub(crate) struct ContextKeys {
    pub names: List,
    /// Parallel to the names.
    pub are_optional: Vec<bool>,
}

impl Decode for ContextKeys {
    fn decode(node: Node, report: &mut Report) -> Option<Self> {
        let mut are_optional = Vec::new();
        let names = List::decode_each(node, report, |key| {
            are_optional.push(key.ends_with('?'));
            key.value.truncate(key.strip_suffix('?').unwrap_or(key).len());
        })?;
        Some(Self { names, are_optional })
    }
}

impl Deref for ContextKeys {
    type Target = [Text];

    fn deref(&self) -> &[Text] {
        &self.names
    }
}
