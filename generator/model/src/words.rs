//! Puts names, counts and free text into messages for people.

use std::fmt::Display;

/// How many names [`first_few`] shows.
pub const FEW: usize = 8;

/// "`a`, `b`, `c`", or "none".
pub fn listed(names: impl IntoIterator<Item = impl Display>) -> String {
    let quoted: Vec<_> = names.into_iter().map(|name| format!("`{name}`")).collect();
    if quoted.is_empty() { "none".to_owned() } else { quoted.join(", ") }
}

/// "`a`, `b` and 40 more", for a list that may be long.
pub fn first_few(names: impl IntoIterator<Item = impl Display>) -> String {
    let mut names = names.into_iter();
    let shown = listed(names.by_ref().take(FEW));
    match names.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// `items` with `separator` between them, written straight to the output.
pub fn joined<T: Display>(items: impl Iterator<Item = T> + Clone, separator: &str) -> impl Display {
    std::fmt::from_fn(move |out| {
        for (index, item) in items.clone().enumerate() {
            out.write_str(if index == 0 { "" } else { separator })?;
            item.fmt(out)?;
        }
        Ok(())
    })
}

/// Whether `word` is one of `words`, which stand between spaces.
pub fn is_one_of(word: &str, words: &str) -> bool {
    words.split(' ').any(|it| it == word)
}

/// One of the catalog's names, which need no escapes, as a string literal of any language.
pub fn quoted(name: &str) -> impl Display {
    std::fmt::from_fn(move |out| write!(out, "\"{name}\""))
}

/// "1 error" or "2 errors".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Whether a reader would not see `c` for what it is: a control, an odd space or a direction mark.
pub fn is_unseen(c: char) -> bool {
    c.is_control()
        || (c.is_whitespace() && c != ' ')
        || matches!(c, '\u{61c}' | '\u{180e}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether an [unseen](is_unseen) character may start with `byte`, so that a scan decodes few others.
#[inline]
pub fn may_start_unseen(byte: u8) -> bool {
    matches!(byte, ..b' ' | 0x7f | 0xc2 | 0xd8 | 0xe1..=0xe3 | 0xef)
}

/// `text` on one line with its unseen characters escaped, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unseen(c) { line.extend(c.escape_default()) } else { line.push(c) }
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scan_by_first_bytes_misses_no_unseen_character() {
        for c in (char::MIN..=char::MAX).filter(|&c| is_unseen(c)) {
            assert!(may_start_unseen(c.to_string().as_bytes()[0]), "{c:?}");
        }
    }
}
