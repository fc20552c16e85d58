//! `// faultbook-allow RULE: reason`, which silences a rule for one line.

use std::ops::Range;

use faultbook_model::{Rule, words::listed};
use foldhash::HashSet;

use crate::judge::Remark;

/// The rules that `faultbook-allow` can silence for a line.
pub const LINE_RULES: [Rule; 6] = [
    Rule::RawErrorCode,
    Rule::GenericErrorHelper,
    Rule::HandBuiltError,
    Rule::MessageBranch,
    Rule::SurfaceImport,
    Rule::SourceUnread,
];

const KEYWORD: &str = "faultbook-allow";

/// The offsets at which `text` seems to hold a directive. The caller drops those outside comments.
pub fn candidates(text: &str) -> Vec<usize> {
    let opens_comment = |&offset: &usize| {
        let before = text[..offset].trim_end_matches([' ', '\t']);
        ["//", "/*", "<!--"].iter().any(|opening| before.ends_with(opening))
    };
    text.match_indices(KEYWORD).map(|(offset, _)| offset).filter(opens_comment).collect()
}

/// The offsets of the directives in `comments`, which are sorted and apart.
pub fn directives_in(text: &str, comments: &[Range<usize>]) -> Vec<usize> {
    candidates(text).into_iter().filter(|&offset| is_covered(comments, offset)).collect()
}

/// Whether one of `ranges`, which are sorted and apart, holds `offset`.
pub fn is_covered(ranges: &[Range<usize>], offset: usize) -> bool {
    let first_not_before = ranges.partition_point(|range| range.end <= offset);
    ranges.get(first_not_before).is_some_and(|range| range.contains(&offset))
}

/// Drops the remarks that the directives at `offsets` silence, and remarks on malformed ones.
pub fn apply(text: &str, offsets: &[usize], remarks: &mut Vec<Remark>) {
    if offsets.is_empty() && remarks.len() < 2 {
        return;
    }
    let lines = Lines::new(text);
    let mut silenced = HashSet::default();
    for &offset in offsets {
        let line = lines.number_at(offset);
        match parse(&text[offset + KEYWORD.len()..lines.bytes(line).end]) {
            Ok(rules) => {
                let target = lines.first_with_code(line);
                silenced.extend(rules.into_iter().map(|rule| (target, rule)));
            }
            Err(message) => {
                let help = format!("write `// {KEYWORD} RULE: reason`");
                remarks.push(Remark::new(
                    Rule::RuleSetting,
                    offset..offset + KEYWORD.len(),
                    message,
                    help,
                ));
            }
        }
    }
    let place = |remark: &Remark| (lines.number_at(remark.bytes.start), remark.rule);
    // A fault is told once, though an expression and a part of it may both show it.
    remarks.dedup_by(|inner, outer| {
        outer.bytes.contains(&inner.bytes.start)
            && (place(inner), &inner.code) == (place(outer), &outer.code)
    });
    // `error_code === "A"` is one fault, best told by the remark that names the code.
    let named: HashSet<_> =
        remarks.iter().filter(|remark| remark.code.is_some()).map(place).collect();
    remarks.retain(|remark| {
        let place = place(remark);
        !silenced.contains(&place) && (remark.code.is_some() || !named.contains(&place))
    });
}

/// Reads `RULE, RULE: reason`.
fn parse(directive: &str) -> Result<Vec<Rule>, String> {
    let end = ["*/", "-->"].iter().filter_map(|closing| directive.find(closing)).min();
    let directive = &directive[..end.unwrap_or(directive.len())];
    let Some((ids, _)) = directive.split_once(':').filter(|(_, reason)| !reason.trim().is_empty())
    else {
        return Err(format!("`{KEYWORD}` silences nothing without a rule and a reason"));
    };
    let rule = |id: &str| {
        Rule::from_id(id)
            .filter(|rule| LINE_RULES.contains(rule))
            .ok_or_else(|| format!("`{KEYWORD}` takes one of {}, not `{id}`", listed(LINE_RULES)))
    };
    ids.split(',').map(|id| rule(id.trim())).collect()
}

struct Lines {
    starts: Vec<usize>,
    /// The lines that hold more than a comment.
    with_code: Vec<usize>,
}

impl Lines {
    fn new(text: &str) -> Self {
        let mut lines = Self { starts: vec![0], with_code: Vec::new() };
        for (number, line) in text.split_inclusive('\n').enumerate() {
            lines.starts.push(lines.starts[number] + line.len());
            if holds_code(line.trim()) {
                lines.with_code.push(number);
            }
        }
        lines
    }

    fn number_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }

    fn bytes(&self, line: usize) -> Range<usize> {
        self.starts[line]..self.starts[line + 1]
    }

    /// `line` itself for a comment that follows code, and otherwise the code below it.
    fn first_with_code(&self, line: usize) -> usize {
        let index = self.with_code.partition_point(|&number| number < line);
        self.with_code.get(index).copied().unwrap_or(line)
    }
}

fn holds_code(line: &str) -> bool {
    let is_wrapped = |open, close| line.starts_with(open) && line.ends_with(close);
    !(line.is_empty()
        || line.starts_with("//")
        || is_wrapped("/*", "*/")
        || is_wrapped("{/*", "*/}")
        || is_wrapped("<!--", "-->"))
}
