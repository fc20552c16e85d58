//! Keeps free text from being read as Markdown.

use std::fmt::{self, Write};

use crate::words::printable;

/// `text` as code on one line, in which no reader finds a link, a mention or HTML.
pub fn code_span(text: &str) -> String {
    let text = printable(text.trim());
    let fence = fence_around(&text, 1);
    let padding = if fence.len() > 1 || text.is_empty() { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}

/// `text` as a block that keeps its lines.
pub fn code_block(text: &str) -> String {
    let fence = fence_around(text, 3);
    format!("{fence}text\n{text}\n{fence}")
}

fn fence_around(text: &str, shortest: usize) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    "`".repeat(shortest.max(longest_run + 1))
}

/// Text to be shown as it is, anywhere in a line but at its start.
pub struct Literal<'a>(pub &'a str);

impl fmt::Display for Literal<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.0;
        let mut written = 0;
        for (index, byte) in text.bytes().enumerate() {
            let is_break = matches!(byte, b'\n' | b'\r');
            if !is_break && !is_markup(text.as_bytes(), index) {
                continue;
            }
            formatter.write_str(&text[written..index])?;
            written = index + usize::from(is_break);
            if !is_break {
                formatter.write_char('\\')?;
            } else if !text[index..].starts_with("\r\n") {
                formatter.write_str("<br>")?;
            }
        }
        formatter.write_str(&text[written..])
    }
}

fn is_markup(text: &[u8], index: usize) -> bool {
    let before = &text[..index];
    match text[index] {
        b'\\' | b'`' | b'*' | b'_' | b'~' | b'[' | b']' | b'<' | b'>' | b'&' | b'|' | b'#'
        | b'$' => true,
        // GitHub makes a link of `https://` and `www.`, and a picture of `:smile:`.
        b':' => text.get(index + 1).is_some_and(u8::is_ascii_graphic),
        b'.' => before.ends_with(b"www"),
        // Static site builders run `{{` and `{%` as template code.
        b'{' | b'%' => before.ends_with(b"{"),
        _ => false,
    }
}
