//! Tells a failure payload from the other objects that mention an error.

use faultbook_model::wire::envelope;

use crate::value::{Text, Value};

/// Whether an object is free-form, or has a declared type such as a table's row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ObjectKind {
    Json,
    Struct,
}

/// The fields of an object literal that the wire format has too.
#[derive(Debug, Default)]
pub struct Fields {
    ok: Option<Value>,
    error: Option<Value>,
    code: Option<Value>,
    /// Whether it has more of `ErrorData` than the code.
    has_details: bool,
}

impl Fields {
    pub fn set(&mut self, key: &str, value: impl FnOnce() -> Value) {
        match key {
            envelope::OK => self.ok = Some(value()),
            envelope::ERROR => self.error = Some(value()),
            envelope::CODE => self.code = Some(value()),
            envelope::ACTION | envelope::CONTEXT | envelope::SOURCE => self.has_details = true,
            _ => {}
        }
    }

    /// The value of the whole object.
    pub fn value(&self) -> Value {
        let has_details = self.has_details;
        self.code
            .map_or(Value::Other, |code| Value::Payload { is_copy: is_copied(code), has_details })
    }

    /// The object's `error_code`, unless that is another error's or a label.
    pub fn own_code(&self) -> Option<Value> {
        self.code.filter(|&code| !is_copied(code) && code != Value::Text(Text::Plain))
    }

    /// Whether the object is a failure. Less will do in a server's JSON, which `is_wire`:
    /// elsewhere `{ ok: false, error }` is a common way to return a result.
    pub fn is_payload(&self, is_wire: bool) -> bool {
        let is_not_ok = self.ok == Some(Value::False);
        let is_envelope = match self.error {
            Some(Value::Payload { is_copy, has_details }) => {
                is_not_ok || !is_copy || (is_wire && has_details)
            }
            Some(_) => is_not_ok && is_wire,
            None => false,
        };
        is_envelope || (self.own_code().is_some() && (is_wire || self.has_details))
    }
}

fn is_copied(code: Value) -> bool {
    matches!(code, Value::Code | Value::PossibleCode | Value::Nothing)
}

/// Whether `text` is a failure written out as JSON.
pub fn is_failure_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
        && text.split("\"error_code\"").skip(1).any(|after| after.trim_start().starts_with(':'))
}
