//! Bodies as JSON text.

use std::{borrow::Cow, cell::OnceCell, fmt};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{MapAccess, SeqAccess, Visitor, value::SeqAccessDeserializer},
    ser::{Error, SerializeMap},
};
use serde_json::value::{RawValue, to_raw_value};

use crate::{Atom, Data, Json, MAX_SAFE_INTEGER, Template};

/// Room for the keys of most bodies, so that their list seldom grows.
const USUAL_MEMBERS: usize = 8;

/// JSON that is taken apart only as far as it is read, so that a success's data keeps its very text.
#[derive(Debug)]
pub struct Lazy<'a> {
    /// Its text, which is valid JSON.
    pub text: &'a str,
    parts: OnceCell<Option<Parts<'a>>>,
}

#[derive(Debug)]
enum Parts<'a> {
    Items(Vec<Lazy<'a>>),
    Members(Vec<(Text<'a>, Lazy<'a>)>),
}

/// A string, borrowed unless it has escapes.
#[derive(Debug, Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Lazy<'a> {
    /// The JSON of a response's body, if it is JSON. An empty body is `null`.
    pub fn of_body(body: &'a str) -> Option<Self> {
        let text = body.strip_prefix('\u{feff}').unwrap_or(body);
        let text = if text.is_empty() { "null" } else { text };
        let trimmed = text.trim_matches([' ', '\t', '\n', '\r']);
        if !trimmed.starts_with('{') {
            return serde_json::from_str(text).ok();
        }
        // Nearly every reader looks at the keys, and finding them proves that the text is JSON.
        let members: Parts<'a> = serde_json::from_str(trimmed).ok()?;
        Some(Self { text: trimmed, parts: Some(members).into() })
    }

    /// `text`, which is known to be one JSON value with no space around it.
    pub fn of_valid(text: &'a str) -> Self {
        Self { text, parts: OnceCell::new() }
    }

    /// Its parts, if it starts with `opening`.
    fn parts(&self, opening: char) -> Option<&Parts<'a>> {
        let parse = || self.parts.get_or_init(|| serde_json::from_str(self.text).ok()).as_ref();
        self.text.starts_with(opening).then(parse)?
    }
}

impl Json for Lazy<'_> {
    fn atom(&self) -> Option<Atom<'_>> {
        match self.text.as_bytes().first()? {
            b'[' | b'{' => None,
            b'n' => Some(Atom::Null),
            b't' => Some(Atom::Bool(true)),
            b'f' => Some(Atom::Bool(false)),
            b'"' => serde_json::from_str(self.text).ok().map(|Text(text)| Atom::Text(text)),
            _ => self.text.parse().ok().filter(|it: &f64| it.is_finite()).map(Atom::Number),
        }
    }

    fn items(&self) -> Option<&[Self]> {
        if let Parts::Items(items) = self.parts('[')? { Some(items) } else { None }
    }

    fn members(&self) -> Option<impl Iterator<Item = (&str, &Self)>> {
        let Parts::Members(members) = self.parts('{')? else { return None };
        Some(members.iter().map(|(Text(key), value)| (key.as_ref(), value)))
    }
}

impl<'a> From<&'a RawValue> for Lazy<'a> {
    fn from(raw: &'a RawValue) -> Self {
        Self::of_valid(raw.get())
    }
}

impl Serialize for Lazy<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::from_str::<&RawValue>(self.text)
            .map_err(S::Error::custom)?
            .serialize(serializer)
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Lazy<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(deserializer).map(Self::from)
    }
}

impl<'de> Deserialize<'de> for Parts<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PartsVisitor)
    }
}

struct PartsVisitor;

impl<'de> Visitor<'de> for PartsVisitor {
    type Value = Parts<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Parts<'de>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Parts::Items)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Parts<'de>, A::Error> {
        let mut members = Vec::with_capacity(USUAL_MEMBERS);
        while let Some(member) = map.next_entry()? {
            members.push(member);
        }
        Ok(Parts::Members(members))
    }
}

impl Data<'_, Lazy<'_>> {
    /// The data as a `T`.
    pub fn deserialize<T: for<'de> Deserialize<'de>>(&self) -> serde_json::Result<T> {
        match self {
            Self::Absent => serde_json::from_str("null"),
            Self::Whole(value) => serde_json::from_str(value.text),
            Self::Spread(members) => {
                let mut object = Vec::new();
                serde_json::Serializer::new(&mut object).collect_map(members.iter().copied())?;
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
                    if template.get(name).is_some() {
                        return Err(S::Error::custom(format!(
                            "the data has the wire's own key `{name}`"
                        )));
                    }
                    map.serialize_entry(name, value)?;
                }
                map.end()
            }
        }
    }
}

/// Whole numbers have no `.0`, as in JavaScript.
impl Serialize for Atom<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => serializer.serialize_bool(value),
            Self::Number(value)
                if value.fract() == 0.0 && value.abs() <= MAX_SAFE_INTEGER as f64 =>
            {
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
