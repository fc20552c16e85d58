//! Bodies as JSON text.

use std::{borrow::Cow, cell::OnceCell, fmt};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{MapAccess, Visitor},
    ser::{Error, SerializeMap},
};
use serde_json::value::{RawValue, to_raw_value};

use crate::{Atom, Data, Json, Template};

/// JSON that is taken apart only as far as it is read, so that a success's data keeps its very text.
#[derive(Debug)]
pub struct Lazy<'a> {
    /// Its text.
    pub raw: &'a RawValue,
    items: OnceCell<Option<Vec<Self>>>,
    members: OnceCell<Option<Members<'a>>>,
}

#[derive(Debug)]
struct Members<'a>(Vec<(Text<'a>, Lazy<'a>)>);

/// A string, borrowed unless it has escapes.
#[derive(Debug, Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Lazy<'a> {
    /// The JSON of a response's body, if it is JSON. An empty body is `null`.
    pub fn of_body(body: &'a str) -> Option<Self> {
        let text = body.strip_prefix('\u{feff}').unwrap_or(body);
        serde_json::from_str(if text.is_empty() { "null" } else { text }).ok()
    }

    fn parse<T: Deserialize<'a>>(&self, opening: char) -> Option<T> {
        let text = Some(self.raw.get()).filter(|text| text.starts_with(opening))?;
        serde_json::from_str(text).ok()
    }
}

impl Json for Lazy<'_> {
    fn atom(&self) -> Option<Atom<'_>> {
        match self.raw.get() {
            "null" => Some(Atom::Null),
            "true" => Some(Atom::Bool(true)),
            "false" => Some(Atom::Bool(false)),
            other => match self.parse('"') {
                Some(Text(text)) => Some(Atom::Text(text)),
                None => other.parse().ok().filter(|it: &f64| it.is_finite()).map(Atom::Number),
            },
        }
    }

    fn items(&self) -> Option<&[Self]> {
        self.items.get_or_init(|| self.parse('[')).as_deref()
    }

    fn members(&self) -> Option<impl Iterator<Item = (&str, &Self)>> {
        let Members(members) = self.members.get_or_init(|| self.parse('{')).as_ref()?;
        Some(members.iter().map(|(Text(key), value)| (key.as_ref(), value)))
    }
}

impl<'a> From<&'a RawValue> for Lazy<'a> {
    fn from(raw: &'a RawValue) -> Self {
        Self { raw, items: OnceCell::new(), members: OnceCell::new() }
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Lazy<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(deserializer).map(Self::from)
    }
}

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

impl Data<'_, Lazy<'_>> {
    /// The data as a `T`.
    pub fn deserialize<T: for<'de> Deserialize<'de>>(&self) -> serde_json::Result<T> {
        match self {
            Self::Absent => serde_json::from_str("null"),
            Self::Whole(value) => serde_json::from_str(value.raw.get()),
            Self::Spread(members) => {
                let mut object = Vec::new();
                let entries = members.iter().map(|(key, value)| (key, value.raw));
                serde_json::Serializer::new(&mut object).collect_map(entries)?;
                // Spreading `()` adds no key, so no key must read back as `()`.
                serde_json::from_slice(&object).or_else(|error| match members[..] {
                    [] => Self::Absent.deserialize().map_err(|_| error),
                    _ => Err(error),
                })
            }
        }
    }
}

/// A template that is filled in but for `$data`, and that data.
#[derive(Debug)]
pub struct Body<'a, T>(pub &'a Template<'a>, pub &'a T);

impl<T: Serialize> Serialize for Body<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(template, data) = self;
        match template {
            Template::Constant(atom) => atom.serialize(serializer),
            Template::Slot(_) | Template::Text(_) => data.serialize(serializer),
            Template::List(items) => {
                serializer.collect_seq(items.iter().map(|item| Body(item, data)))
            }
            Template::Object(members, None) => {
                serializer.collect_map(members.iter().map(|(key, value)| (key, Body(value, data))))
            }
            Template::Object(members, Some(_)) => {
                let mut map = serializer.serialize_map(None)?;
                for (key, value) in members {
                    map.serialize_entry(key, &Body(value, data))?;
                }
                let raw = to_raw_value(data).map_err(S::Error::custom)?;
                let spread = Lazy::from(&*raw);
                if spread.members().is_none() && raw.get() != "null" {
                    return Err(S::Error::custom(
                        "the wire spreads the data, which is not an object",
                    ));
                }
                for (name, value) in spread.members().into_iter().flatten() {
                    if members.iter().any(|(key, _)| key == name) {
                        return Err(S::Error::custom(format!(
                            "the data has the wire's own key `{name}`"
                        )));
                    }
                    map.serialize_entry(name, value.raw)?;
                }
                map.end()
            }
        }
    }
}

/// Whole numbers have no `.0`, as in JavaScript.
impl Serialize for Atom<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;
        match *self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => serializer.serialize_bool(value),
            Self::Number(value) if value.fract() == 0.0 && value.abs() <= MAX_SAFE_INTEGER => {
                serializer.serialize_i64(value as i64)
            }
            Self::Number(value) => serializer.serialize_f64(value),
            Self::Text(ref text) => serializer.serialize_str(text),
        }
    }
}

impl Json for serde_json::Value {
    fn atom(&self) -> Option<Atom<'_>> {
        match self {
            Self::Null => Some(Atom::Null),
            Self::Bool(value) => Some(Atom::Bool(*value)),
            Self::Number(number) => number.as_f64().map(Atom::Number),
            Self::String(text) => Some(Atom::Text(text.into())),
            Self::Array(_) | Self::Object(_) => None,
        }
    }

    fn items(&self) -> Option<&[Self]> {
        self.as_array().map(Vec::as_slice)
    }

    fn members(&self) -> Option<impl Iterator<Item = (&str, &Self)>> {
        Some(self.as_object()?.iter().map(|(key, value)| (key.as_str(), value)))
    }
}
