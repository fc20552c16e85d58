//! Puts free text into TypeScript so that it stays text.

use std::fmt::{self, Display, Formatter, Write};

use faultbook_model::words::{is_unseen, may_start_unseen};

/// A string literal, which is also valid JSON.
pub(crate) struct Quoted<T>(pub T);

impl<T: AsRef<str>> Display for Quoted<T> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_char('"')?;
        escape(self.0.as_ref(), out, |c, after| match c {
            '"' | '\\' => Some(format!("\\{c}")),
            '\n' => Some("\\n".to_owned()),
            _ if is_unseen(c) || disturbs_html(c, after) => Some(format!("\\u{:04x}", c as u32)),
            _ => None,
        })?;
        out.write_char('"')
    }
}

/// One line inside a `/** */` comment.
pub(crate) struct Comment<T>(pub T);

impl<T: AsRef<str>> Display for Comment<T> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        escape(self.0.as_ref().trim(), out, |c, after| match c {
            '*' if after.starts_with('/') => Some("*\\".to_owned()),
            // Compilers and bundlers obey tags such as `@internal` and `@license`.
            '@' => Some("&#64;".to_owned()),
            _ if disturbs_html(c, after) => Some("&lt;".to_owned()),
            _ if is_unseen(c) && after.starts_with(char::is_whitespace) => Some(String::new()),
            _ if is_unseen(c) => Some(" ".to_owned()),
            _ => None,
        })
    }
}

/// A whole `/** */` comment and its line end, or nothing. It keeps its lines, which are Markdown on hover.
pub(super) struct Doc<'a> {
    pub text: Option<&'a str>,
    pub is_deprecated: bool,
    pub indent: &'a str,
}

impl<'a> Doc<'a> {
    pub fn top_level(text: Option<&'a str>) -> Self {
        Self { text, is_deprecated: false, indent: "" }
    }
}

impl Display for Doc<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Self { text, is_deprecated, indent } = *self;
        let text = text.unwrap_or_default().trim();
        let lines = text.lines().map(|line| {
            let line = line.trim_end();
            line.split_at(line.len() - line.trim_start_matches(' ').len())
        });
        match (is_deprecated, text.contains('\n')) {
            (false, _) if text.is_empty() => Ok(()),
            (true, _) if text.is_empty() => writeln!(out, "{indent}/** @deprecated */"),
            (false, false) => writeln!(out, "{indent}/** {} */", Comment(text)),
            _ => {
                writeln!(out, "{indent}/**")?;
                for (margin, words) in lines {
                    let gap = if words.is_empty() { "" } else { " " };
                    writeln!(out, "{indent} *{gap}{margin}{}", Comment(words))?;
                }
                if is_deprecated {
                    writeln!(out, "{indent} * @deprecated")?;
                }
                writeln!(out, "{indent} */")
            }
        }
    }
}

/// The name of a property.
pub(crate) struct Key<T>(pub T);

impl<T: AsRef<str>> Display for Key<T> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self.0.as_ref() {
            // Unless it is computed, this key sets an object's prototype.
            "__proto__" => out.write_str("[\"__proto__\"]"),
            name if is_identifier(name) => out.write_str(name),
            name => Quoted(name).fmt(out),
        }
    }
}

/// A union of string literals, to follow an `=`.
pub(super) struct OneOf<'a>(Vec<&'a str>);

impl<'a> OneOf<'a> {
    pub fn new(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self(names.into_iter().collect())
    }
}

impl Display for OneOf<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self.0[..] {
            [] => out.write_str(" never"),
            [only] => write!(out, " {}", Quoted(only)),
            _ => self.0.iter().try_for_each(|name| write!(out, "\n  | {}", Quoted(name))),
        }
    }
}

pub(super) fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$'))
}

/// Writes `text`, asking `replace` about each character that could need it, and what follows that.
fn escape(
    text: &str,
    out: &mut Formatter<'_>,
    replace: impl Fn(char, &str) -> Option<String>,
) -> fmt::Result {
    let is_doubtful =
        |byte| matches!(byte, b'"' | b'*' | b'<' | b'@' | b'\\') || may_start_unseen(byte);
    let mut written = 0;
    for (start, _) in text.bytes().enumerate().filter(|&(_, byte)| is_doubtful(byte)) {
        let mut rest = text[start..].chars();
        if let Some(replacement) = rest.next().and_then(|c| replace(c, rest.as_str())) {
            out.write_str(&text[written..start])?;
            out.write_str(&replacement)?;
            written = text.len() - rest.as_str().len();
        }
    }
    out.write_str(&text[written..])
}

/// Whether this starts `</script>` or `<!--`, which would derail a page that inlines the code.
fn disturbs_html(c: char, after: &str) -> bool {
    c == '<' && after.starts_with(['/', '!'])
}

#[cfg(test)]
mod tests {
    use super::*;

    const AWKWARD: &str = "*/ `${x}` \"# \\ \r\n\u{2028}\u{2068}א\u{2069} </script> @internal 😀";

    #[test]
    fn a_literal_reads_back_as_its_text() {
        let literal = Quoted(AWKWARD).to_string();
        assert_eq!(serde_json::from_str::<String>(&literal).unwrap(), AWKWARD);
        assert!(!literal.contains(is_unseen) && !literal.contains("</"), "{literal}");
    }

    #[test]
    fn a_description_keeps_its_lines() {
        let text = Some("One of:\r\n \n- a */\n  - b\n/ c\n");
        assert_eq!(
            Doc { text, is_deprecated: true, indent: "" }.to_string(),
            "/**\n * One of:\n *\n * - a *\\/\n *   - b\n * / c\n * @deprecated\n */\n"
        );
    }

    #[test]
    fn a_comment_cannot_end_or_carry_a_tag() {
        assert_eq!(
            Comment(AWKWARD).to_string(),
            "*\\/ `${x}` \"# \\   א &lt;/script> &#64;internal 😀"
        );
    }
}
