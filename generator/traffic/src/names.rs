//! Which of a recording's codes and keys may be shown.
//!
//! A server may put anything where a code belongs, and a map may be keyed by addresses or ids. So
//! only what is spelt like a name in a program is shown: a few words, and a few digits.

const MAX_BYTES: usize = 64;
const MAX_WORD_LETTERS: usize = 20;
/// More than most codes have, and fewer than a phone number or a one-time password.
const USUAL_DIGITS: usize = 5;

/// Tells names from values.
#[derive(Debug, Clone, Copy)]
pub struct Names {
    max_digits: usize,
}

impl Names {
    /// For an API that is known to have `codes`. A new one may have as many digits as they do.
    pub fn like(codes: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let counts = codes.into_iter().map(|code| digits(code.as_ref()));
        Self { max_digits: counts.fold(USUAL_DIGITS, usize::max) }
    }

    /// `text`, if it is spelt like a name.
    pub fn shown(self, text: &str) -> Option<&str> {
        let is_name = text.len() <= MAX_BYTES
            && digits(text) <= self.max_digits
            && text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).count() <= 2
            && text
                .strip_prefix(['@', '$'])
                .unwrap_or(text)
                .split(['_', '-', '.', '/', ':'])
                .all(is_words)
            && !text.contains("//");
        is_name.then_some(text)
    }
}

fn digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

/// `user`, `M001`, `2fa` or `userNotFound`, but not `a1b2` or `xKqPzLmN`.
fn is_words(segment: &str) -> bool {
    let bytes = segment.as_bytes();
    let is_within_word = |a: &u8, b: &u8| {
        a.is_ascii_digit() == b.is_ascii_digit()
            && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    };
    let words = || bytes.chunk_by(is_within_word);
    bytes.iter().all(u8::is_ascii_alphanumeric)
        && words().all(|word| word.len() <= MAX_WORD_LETTERS)
        && (words().count() <= 2 || words().count() * 3 <= bytes.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_shown_and_values_are_not() {
        let names = Names::like(["M001"]);
        let shown =
            "M009 21603 -32600 user_not_found auth/invalid-email NoSuchKey 2fa_required @type";
        for name in shown.split(' ') {
            assert_eq!(names.shown(name), Some(name));
        }
        for value in [
            "ann@example.com",
            "No user Ann",
            "eyJhbGciOiJIUzI1NiJ9.e30.c2ln",
            "key_4eC39HqLyjWDarjt",
            "xKqPzLmNaBtR",
            "123e4567-e89b-42d3",
            "010-1234-5678",
            "482913",
            "10.0.0.1",
            "https://example.com/a",
            "\u{1b}[2J",
        ] {
            assert_eq!(names.shown(value), None);
        }
        assert_eq!(Names::like(["4040001"]).shown("4040002"), Some("4040002"));
    }
}
