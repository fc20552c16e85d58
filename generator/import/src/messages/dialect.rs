//! The libraries whose message files can be imported, and which of them a file may be written for.

use std::{fmt, str::FromStr};

use faultbook_model::{
    message::foreign::{self, Kind, Syntax},
    words::listed,
};

use super::convert::braces;

/// How a message file spells its placeholders, plurals and references.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// `{name}` and `{count, plural, ...}`, as in FormatJS and Flutter.
    Icu,
    /// `%s` and `%1$d`.
    Printf,
    /// `{0}` and `{0,choice,...}`.
    Java,
    /// `{{name}}` and `$t(key)`.
    I18next,
    /// `{name}`, `@:key` and `one | many`.
    VueI18n,
    /// `%{name}`.
    Rails,
    /// `%name%` and `one|many`.
    Symfony,
}

use Dialect::{I18next, Icu, Java, Printf, Rails, Symfony, VueI18n};

impl Dialect {
    /// Every dialect.
    pub const ALL: [Self; 7] = [Icu, Printf, Java, I18next, VueI18n, Rails, Symfony];

    /// The name that users write.
    pub fn name(self) -> &'static str {
        match self {
            Icu => "icu",
            Printf => "printf",
            Java => "java",
            I18next => "i18next",
            VueI18n => "vue-i18n",
            Rails => "rails",
            Symfony => "symfony",
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Dialect {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| format!("the dialects are {}", listed(Self::ALL)))
    }
}

/// Some of the dialects.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Dialects(u8);

impl Dialects {
    pub fn of(dialects: &[Dialect]) -> Self {
        Self(dialects.iter().fold(0, |bits, dialect| bits | 1 << *dialect as u8))
    }

    pub fn has(self, dialect: Dialect) -> bool {
        self.shared_with(Self::of(&[dialect])).is_some()
    }

    pub fn iter(self) -> impl Iterator<Item = Dialect> {
        Dialect::ALL.into_iter().filter(move |dialect| self.has(*dialect))
    }

    /// Those in both, if there are any.
    pub fn shared_with(self, other: Self) -> Option<Self> {
        Some(Self(self.0 & other.0)).filter(|shared| shared.0 != 0)
    }

    /// Those that would read the first placeholder of `text`, if it has one. Any placeholder that
    /// they leave unread is found when the text is converted.
    pub fn shown_by(text: &str, tag: &str) -> Option<Self> {
        if braces::has_plural_or_select(text) {
            return Some(Self::of(&[Icu]));
        }
        let signed = Syntax::ANY.find(text).find_map(|found| match found.kind {
            Kind::Rails(..) if found.kind.may_be_percentage(tag) => {
                Some(&[Rails, Icu, VueI18n][..])
            }
            Kind::Rails(..) => Some(&[Rails]),
            Kind::Printf(_) => Some(&[Printf]),
            Kind::Symfony(_) => Some(&[Symfony]),
            Kind::DoubleBraces(_) => Some(&[I18next, Symfony]),
            Kind::Nesting(_) => Some(&[I18next]),
            Kind::Link { .. } => Some(&[VueI18n]),
            Kind::Percent | Kind::Qt | Kind::Enclosed | Kind::Marked(_) => None,
        });
        let piped = || foreign::has_plural_forms(text).then_some(&[VueI18n, Symfony][..]);
        signed.or_else(piped).or_else(|| braces::dialects_of(text)).map(Self::of)
    }
}
