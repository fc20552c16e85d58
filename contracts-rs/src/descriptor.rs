//! What the catalog says about an error.

use crate::ContextValue;

/// One entry of the catalog.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ErrorDescriptor {
    /// The wire's `error_code`.
    pub code: &'static str,
    /// The wire's `error_source`: the server domain that owns the error.
    pub source: &'static str,
    /// Where it is shown. None means server to server.
    pub surfaces: &'static [&'static str],
    /// The wire's `error_action`: what a client should do.
    pub action: &'static str,
    /// The key of its message in the locale files.
    pub message_key: &'static str,
    /// The keys of the wire's `error_context`: the catalog's `messageArgContextKeys`.
    pub context: &'static [ContextKey],
}

/// One public value of an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ContextKey {
    /// The key on the wire.
    pub name: &'static str,
    /// What it may hold.
    pub kind: ContextKind,
}

/// What a context key may hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ContextKind {
    /// A string.
    String,
    /// A number.
    Number,
    /// A string or a number: `contextKeys` does not narrow it.
    Either,
}

impl ContextKind {
    pub(crate) fn admits(self, value: &ContextValue) -> bool {
        match value {
            ContextValue::String(_) => self != Self::Number,
            ContextValue::Number(_) => self != Self::String,
        }
    }
}
