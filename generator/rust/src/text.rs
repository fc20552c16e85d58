//! Puts a catalog's free text into literals, where it stays text.

use std::fmt::{self, Display};

/// `text` as a string literal.
pub fn literal(text: &str) -> impl Display {
    fmt::from_fn(move |out| write!(out, "\"{}\"", text.escape_default()))
}
