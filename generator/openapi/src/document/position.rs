//! Tells OpenAPI's keywords from the names and the data that look like them.
//!
//! `default` is data in a schema and a status among responses, and a property may be called
//! `example`. Only the way from the root says which.

use faultbook_model::yaml::{Node, Value};

use super::SpecVersion;

/// Keywords whose mapping has the author's names as keys.
const NAMED: [&str; 19] = [
    "$defs",
    "additionalOperations",
    "callbacks",
    "content",
    "definitions",
    "dependentSchemas",
    "encoding",
    "headers",
    "links",
    "mediaTypes",
    "parameters",
    "pathItems",
    "patternProperties",
    "properties",
    "requestBodies",
    "schemas",
    "securityDefinitions",
    "securitySchemes",
    "webhooks",
];

/// How to read a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Position {
    /// An object of the specification, or a list of them.
    Keywords,
    /// A mapping from names to such objects.
    Names,
    /// The same, with `x-` extensions among the names: `paths` and `responses`.
    ExtensibleNames,
    /// A discriminator's `mapping`, whose values are references.
    Mapping,
    /// Data that the API may send: an example, a `const` or an `enum`.
    Example,
    /// Anything else in which no keyword has a meaning.
    Data,
}

impl Position {
    /// The values directly inside `node`, each with its own position.
    pub fn children(
        self,
        node: &Node,
        version: SpecVersion,
    ) -> impl Iterator<Item = (&Node, Self)> {
        let of_items = if self.is_data() { self } else { Self::Keywords };
        let items = node.items().iter().map(move |item| (item, of_items));
        let entries = node.entries().iter();
        items.chain(
            entries.map(move |entry| (&entry.value, self.under(&entry.key, &entry.value, version))),
        )
    }

    /// Whether a `$ref` here is only a key like any other.
    pub fn is_data(self) -> bool {
        matches!(self, Self::Example | Self::Data)
    }

    /// The position of `value`, which stands under `key` here.
    pub fn under(self, key: &str, value: &Node, version: SpecVersion) -> Self {
        match (self, key) {
            (Self::Example | Self::Data, _) => self,
            (Self::Mapping, _) => Self::Data,
            (Self::Keywords, "x-example" | "x-examples") => Self::Example,
            (Self::Keywords | Self::ExtensibleNames, _) if key.starts_with("x-") => Self::Data,
            (Self::Names | Self::ExtensibleNames, _) => Self::Keywords,
            (_, "const" | "dataValue" | "enum" | "example" | "serializedValue" | "value") => {
                Self::Example
            }
            (_, "examples") => match value.value {
                Value::Mapping(_) if version != SpecVersion::V2_0 => Self::Names,
                _ => Self::Example,
            },
            (_, "default" | "scopes" | "security") => Self::Data,
            (_, "mapping") => Self::Mapping,
            (_, "paths" | "responses") => Self::ExtensibleNames,
            _ if NAMED.contains(&key) => Self::Names,
            _ => Self::Keywords,
        }
    }
}
