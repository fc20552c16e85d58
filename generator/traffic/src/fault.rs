//! What is wrong with a response, in words. Equal faults are one finding.

use faultbook_model::{Descriptor, Operation, Rule};
use faultbook_wire::{Difference, Misfit, Slot};

const FIX_EITHER: &str = "fix the server, or change the catalog if the server is right";
const WITHHELD: &str = "that is not shown, since it may be a value";

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fault {
    pub rule: Rule,
    pub message: String,
    pub help: &'static str,
    /// The code that the rule's `allow` list can excuse.
    pub subject: Option<String>,
}

impl Fault {
    pub fn unreadable(reason: &str) -> Self {
        let help =
            r#"a recording is a HAR, or has `{"method", "url", "status", "body"}` on each line"#;
        Self { rule: Rule::TrafficUnreadable, message: reason.to_owned(), help, subject: None }
    }

    pub fn unrecorded(operation: &Operation, status: u16) -> Self {
        Self {
            rule: Rule::TrafficUnreadable,
            message: format!("a {status} response to `{}` has no recorded body", operation.route),
            help: r#"record bodies too; in NDJSON the key is `body`, and an empty one is `""`"#,
            subject: None,
        }
    }

    /// `code` is `None` if it may not be shown.
    pub fn unknown_code(code: Option<&str>, is_retired: bool) -> Self {
        let (message, help) = match code {
            Some(code) if is_retired => (format!("`{code}` is retired"), "stop sending it"),
            Some(code) => {
                (format!("the catalog has no code `{code}`"), "add it, or stop sending it")
            }
            None => (
                format!("the catalog lacks a code {WITHHELD}"),
                "look at this response; `$code` may be in the wrong place under `wire`",
            ),
        };
        Self { rule: Rule::TrafficUnknownCode, message, help, subject: code.map(str::to_owned) }
    }

    pub fn undeclared(error: &Descriptor, operation: &Operation) -> Self {
        let Operation { id, route, .. } = operation;
        Self {
            rule: Rule::TrafficUndeclared,
            message: format!("`{id}` ({route}) sends `{}`, which it does not declare", error.code),
            help: "add the code to the operation's `errors`, or stop sending it there",
            subject: Some(error.code.clone()),
        }
    }

    /// `problem` reads after "a response".
    pub fn off_wire(operation: Option<&Operation>, status: u16, problem: &str) -> Self {
        let to = operation.map(|it| format!(" to `{}`", it.route)).unwrap_or_default();
        let message = format!("a {status} response{to} {problem}");
        Self { rule: Rule::TrafficMismatch, message, help: FIX_EITHER, subject: None }
    }

    /// `problem` reads after the error's name.
    pub fn mismatch(error: &Descriptor, problem: &str) -> Self {
        let (message, subject) = (format!("`{}` {problem}", error.code), Some(error.code.clone()));
        Self { rule: Rule::TrafficMismatch, message, help: FIX_EITHER, subject }
    }
}

/// `difference` as it reads after its subject. `shown` says whether a recorded key may be named.
pub(crate) fn in_words(
    difference: &Difference<'_>,
    status: u16,
    error: Option<&Descriptor>,
    shown: impl FnOnce(&str) -> bool,
) -> String {
    match (difference, error) {
        (Difference::Status(own), _) => format!("is sent with status {status}, not {own}"),
        (Difference::Missing(key), _) => format!("lacks the key `{key}`"),
        (Difference::Unlike(""), _) => "has a body of another shape than the wire's".to_owned(),
        (Difference::Unlike(key), _) => format!("has another constant or type under `{key}`"),
        (Difference::Misfit(Misfit::Slot(Slot::Action)), Some(error)) => {
            format!("is sent without its action, `{}`", error.action)
        }
        (Difference::Misfit(Misfit::Slot(Slot::Source)), Some(error)) => {
            format!("is sent without its source, `{}`", error.source)
        }
        (Difference::Misfit(Misfit::Slot(slot)), _) => format!("has a wrong value at `{slot}`"),
        (Difference::Misfit(Misfit::MissingKey(key)), _) => {
            format!("lacks the context key `{key}`")
        }
        (Difference::Misfit(Misfit::WrongKind(key)), _) => {
            format!("has a value of another type under the context key `{key}`")
        }
        (Difference::Misfit(Misfit::ExtraKey(key)), _) => match shown(key) {
            true => format!("has the extra key `{key}`"),
            false => format!("has an extra key {WITHHELD}"),
        },
    }
}
