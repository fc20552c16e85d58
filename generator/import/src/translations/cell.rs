//! Keeps a text from becoming a formula, a number or a date in a spreadsheet.
//!
//! Such a text gets an apostrophe in front. Some spreadsheets drop it and others save it, so both are read.

use crate::sheet::is_error_value;

pub(super) fn guarded(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.to_owned() }
}

pub(super) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}

/// Looks past apostrophes, so that a text which starts with `'=` also comes back as it was.
fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'').trim_start();
    let is_number =
        text.contains(|c: char| c.is_ascii_digit()) && !text.contains(char::is_alphabetic);
    text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || is_number
        || is_error_value(text)
        || ["true", "false"].iter().any(|value| text.eq_ignore_ascii_case(value))
}
