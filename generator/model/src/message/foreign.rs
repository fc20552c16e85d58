//! Placeholders of other libraries, which ICU would show as they are.

use std::ops::Range;

/// Finds `%s`, `%d`, `%@`, `%1$s` and `%.2f`, but not the percent sign of `50%discount`.
pub fn printf_placeholders(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.match_indices('%').filter_map(|(start, _)| {
        let conversion = text[start + 1..]
            .trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, '$' | '.'));
        let has_position = conversion.len() < text.len() - start - 1;
        let after = conversion
            .strip_prefix(|c| matches!(c, 's' | 'd' | '@') || (c == 'f' && has_position))?;
        Some(start..text.len() - after.len()).filter(|bytes| !is_percentage(text, bytes))
    })
}

/// Whether these `bytes` are the `%d` of `50%discount`.
pub fn is_percentage(text: &str, bytes: &Range<usize>) -> bool {
    text[..bytes.start].ends_with(|c: char| c.is_ascii_digit() || matches!(c, '}' | '#'))
        && text[bytes.end..].starts_with(|c: char| c.is_ascii_alphabetic())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn printf_is_told_from_a_percentage() {
        let found = |text: &'static str| {
            printf_placeholders(text).map(|bytes| &text[bytes]).collect::<Vec<_>>()
        };
        assert_eq!(found("%s님, %1$d of %.2f (%@) %dkm"), ["%s", "%1$d", "%.2f", "%@", "%d"]);
        assert!(found("50%discount, {rate}%saved, 100% sure, a%20b, 5%").is_empty());
    }
}
