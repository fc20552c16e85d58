//! The placeholders of other libraries, which ICU would show as they are.
//!
//! The rule `message-foreign-placeholder` reports what is found here, and `import` converts it.

mod percent;
mod pipes;
mod words;

use std::ops::Range;

pub use percent::{Printf, PrintfValue, writes_percent_first};
pub use pipes::has_plural_forms;

/// One placeholder in a text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Placeholder<'a> {
    /// Where it is.
    pub bytes: Range<usize>,
    /// What it says.
    pub kind: Kind<'a>,
}

/// The spellings of a placeholder.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind<'a> {
    /// `%s`, `%1$d`, `%(name)s`.
    Printf(Printf<'a>),
    /// `%%`, which is one percent sign to printf and Rails.
    Percent,
    /// `%{name}`, or `%<name>d` with its format.
    Rails(&'a str, Option<Printf<'a>>),
    /// `%name%`.
    Symfony(&'a str),
    /// `%1`.
    Qt,
    /// ERB's `<%= name %>`, a browser extension's `$NAME$`, or a stringsdict's `%#@name@`.
    Enclosed,
    /// `{{name}}`, with all that stands between the braces.
    DoubleBraces(&'a str),
    /// i18next's `$t(key)`, with all that stands between the parentheses.
    Nesting(&'a str),
    /// vue-i18n's `@:key`.
    Link {
        /// The message to show.
        key: &'a str,
        /// The `upper` of `@.upper:key`.
        modifier: Option<&'a str>,
    },
    /// `:name`, `$name`, `@name` or `__name__`, which is plain text unless a value has that name.
    Marked(&'a str),
}

/// Reads the placeholder at a position, giving its length.
type Reader = for<'a> fn(&Position<'a>) -> Option<(usize, Kind<'a>)>;

/// The spellings that one library reads, in the order to try them.
#[derive(Clone, Copy)]
pub struct Syntax(&'static [Reader]);

impl Syntax {
    /// printf's, in C, Java, Python, Go, Android and iOS.
    pub const PRINTF: Self = Self(&[percent::doubled, percent::printf]);
    /// Rails's.
    pub const RAILS: Self = Self(&[percent::doubled, percent::rails]);
    /// Symfony's, whose validator writes `{{ name }}`.
    pub const SYMFONY: Self = Self(&[percent::symfony, words::double_braces]);
    /// i18next's.
    pub const I18NEXT: Self = Self(&[words::double_braces, words::nesting]);
    /// vue-i18n's, but for `{name}`, which ICU shares.
    pub const VUE_I18N: Self = Self(&[words::link]);
    /// All of those and a few more, for a text whose library is not known.
    pub const ANY: Self = Self(&[
        percent::doubled,
        words::enclosed,
        percent::rails,
        percent::symfony_unless_printf,
        percent::printf,
        percent::qt,
        words::double_braces,
        words::nesting,
        words::link,
        words::marked,
    ]);

    /// The placeholders in `text`, in order. No reader looks past the start of another placeholder
    /// of its own kind, so this takes linear time.
    pub fn find(self, text: &str) -> impl Iterator<Item = Placeholder<'_>> {
        let (mut offset, mut url_end) = (0, 0);
        std::iter::from_fn(move || {
            loop {
                let is_sign = |byte: &u8| matches!(byte, b'%' | b'{' | b'$' | b'@' | b':' | b'_');
                let start = offset + text.as_bytes()[offset..].iter().position(is_sign)?;
                let (before, rest) = text.split_at(start);
                if start >= url_end && starts_url(before, rest) {
                    url_end = start + rest.find(char::is_whitespace).unwrap_or(rest.len());
                }
                let position = Position { before, rest, is_in_url: start < url_end };
                let found = self.0.iter().find_map(|read| read(&position));
                offset = start + found.map_or(1, |(length, _)| length);
                if let Some((_, kind)) = found {
                    return Some(Placeholder { bytes: start..offset, kind });
                }
            }
        })
    }
}

impl Kind<'_> {
    /// Whether this may be a percentage in the locale `tag`, as `%5` and `%{rate}` are in Turkish.
    pub fn may_be_percentage(&self, tag: &str) -> bool {
        matches!(self, Self::Rails(_, None) | Self::Qt) && writes_percent_first(tag)
    }
}

/// A text, split where a placeholder may start.
struct Position<'a> {
    before: &'a str,
    rest: &'a str,
    is_in_url: bool,
}

impl<'a> Position<'a> {
    /// The placeholder that ends where `after` starts.
    fn up_to(&self, after: &str, kind: Kind<'a>) -> (usize, Kind<'a>) {
        (self.rest.len() - after.len(), kind)
    }
}

fn starts_url(before: &str, rest: &str) -> bool {
    rest.starts_with("://") || rest.starts_with(':') && before.ends_with("mailto")
}

/// The longest start of `text` whose characters all fit, and the rest.
fn split_while(text: &str, fits: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !fits(c)).unwrap_or(text.len()))
}

/// The name that `text` starts with, and the rest.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let (name, after) = split_while(text, |c| c.is_ascii_alphanumeric() || c == '_');
    name.starts_with(|c: char| !c.is_ascii_digit()).then_some((name, after))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str) -> Vec<&str> {
        let found = Syntax::ANY.find(text).filter(|it| it.kind != Kind::Percent);
        found.map(|it| &text[it.bytes]).collect()
    }

    #[test]
    fn each_spelling_is_found_whole() {
        let spellings = "%s %d %@ %i %v %ld %lld %zu %1$s %2$@ %.2f %02d %-5s %,d %#@ %(n)s %(n).1f \
            %{n} %<n>d %<n>.2f %n% %limit% %user.name% %1 %Y {{n}} {{{n}}} $t(book) $t(a.b) @:book \
            @.lower:a.b @:{'book'} @:(book) $LIMIT$ %#@n@ :limit $limit __limit__";
        for spelling in spellings.split(' ') {
            assert_eq!(found(&format!("Only {spelling} left")), [spelling]);
        }
        assert_eq!(found("<%= n %> or %{ n }"), ["%= n %>", "%{ n }"]);
        assert_eq!(found("%s님 %dkm %s%s %d%% E%03d"), ["%s", "%d", "%s", "%s", "%d", "%03d"]);
        assert_eq!(found("%first%%last% https://a.example/%s"), ["%first%", "%last%", "%s"]);
    }

    #[test]
    fn percentages_addresses_and_prices_are_text() {
        for text in [
            "50%discount, {rate}%saved, 100% sure, 5%, 5 % de 10%-20%",
            "%20 indirim, %10dan az, %2,5",
            "contact%20support a%20b a%2Fb %EC%95%88 %E3%81%82",
            "https://a.example/?q=a%20s&r=%d0%bf%5d mailto:a@b.example?subject=%20d",
            "expects %1$, %2$ and so on",
            "a@b.example, 10:30, Note:this, $5, US$, snake__case__name, ${amount}",
        ] {
            assert_eq!(found(text), [""; 0], "{text}");
        }
    }
}
