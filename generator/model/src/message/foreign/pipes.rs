//! Plural forms between pipes, as vue-i18n, Symfony and Laravel write them.

use foldhash::HashSet;

/// Words that start with this many of the same letters are taken for forms of one word.
const STEM_LETTERS: usize = 3;

/// Whether `text` is forms of one message, like `no books | one book | {n} books`, and not a
/// sentence with a pipe in it, like `Sort by asc|desc`.
pub fn has_plural_forms(text: &str) -> bool {
    if !text.contains('|') {
        return false;
    }
    let forms = forms(text);
    let Some((last, earlier @ [_, ..])) = forms.split_last() else { return false };
    if !forms.iter().all(|form| form.contains(char::is_alphanumeric)) {
        return false;
    }
    let has_interval = last
        .strip_prefix(['[', ']'])
        .is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()));
    let counts = has_interval
        || last.starts_with('{') && !last.ends_with('}')
        || ["{n}", "{count}", "%count%", ":count"].iter().any(|count| last.contains(count));
    let length = last.split_whitespace().count();
    let is_series =
        earlier.len() > 1 && earlier.iter().all(|it| it.split_whitespace().count() == length);
    let last_stems = stems(last);
    let is_like_last = |form: &&str| {
        let stems = stems(form);
        let shared = stems.iter().filter(|stem| last_stems.contains(*stem)).count();
        shared > 0 && shared * 2 >= stems.len().min(last_stems.len())
    };
    counts || is_series || earlier.iter().any(is_like_last)
}

/// Splits at each pipe that stands outside brackets and code, and is no part of an operator.
fn forms(text: &str) -> Vec<&str> {
    let (mut forms, mut start, mut depth, mut is_code) = (Vec::new(), 0, 0_usize, false);
    for (offset, character) in text.char_indices() {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            '`' => is_code = !is_code,
            '|' if depth == 0 && !is_code && separates(&text[..offset], &text[offset + 1..]) => {
                forms.push(text[start..offset].trim());
                start = offset + 1;
            }
            _ => {}
        }
    }
    forms.push(text[start..].trim());
    forms
}

fn separates(before: &str, after: &str) -> bool {
    let is_quoted = before.ends_with(['\'', '"']) && after.starts_with(['\'', '"']);
    !is_quoted && !before.ends_with('|') && !after.starts_with(['|', '>', ',', '='])
}

fn stems(form: &str) -> HashSet<String> {
    let words = form.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|it| it.chars().take(STEM_LETTERS).flat_map(char::to_lowercase).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_are_told_from_sentences() {
        for text in [
            "none | one | {n} books",
            "none | one | many",
            "car | cars",
            "[0] none|[1,*] many",
            "one person | {limit} people",
            "No seats left|Only {limit} seats left",
            "день|дня|дней",
        ] {
            assert!(has_plural_forms(text), "{text}");
        }
        for text in [
            "Payment failed | Order {id}",
            "Payment failed | {id}",
            "Sort by asc|desc|none",
            "Do not use the | sign in the name",
            "A name cannot hold < > or |",
            "Use '|' or \"|\", and `a | a`",
            "Write [ON | ONLY] or (GET|GETS)",
            "Use a |> b, and a || b",
            "{n, plural, one {a | a} other {b | b}}",
        ] {
            assert!(!has_plural_forms(text), "{text}");
        }
    }
}
