//! Strings that all three databases store and compare alike. Any other fails to parse, so it is
//! an invalid request everywhere instead of a database error on one of them.

use std::{fmt, ops::Deref, str::FromStr};

use icu_properties::{CodePointSetData, props::DefaultIgnorableCodePoint};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

/// An identifier: 1 to 128 characters, with no white space or control character.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(try_from = "String")]
#[sqlx(transparent)]
pub struct Id(String);

impl Id {
    /// A UUID that sorts by time, which keeps inserts at one end of an index.
    pub fn generate() -> Self {
        Self(Uuid::now_v7().to_string())
    }
}

impl TryFrom<String> for Id {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let fits = (1..=128).contains(&text.chars().count());
        let is_plain = !text.contains(|c: char| c.is_whitespace() || c.is_control());
        (fits && is_plain).then_some(Self(text)).ok_or("an id is 1 to 128 visible characters")
    }
}

impl FromStr for Id {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.to_owned().try_into()
    }
}

impl Deref for Id {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Free text without U+0000.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(try_from = "String")]
#[sqlx(transparent)]
pub struct Text(String);

impl Text {
    /// Whether it would show as nothing, as spaces, U+200B and the Hangul filler do.
    pub fn is_blank(&self) -> bool {
        const BLANK_BRAILLE: char = '\u{2800}';
        let unseen = CodePointSetData::new::<DefaultIgnorableCodePoint>();
        self.chars().all(|c| {
            c.is_whitespace() || c.is_control() || unseen.contains(c) || c == BLANK_BRAILLE
        })
    }
}

impl TryFrom<String> for Text {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        (!text.contains('\0')).then_some(Self(text)).ok_or("text cannot hold U+0000")
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}
