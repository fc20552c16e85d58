//! Puts a catalog's free text into literals, where it stays text.

use std::fmt::{self, Display};

/// `text` as a string literal.
pub fn literal(text: &str) -> impl Display {
    fmt::from_fn(move |out| write!(out, "\"{}\"", text.escape_default()))
}

/// `items` with `separator` between them.
pub fn joined<T: Display>(items: impl Iterator<Item = T> + Clone, separator: &str) -> impl Display {
    fmt::from_fn(move |out| {
        for (index, item) in items.clone().enumerate() {
            write!(out, "{}{item}", if index == 0 { "" } else { separator })?;
        }
        Ok(())
    })
}
