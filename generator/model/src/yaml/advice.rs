//! Names the slip behind a parser error, which the parser often notices only a line later.

pub(super) const COMMENTS: &str = "a comment starts with `#`, in a JSON file too";

/// What to do about an error at byte `offset` of `text`.
pub(super) fn likely_cause(text: &str, offset: usize) -> &'static str {
    let (before, after) = text.split_at(text.floor_char_boundary(offset));
    let line_start = before.rfind('\n').map_or(0, |index| index + 1);
    let line = &text[line_start..before.len() + after.find('\n').unwrap_or(after.len())];
    let previous = text[..line_start].lines().rfind(|line| !line.trim().is_empty());
    let nearby = |is_slip: fn(&str) -> bool| previous.into_iter().chain([line]).any(is_slip);

    if text.lines().any(|line| line.starts_with("<<<<<<< ") || line.starts_with(">>>>>>> ")) {
        "the file still holds a merge conflict; resolve it"
    } else if line.contains(|c: char| c.is_control() && !c.is_whitespace()) {
        "remove this control character, or write it as a `\\u` escape in double quotes; files are UTF-8"
    } else if line.starts_with("```") {
        "remove the Markdown code fence"
    } else if nearby(|line| line.trim_start_matches(' ').starts_with('\t'))
        && !text.starts_with('{')
    {
        "indent with spaces, not tabs"
    } else if nearby(has_odd_space) {
        "this line or the one before has a no-break or wide space; type an ordinary one"
    } else if nearby(is_foreign_comment) {
        COMMENTS
    } else {
        "check the indentation, and quote text that holds `: ` or starts with a sign such as `{`, `%` or `*`"
    }
}

/// Such a space is text to YAML, so it can neither indent nor follow a key's colon.
fn has_odd_space(line: &str) -> bool {
    let is_odd = |c: char| c.is_whitespace() && !c.is_ascii();
    line.trim_start_matches(' ').starts_with(is_odd)
        || line.split_once(':').is_some_and(|(_, value)| value.starts_with(is_odd))
}

pub(super) fn is_foreign_comment(text: &str) -> bool {
    ["//", "/*"].iter().any(|opening| text.trim_start().starts_with(opening))
}
