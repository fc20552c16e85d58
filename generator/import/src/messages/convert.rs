//! Rewrites `%s`, `%1$s`, `{0}` and `{{name}}` as ICU arguments.
//!
//! With the context keys `[name, limit]`, the text `%s can't order over %2$d` becomes the parts `name`,
//! " can't order over " and `limit`. Those are printed as `{name} can't order over {limit}`, which is
//! then parsed as any message is.

use std::sync::LazyLock;

use faultbook_model::{
    Rule,
    message::{Message, ParseError, Part, foreign, print},
};
use regex_lite::{Captures, Regex};

/// What starts an ICU or Java argument, with the apostrophes before it.
static BRACES: LazyLock<Regex> = LazyLock::new(|| regex(r#"('*)\{\s*([^\s{},'":]+)\s*[,}]"#));

static CHOICE: LazyLock<Regex> = LazyLock::new(|| regex(r"\{\s*\w+\s*,\s*(plural|select)\s*,"));

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?x)
          \{\{\{ \s* (?<raw>[^{}]*?) \s* \}\}\}
        | \{\{ -? \s* (?<double>[^{}]*?) \s* \}\}
        | \{ (?<single>\w+) \}
        | %%
        | % (?: (?<position>\d+)\$ | \((?<name>\w+)\) )? (?<format>[-+\#,]* \d* (?:\.\d+)?) l{0,2} (?<letter>[a-zA-Z@])
        ",
    )
});

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// How a text spells its placeholders, which also settles what `''` and `%%` mean in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// `{0}` and `{name}`, as in Java and ICU. `''` is one apostrophe.
    Braces,
    /// `%s` and `%1$s`. `%%` is one percent sign.
    Printf,
    /// `{{name}}`, or no placeholder at all. Every other character is itself.
    Plain,
}

impl Dialect {
    fn shown_by(text: &str) -> Option<Self> {
        if !text.contains(['%', '{']) {
            return None;
        }
        let found = |is_it: &dyn Fn(&Captures<'_>) -> bool| {
            PLACEHOLDER.captures_iter(text).any(|it| is_it(&it))
        };
        if CHOICE.is_match(text) {
            Some(Self::Braces)
        } else if found(&|it| is_printf(it) && !is_percentage(text, it)) {
            Some(Self::Printf)
        } else if found(&|it| it.name("double").or(it.name("raw")).is_some()) {
            Some(Self::Plain)
        } else {
            BRACES.is_match(text).then_some(Self::Braces)
        }
    }

    /// The dialect that most of a file's texts show.
    pub fn of_most<'a>(texts: impl Iterator<Item = &'a str>, otherwise: Self) -> Self {
        let shown: Vec<_> = texts.filter_map(Self::shown_by).collect();
        let count = |dialect: &Self| shown.iter().filter(|it| *it == dialect).count();
        [Self::Plain, Self::Printf, Self::Braces, otherwise]
            .into_iter()
            .max_by_key(count)
            .unwrap_or(otherwise)
    }
}

fn is_printf(found: &Captures<'_>) -> bool {
    let is_bare = found.name("format").is_some_and(|format| format.as_str().is_empty());
    let letter = found.name("letter").map_or("", |letter| letter.as_str());
    is_bare && matches!(letter, "s" | "d" | "i" | "u" | "@")
}

fn is_percentage(text: &str, found: &Captures<'_>) -> bool {
    found.get(0).is_some_and(|whole| {
        !foreign::Syntax::PRINTF.find(text).any(|it| it.bytes.start == whole.start())
    })
}

#[derive(Debug)]
pub(super) struct Converted {
    pub message: Message,
    /// A reading that was chosen where the text allows two.
    pub doubt: Option<String>,
}

/// Why a text cannot be carried over.
#[derive(Debug)]
pub(super) struct Unconvertible {
    pub rule: Rule,
    pub problem: String,
    pub fix: String,
}

impl From<ParseError> for Unconvertible {
    fn from(error: ParseError) -> Self {
        Self { rule: Rule::MessageSyntax, problem: error.problem, fix: error.fix }
    }
}

/// `context` is the descriptor's keys, in order. `usual` is the dialect of the text's file.
pub(super) fn convert(
    text: &str,
    context: &[&str],
    usual: Dialect,
) -> Result<Converted, Unconvertible> {
    let mut converter = Converter { context, doubt: None };
    let shown = Dialect::shown_by(text);
    let parts = match shown.unwrap_or(usual) {
        Dialect::Braces if shown.is_some() => converter.braces(text)?,
        _ if shown.is_none() && !context.is_empty() && text.contains("{}") => {
            return Err(unsupported("{}"));
        }
        // A text without arguments may never have been through a formatter, so a lone brace is text.
        Dialect::Braces if !text.contains('%') || context.is_empty() => {
            converter.braces(text).unwrap_or_else(|_| vec![Part::Text(text.replace("''", "'"))])
        }
        Dialect::Braces => converter.scan(&text.replace("''", "'"), false)?,
        dialect => converter.scan(text, dialect == Dialect::Printf)?,
    };
    Ok(Converted { message: Message::parse(print(&parts))?, doubt: converter.doubt })
}

struct Converter<'a> {
    context: &'a [&'a str],
    doubt: Option<String>,
}

impl Converter<'_> {
    fn braces(&mut self, text: &str) -> Result<Vec<Part>, Unconvertible> {
        let doubled = BRACES.replace_all(text, |found: &Captures<'_>| {
            let (whole, apostrophes, name) = (&found[0], &found[1], &found[2]);
            if apostrophes.len() % 2 == 0 || self.key(name).is_none() {
                return whole.to_owned();
            }
            self.doubt = Some(format!(
                "the apostrophe before `{{{name}}}` is kept as text; Java and ICU would not fill the value in"
            ));
            format!("'{whole}")
        });
        let mut parts = Message::parse(doubled)?.parts;
        self.rename(&mut parts)?;
        if text.contains("%{") {
            self.doubt = Some(
                "the `%` before `{` is kept; remove it if it was part of the placeholder".into(),
            );
        }
        Ok(parts)
    }

    fn rename(&self, parts: &mut [Part]) -> Result<(), Unconvertible> {
        for part in parts {
            let (key, branches) = match part {
                Part::Argument(key) | Part::Number { key, .. } | Part::Count { key, .. } => {
                    (key, &mut [][..])
                }
                Part::Plural { key, branches, .. } | Part::Select { key, branches } => {
                    (key, &mut branches[..])
                }
                Part::Text(_) => continue,
            };
            *key = self.key(key).ok_or_else(|| self.unmatched(&format!("{{{key}}}")))?;
            branches.iter_mut().try_for_each(|branch| self.rename(&mut branch.parts))?;
        }
        Ok(())
    }

    /// Reads a text in which all but the placeholders is literal.
    fn scan(&mut self, text: &str, is_printf_text: bool) -> Result<Vec<Part>, Unconvertible> {
        let (mut parts, mut literal, mut read, mut next) = (Vec::new(), String::new(), 0, 0);
        let mut in_braces = None;
        for found in PLACEHOLDER.captures_iter(text) {
            let whole = found.get(0).expect("a match has a whole");
            let group = |name| found.name(name).map(|it| it.as_str());
            literal += &text[read..whole.start()];
            read = whole.end();
            let key = if let Some(name) = group("double").or(group("raw")) {
                if name.contains(',') {
                    return Err(unsupported(whole.as_str()));
                }
                self.key(name)
            } else if let Some(name) = group("single") {
                let Some(key) = self.key(name) else {
                    self.doubt =
                        Some(format!("`{{{name}}}` is no context key, and is kept as text"));
                    literal += whole.as_str();
                    continue;
                };
                Some(key)
            } else if let Some(text) = self.literal(text, &found, is_printf_text) {
                literal += text;
                continue;
            } else if !is_printf(&found) {
                return Err(unsupported(whole.as_str()));
            } else if let Some(position) = group("position") {
                position
                    .parse::<usize>()
                    .ok()
                    .and_then(|position| self.at(position.checked_sub(1)?))
            } else if let Some(name) = group("name") {
                self.key(name)
            } else {
                next += 1;
                self.at(next - 1)
            };
            in_braces = in_braces.or(Some(whole.as_str()).filter(|it| it.starts_with('{')));
            parts.extend(text_part(std::mem::take(&mut literal)));
            parts.push(Part::Argument(key.ok_or_else(|| self.unmatched(whole.as_str()))?));
        }
        if let Some(placeholder) = in_braces.filter(|_| next > 0) {
            return Err(mixed(placeholder));
        }
        parts.extend(text_part(literal + &text[read..]));
        Ok(parts)
    }

    /// What something that starts with `%` shows, if it takes no value.
    fn literal<'t>(
        &self,
        text: &str,
        found: &Captures<'t>,
        is_printf_text: bool,
    ) -> Option<&'t str> {
        let (whole, start) = found.get(0).map(|it| (it.as_str(), it.start()))?;
        // As in a URL: `%20`, `%EC`.
        let digits = text.get(start + 1..start + 3);
        let is_encoded = digits.is_some_and(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()));
        match whole {
            "%%" => Some(if is_printf_text { "%" } else { "%%" }),
            "%n" if is_printf_text => Some("\n"),
            _ if is_percentage(text, found) => Some(whole),
            _ if is_printf(found) => None,
            _ => (self.context.is_empty() || is_encoded && text.contains("://")).then_some(whole),
        }
    }

    /// The context key with this name, or at this position.
    fn key(&self, name: &str) -> Option<String> {
        match name.parse() {
            Ok(position) => self.at(position),
            Err(_) => self.context.contains(&name).then(|| name.to_owned()),
        }
    }

    fn at(&self, position: usize) -> Option<String> {
        self.context.get(position).map(|key| (*key).to_owned())
    }

    fn unmatched(&self, placeholder: &str) -> Unconvertible {
        Unconvertible {
            rule: Rule::MessageArgument,
            problem: format!(
                "`{placeholder}` has no key in `messageArgContextKeys`, which is [{}]",
                self.context.join(", ")
            ),
            fix: "list a key for each placeholder, in their order, or remove the placeholder"
                .to_owned(),
        }
    }
}

fn text_part(text: String) -> Option<Part> {
    (!text.is_empty()).then_some(Part::Text(text))
}

fn mixed(placeholder: &str) -> Unconvertible {
    Unconvertible {
        rule: Rule::MessageForeignPlaceholder,
        problem: format!(
            "beside `{placeholder}`, it is unclear which value a `%` placeholder takes"
        ),
        fix: "write all of its placeholders in one style".to_owned(),
    }
}

fn unsupported(placeholder: &str) -> Unconvertible {
    Unconvertible {
        rule: Rule::MessageForeignPlaceholder,
        problem: format!("`{placeholder}` has no equal in ICU"),
        fix: "name the value, as in `{limit}` or `{limit, number}`, and send it ready to show"
            .to_owned(),
    }
}
