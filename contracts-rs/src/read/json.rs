//! Reads JSON one level at a time, and as JavaScript's `JSON.parse` does.
//!
//! `serde_json::Value` refuses a whole document for a lone surrogate, a number out of range or deep
//! nesting, where a TypeScript client would still find the action and the request id.

use std::{collections::BTreeMap, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{self, Visitor},
};
use serde_json::value::RawValue;

use crate::ContextValue;

/// The members of an object. Of two with one key, the last counts.
pub struct Object<'a>(BTreeMap<Text, &'a RawValue>);

impl<'a> Object<'a> {
    pub fn parse(json: &'a RawValue) -> Option<Self> {
        serde_json::from_str(json.get()).ok().map(Self)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, key: &str) -> Option<&'a RawValue> {
        self.0.get(&Text(key.to_owned())).copied()
    }

    pub fn object(&self, key: &str) -> Option<Self> {
        Self::parse(self.get(key)?)
    }

    pub fn boolean(&self, key: &str) -> Option<bool> {
        self.get(key)?.get().parse().ok()
    }

    pub fn string(&self, key: &str) -> Option<String> {
        let json = self.get(key)?.get();
        serde_json::from_str(json).ok().map(|Text(text)| text)
    }

    pub fn context_value(&self, key: &str) -> Option<ContextValue> {
        match self.get(key)?.get().parse::<f64>() {
            Ok(number) => number.try_into().ok().map(ContextValue::Number),
            Err(_) => self.string(key).map(ContextValue::String),
        }
    }
}

/// A string in which a lone surrogate has become replacement characters.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Text(String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(TextVisitor)
    }
}

struct TextVisitor;

impl Visitor<'_> for TextVisitor {
    type Value = Text;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Text, E> {
        Ok(Text(String::from_utf8_lossy(bytes).into_owned()))
    }
}
