//! What a YAML scalar is in JSON.

use faultbook_wire::{Atom, Json};

use super::{Node, Value};

/// A JSON value that is no list or object.
#[allow(missing_docs)]
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Scalar<'a> {
    Null,
    Bool(bool),
    Integer(i128),
    Float(f64),
    Text(&'a str),
}

impl<'a> Scalar<'a> {
    /// `None` for a list or a mapping.
    ///
    /// Only decimal numbers without padding count, on which all readers agree: `08000` and `no` are text.
    pub fn of(node: &'a Node) -> Option<Self> {
        match &node.value {
            _ if node.is_null() => Some(Self::Null),
            Value::Plain(text) => Some(
                node.as_bool()
                    .map(Self::Bool)
                    .or_else(|| Self::number(text))
                    .unwrap_or(Self::Text(text)),
            ),
            Value::Text(text) => Some(Self::Text(text)),
            Value::Sequence(_) | Value::Mapping(_) => None,
        }
    }

    fn number(text: &str) -> Option<Self> {
        let float = text.parse().ok().filter(|float: &f64| float.is_finite())?;
        let is_padded =
            matches!(text.trim_start_matches(['+', '-']).as_bytes(), [b'0', b'0'..=b'9', ..]);
        (!is_padded).then(|| text.parse().map_or(Self::Float(float), Self::Integer))
    }
}

/// An example in a document is read as a response's body is.
impl Json for Node {
    fn atom(&self) -> Option<Atom<'_>> {
        Some(match Scalar::of(self)? {
            Scalar::Null => Atom::Null,
            Scalar::Bool(value) => Atom::Bool(value),
            Scalar::Integer(value) => Atom::Number(value as f64),
            Scalar::Float(value) => Atom::Number(value),
            Scalar::Text(text) => Atom::Text(text.into()),
        })
    }

    fn items(&self) -> Option<&[Self]> {
        if let Value::Sequence(items) = &self.value { Some(items) } else { None }
    }

    fn members(&self) -> Option<impl Iterator<Item = (&str, &Self)>> {
        let Value::Mapping(entries) = &self.value else { return None };
        Some(entries.iter().map(|entry| (entry.key.as_str(), &entry.value)))
    }
}
