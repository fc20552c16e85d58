//! Tells a generated file from one whose comments only speak of generated code.

use std::mem;

/// How many of a file's first lines may hold the marker; rustfmt reads as many.
const MARKER_LINES: usize = 5;

const COMMENT_STARTS: [&str; 4] = ["//", "/*", "*", "<!--"];

/// What tools write before and after `@generated`, if anything.
const SUBJECTS: [&str; 3] = ["", "this file is", "this file was"];
const NEXT_WORDS: [&str; 6] = ["", "automatically", "by", "do", "from", "signedsource"];

/// A line that ends in one of these goes on in the next.
const RUNNING_ON: [&str; 10] = ["a", "an", "and", "are", "is", "not", "of", "the", "was", "were"];

/// Whether a comment near the top says that this very file is `@generated`.
pub fn is_generated(text: &str) -> bool {
    let lines = text.lines().take(MARKER_LINES).map(str::trim_start);
    let comments = lines.filter(|line| COMMENT_STARTS.iter().any(|start| line.starts_with(start)));
    let mut previous = "";
    comments.map(|line| line.trim_start_matches(['/', '*', '<', '!', '-']).trim()).any(|comment| {
        let last_word = mem::replace(&mut previous, comment).rsplit(' ').next().unwrap_or_default();
        let Some((before, after)) = comment.split_once("@generated") else { return false };
        // A sentence may wrap just before the word.
        let subject = if before.is_empty() && RUNNING_ON.contains(&last_word) {
            last_word
        } else {
            before.trim()
        };
        let next_word = after.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
        let is_one_of = |words: &[&str], word| words.iter().any(|it| it.eq_ignore_ascii_case(word));
        is_one_of(&SUBJECTS, subject) && is_one_of(&NEXT_WORDS, next_word.unwrap_or_default())
    })
}
