//! Finds the name that a typo was meant to be.

/// Edit distance is quadratic in length, and nobody types a longer name.
const MAX_NAME_BYTES: usize = 256;

/// The candidate within a few edits of `name`, ignoring case. Ties go to the first in the alphabet.
pub(super) fn nearest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    if name.len() > MAX_NAME_BYTES {
        return None;
    }
    let typed = name.to_lowercase();
    let tolerance = (name.len() / 3).clamp(1, 3);
    let letters = letter_counts(&typed);
    candidates
        .into_iter()
        .filter(|candidate| *candidate != name && candidate.len().abs_diff(name.len()) <= tolerance)
        .filter(|candidate| {
            // An edit changes at most two counts, which rules out most candidates cheaply.
            let differences =
                letters.iter().zip(letter_counts(candidate)).map(|(a, b)| a.abs_diff(b));
            differences.sum::<usize>() <= 2 * tolerance
        })
        .map(|candidate| (strsim::osa_distance(&typed, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}

/// Counts bytes by their low five bits, which both cases of an ASCII letter share.
fn letter_counts(name: &str) -> [usize; 32] {
    let mut counts = [0; 32];
    name.bytes().for_each(|byte| counts[usize::from(byte % 32)] += 1);
    counts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typos_and_case_are_forgiven_but_strangers_are_not() {
        let actions = ["RETRY", "LOGIN_REQUIRED"];
        assert_eq!(nearest("LOGIN_REQUIERD", actions), Some("LOGIN_REQUIRED"));
        assert_eq!(nearest("retry", actions), Some("RETRY"));
        assert_eq!(nearest("IGNORE", actions), None);
    }
}
