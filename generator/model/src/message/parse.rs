//! A recursive-descent parser with ICU's default apostrophe rules.

use std::ops::Range;

use foldhash::HashSet;

use super::{Branch, NumberStyle, Part, plural::CATEGORIES};
use crate::limits::MAX_DEPTH;

/// Why a message is not ICU.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseError {
    /// Which rule it falls under.
    pub kind: ParseErrorKind,
    /// The bytes of the message that are at fault.
    pub bytes: Range<usize>,
    /// What is wrong.
    pub problem: String,
    /// How to fix it.
    pub fix: String,
}

/// The kinds of [`ParseError`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ParseErrorKind {
    /// Broken or unsupported ICU.
    Invalid,
    /// `{{name}}`, another library's placeholder.
    DoubleBraces,
}

type Parsed<T> = Result<T, ParseError>;

pub(super) fn parts(source: &str) -> Parsed<Vec<Part>> {
    Parser { source, offset: 0, depth: 0 }.parts(None)
}

struct Parser<'a> {
    source: &'a str,
    offset: usize,
    /// How many branches are open.
    depth: usize,
}

impl<'a> Parser<'a> {
    /// Reads up to the brace that closes the open branch, or to the end. `#` stands for `count`.
    fn parts(&mut self, count: Option<&Part>) -> Parsed<Vec<Part>> {
        let mut parts = Vec::new();
        loop {
            let text = self.text(count.is_some())?;
            if !text.is_empty() {
                parts.push(Part::Text(text));
            }
            if self.eat("#") {
                parts.extend(count.cloned());
            } else if self.rest().starts_with('{') {
                parts.push(self.argument()?);
            } else {
                return Ok(parts);
            }
        }
    }

    fn text(&mut self, in_plural: bool) -> Parsed<String> {
        let closes_branch = self.depth > 0;
        let mut text = String::new();
        loop {
            text += self.take_until(|c| {
                matches!(c, '\'' | '{') || (c == '}' && closes_branch) || (c == '#' && in_plural)
            });
            if self.eat("''") {
                text.push('\'');
            } else if !self.eat("'") {
                return Ok(text);
            } else if self.rest().starts_with(|c| matches!(c, '{' | '}') || (c == '#' && in_plural))
            {
                text += &self.quoted()?;
            } else {
                text.push('\'');
            }
        }
    }

    /// Reads literal text from after an opening apostrophe to the closing one, or to the end.
    fn quoted(&mut self) -> Parsed<String> {
        let start = self.offset - 1;
        let mut text = self.take_until(|c| c == '\'').to_owned();
        while self.eat("''") {
            text.push('\'');
            text += self.take_until(|c| c == '\'');
        }
        self.eat("'");
        match swallowed_argument(&text) {
            Some(key) if text.contains(&format!("{{{{{key}}}}}")) => {
                Err(self.double_braces(start, key, format!("write `''{{{key}}}''`")))
            }
            Some(key) => Err(self.error_from(
                start,
                format!("the apostrophe turns `{{{key}}}` into plain text"),
                format!("double each apostrophe next to a brace: `''{{{key}}}''`"),
            )),
            None => Ok(text),
        }
    }

    fn argument(&mut self) -> Parsed<Part> {
        let start = self.offset;
        self.eat("{");
        let is_doubled = !self.take_until(|c| c != '{').is_empty();
        let key = self.word().to_owned();
        if is_doubled {
            self.eat("}}");
            return Err(self.double_braces(start, &key, format!("write `{{{key}}}`")));
        }
        if key.is_empty() {
            let fix = "name a context key, as in `{limit}`, or quote a literal brace: `'{'`";
            return Err(self.error_from(start, "this brace opens no argument", fix));
        }
        let part = if self.eat(",") { self.formatted(key)? } else { Part::Argument(key) };
        self.close(start)?;
        Ok(part)
    }

    fn formatted(&mut self, key: String) -> Parsed<Part> {
        let start = self.offset;
        let format = self.word();
        let has_more = self.eat(",");
        match format {
            "number" if has_more => Ok(Part::Number { key, style: self.number_style()? }),
            "number" => Ok(Part::Number { key, style: NumberStyle::Decimal }),
            "plural" if has_more => {
                let offset = self.plural_offset()?;
                let count = Part::Count { key: key.clone(), offset };
                Ok(Part::Plural { key, offset, branches: self.branches(Some(&count))? })
            }
            "select" if has_more => Ok(Part::Select { key, branches: self.branches(None)? }),
            "plural" | "select" => Err(self.error_from(
                start,
                format!("`{format}` needs a comma and branches"),
                format!("write `{{{key}, {format}, other {{...}}}}`"),
            )),
            _ => Err(self.error_from(
                start,
                format!("`{format}` is not a supported format"),
                format!("use `number`, `plural` or `select`, or send `{key}` ready to show"),
            )),
        }
    }

    fn number_style(&mut self) -> Parsed<NumberStyle> {
        let start = self.offset;
        match self.take_until(|c| c == '}').trim() {
            "integer" => Ok(NumberStyle::Integer),
            "percent" => Ok(NumberStyle::Percent),
            other => Err(self.error_from(
                start,
                format!("`{other}` is not a supported number style"),
                "use `integer` or `percent`, or leave the style out",
            )),
        }
    }

    fn plural_offset(&mut self) -> Parsed<u32> {
        self.skip_space();
        let start = self.offset;
        if !self.eat("offset:") {
            return Ok(0);
        }
        self.word().parse().map_err(|_| {
            self.error_from(start, "the offset is not a whole number", "write it as `offset:1`")
        })
    }

    fn branches(&mut self, count: Option<&Part>) -> Parsed<Vec<Branch>> {
        self.skip_space();
        let first = self.offset;
        let mut branches = Vec::new();
        let mut seen = HashSet::default();
        while !self.rest().is_empty() && !self.rest().starts_with('}') {
            let start = self.offset;
            let selector = self.word();
            if selector.is_empty() || !self.rest().starts_with('{') {
                let fix = "a branch is a selector and its text in braces: `other {...}`";
                return Err(self.error_from(start, "expected a branch", fix));
            }
            if count.is_some() && !is_plural_selector(selector) {
                let fix = format!(
                    "use an exact number such as `=0`, or one of {}",
                    CATEGORIES.join(", ")
                );
                return Err(self.error_from(
                    start,
                    format!("`{selector}` is not a plural category"),
                    fix,
                ));
            }
            if !seen.insert(selector) {
                return Err(self.error_from(
                    start,
                    format!("the branch `{selector}` is given twice"),
                    "remove one",
                ));
            }
            branches
                .push(Branch { selector: selector.to_owned(), parts: self.branch_body(count)? });
            self.skip_space();
        }
        if !seen.contains("other") {
            return Err(self.error_from(
                first,
                "there is no `other` branch",
                "add `other {...}` for all remaining values",
            ));
        }
        Ok(branches)
    }

    fn branch_body(&mut self, count: Option<&Part>) -> Parsed<Vec<Part>> {
        let start = self.offset;
        self.eat("{");
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            let problem = format!("branches nest deeper than the limit of {MAX_DEPTH}");
            return Err(self.error_from(start, problem, "flatten the message"));
        }
        let parts = self.parts(count)?;
        self.depth -= 1;
        self.close(start)?;
        Ok(parts)
    }

    fn close(&mut self, opened_at: usize) -> Parsed<()> {
        if self.eat("}") {
            return Ok(());
        }
        let fix = "add the `}`, or quote a literal brace: `'{'`";
        Err(self.error_from(opened_at, "this brace is not closed", fix))
    }

    fn double_braces(&self, start: usize, key: &str, fix: String) -> ParseError {
        let problem = format!("`{{{{{key}}}}}` is not an ICU placeholder");
        ParseError { kind: ParseErrorKind::DoubleBraces, ..self.error_from(start, problem, fix) }
    }

    /// Reads a key, format or selector, and the white space around it.
    fn word(&mut self) -> &'a str {
        self.skip_space();
        let word = self.take_until(|c| c.is_whitespace() || matches!(c, '{' | '}' | ',' | '\''));
        self.skip_space();
        word
    }

    fn skip_space(&mut self) {
        self.take_until(|c| !c.is_whitespace());
    }

    fn take_until(&mut self, is_end: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(is_end).unwrap_or(rest.len());
        self.offset += length;
        &rest[..length]
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        if found {
            self.offset += token.len();
        }
        found
    }

    fn rest(&self) -> &'a str {
        &self.source[self.offset..]
    }

    fn error_from(
        &self,
        start: usize,
        problem: impl Into<String>,
        fix: impl Into<String>,
    ) -> ParseError {
        let (problem, fix) = (problem.into(), fix.into());
        ParseError { kind: ParseErrorKind::Invalid, bytes: start..self.offset, problem, fix }
    }
}

fn is_plural_selector(selector: &str) -> bool {
    match selector.strip_prefix('=') {
        // Runtimes match the value's own text, which `=01` or `=+1` would never equal.
        Some(exact) => exact.parse::<i32>().is_ok_and(|number| number.to_string() == exact),
        None => CATEGORIES.contains(&selector),
    }
}

/// The key of an argument within quoted text, as in `'{name}'` or `l'{item} est`.
fn swallowed_argument(quoted: &str) -> Option<&str> {
    let keys = quoted.split('{').skip(1).filter_map(|inside| inside.split_once([',', '}']));
    keys.map(|(key, _)| key.trim()).find(|key| crate::names::is_context_key(key))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(text: &str) -> Part {
        Part::Text(text.into())
    }

    #[test]
    fn apostrophes_quote_only_syntax() {
        for (source, shown) in [
            ("don't", "don't"),
            ("don''t", "don't"),
            ("'{'name'}'", "{name}"),
            ("'{}''s' # }", "{}'s # }"),
            ("'{\"a\": 1}'", "{\"a\": 1}"),
            ("ends '{", "ends {"),
            ("'#'", "'#'"),
        ] {
            assert_eq!(parts(source).unwrap(), [text(shown)], "{source}");
        }
        let quoted_name = [text("'"), Part::Argument("name".into()), text("'")];
        assert_eq!(parts("''{ name }''").unwrap(), quoted_name);
    }

    #[test]
    fn a_hash_counts_only_directly_inside_a_plural() {
        let parsed =
            parts("{n, plural, offset:1 =0 {'#'} other {#{g, select, other {#}}}}").unwrap();
        let branch = |selector: &str, parts| Branch { selector: selector.into(), parts };
        let select =
            Part::Select { key: "g".into(), branches: vec![branch("other", vec![text("#")])] };
        let count = Part::Count { key: "n".into(), offset: 1 };
        let branches = vec![branch("=0", vec![text("#")]), branch("other", vec![count, select])];
        assert_eq!(parsed, [Part::Plural { key: "n".into(), offset: 1, branches }]);
    }

    #[test]
    fn a_branch_that_is_one_argument_is_not_a_foreign_placeholder() {
        assert!(parts("{n, plural, other {{name}}}").is_ok());
    }

    #[test]
    fn double_braces_are_foreign_in_quotes_too() {
        for source in ["Hi {{name}}", "Hi {{{name}}}", "'{{name}}' is taken"] {
            let error = parts(source).unwrap_err();
            assert_eq!(error.kind, ParseErrorKind::DoubleBraces, "{source}");
            assert!(error.problem.starts_with("`{{name}}`"), "{source}");
        }
    }

    #[test]
    fn errors_point_at_the_fault() {
        for (source, culprit, problem) in [
            ("a {name", "{name", "not closed"),
            ("a {}", "{", "opens no argument"),
            ("say '{name}' now", "'{name}'", "plain text"),
            ("l'{item} est", "'{item} est", "plain text"),
            ("{n, plural, other {'#{id}'}}", "'#{id}'", "`{id}` into plain text"),
            ("'{ is open in {name}", "'{ is open in {name}", "`{name}` into plain text"),
            ("{d,date}", "date", "not a supported format"),
            ("{n, number,::currency/EUR}", "::currency/EUR", "number style"),
            ("{n, plural, one {a}}", "one {a}", "no `other`"),
            ("{n, plural, single{a} other {b}}", "single", "not a plural category"),
            ("{n, select, other {a} other{b}}", "other", "twice"),
            ("{n, select, other}", "other", "expected a branch"),
        ] {
            let error = parts(source).unwrap_err();
            assert_eq!(&source[error.bytes.clone()], culprit);
            assert!(error.problem.contains(problem), "{source}: {error:?}");
        }
    }

    #[test]
    fn nesting_is_limited() {
        let nested = |depth| "{a, select, other {".repeat(depth) + &"}}".repeat(depth);
        assert!(parts(&nested(MAX_DEPTH)).is_ok());
        assert!(parts(&nested(100_000)).unwrap_err().problem.contains("limit of 128"));
    }
}
