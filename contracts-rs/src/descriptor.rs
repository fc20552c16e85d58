//! What the catalog says about an error.

/// One entry of the catalog.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ErrorDescriptor {
    /// Its name, which is its code on the wire unless it has a `wireCode`.
    pub code: &'static str,
    /// The server domain that owns the error.
    pub source: &'static str,
    /// Where it is shown. None means server to server.
    pub surfaces: &'static [&'static str],
    /// What a client should do.
    pub action: &'static str,
    /// The key of its message in the locale files.
    pub message_key: &'static str,
    /// Its public values: the catalog's `messageArgContextKeys`.
    pub context: &'static [ContextKey],
}

/// One public value of an error: its `name`, its `kind`, and whether it `is_optional`.
pub type ContextKey = faultbook_wire::ContextKey<&'static str>;
