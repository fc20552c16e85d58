//! Puts a catalog's free text into literals and comments, where it stays text.

use std::fmt::{self, Display, Write};

/// `text` as a string literal.
pub fn literal(text: &str) -> impl Display {
    fmt::from_fn(move |out| write!(out, "\"{}\"", text.escape_default()))
}

/// `text` as Markdown code on one line, in which rustdoc finds no test, link or HTML.
pub fn code_span(text: &str) -> impl Display {
    fmt::from_fn(move |out| {
        let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run + 1);
        let padding = if longest_run > 0 || text.trim().is_empty() { " " } else { "" };
        write!(out, "{fence}{padding}")?;
        for c in text.trim().chars() {
            if c.is_control() || is_line_or_direction_mark(c) {
                write!(out, "{}", c.escape_default())?;
            } else {
                out.write_char(c)?;
            }
        }
        write!(out, "{padding}{fence}")
    })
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

/// rustc refuses a comment that changes the direction of text.
fn is_line_or_direction_mark(c: char) -> bool {
    matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_span_holds_any_text_on_one_line() {
        for (text, span) in [
            ("한도 <b>", "`한도 <b>`"),
            ("```\n    panic!()\r\n```", r"```` ```\n    panic!()\r\n``` ````"),
            ("\u{2068}שם\u{2069}", r"`\u{2068}שם\u{2069}`"),
            ("", "`  `"),
        ] {
            assert_eq!(code_span(text).to_string(), span);
        }
    }
}
