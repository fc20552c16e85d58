//! Types an unquoted scalar by what its schema expects there.
//!
//! `08000` is a postcode under `type: string` and a number under `maximum`.

use faultbook_model::yaml::{Node, Scalar, Value};

const NUMERIC_KEYWORDS: [&str; 13] = [
    "exclusiveMaximum",
    "exclusiveMinimum",
    "maxContains",
    "maxItems",
    "maxLength",
    "maxProperties",
    "maximum",
    "minContains",
    "minItems",
    "minLength",
    "minProperties",
    "minimum",
    "multipleOf",
];

/// What a place in a document holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Expected {
    Anything,
    Number,
    Text,
}

impl Expected {
    /// What the values of `schema` are.
    pub fn by(schema: &Node) -> Self {
        let types = schema.get("type").map_or(&[][..], Node::one_or_many);
        let types = || types.iter().filter_map(Node::as_str).filter(|name| *name != "null");
        match types().next() {
            Some("string") if types().count() == 1 => Self::Text,
            Some(_) if types().all(|name| matches!(name, "integer" | "number")) => Self::Number,
            _ => Self::Anything,
        }
    }

    /// What stands under `key` in `mapping`.
    pub fn under(mapping: &Node, key: &str) -> Self {
        match key {
            "const" | "default" | "enum" | "example" | "examples" => Self::by(mapping),
            _ if NUMERIC_KEYWORDS.contains(&key) => Self::Number,
            _ => Self::Anything,
        }
    }
}

/// What `node` is in JSON, unless it is a list or a mapping.
pub fn scalar(node: &Node, expected: Expected) -> Option<Scalar<'_>> {
    let Value::Plain(text) = &node.value else { return Scalar::of(node) };
    let in_radix = |prefix, radix| i128::from_str_radix(text.strip_prefix(prefix)?, radix).ok();
    let number = match expected {
        Expected::Text if !node.is_null() => return Some(Scalar::Text(text)),
        Expected::Number => text.replace('_', "").parse().ok(),
        _ => None,
    };
    let number = number.or_else(|| in_radix("0x", 16)).or_else(|| in_radix("0o", 8));
    number.map(Scalar::Integer).or_else(|| Scalar::of(node))
}
