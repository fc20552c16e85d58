//! An error's public values, with their types erased.

use faultbook_wire::{Atom, Json, Template};
use serde::Serialize;

use crate::{ContextValue, Number};

/// A field of an error's struct, whatever its type.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    /// An optional value that is left out.
    Absent,
    /// A string or a number.
    Scalar(ContextValue),
    /// `true` or `false`.
    Boolean(bool),
    /// A list of strings.
    Strings(Vec<String>),
}

impl Value {
    pub(crate) fn as_json(&self) -> Option<Template<'_>> {
        Some(match self {
            Self::Absent => return None,
            Self::Scalar(ContextValue::String(text)) => Template::text(text),
            Self::Scalar(ContextValue::Number(number)) => {
                Template::Constant(Atom::Number(number.as_f64()))
            }
            Self::Boolean(value) => Template::Constant(Atom::Bool(*value)),
            Self::Strings(texts) => Template::List(texts.iter().map(Template::text).collect()),
        })
    }

    /// `json` as a value, if it can be one.
    pub(crate) fn of_json(json: &impl Json) -> Option<Self> {
        let text = |item: &_| {
            if let Some(Atom::Text(text)) = Json::atom(item) {
                Some(text.into_owned())
            } else {
                None
            }
        };
        Some(match json.atom() {
            Some(Atom::Null) => Self::Absent,
            Some(Atom::Bool(value)) => value.into(),
            Some(Atom::Number(value)) => Number::try_from(value).ok()?.into(),
            Some(Atom::Text(text)) => text.into_owned().into(),
            None => Self::Strings(json.items()?.iter().map(text).collect::<Option<_>>()?),
        })
    }
}

macro_rules! field_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
field_from!(String => Scalar, Number => Scalar, ContextValue => Scalar, bool => Boolean, Vec<String> => Strings);

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Absent, Into::into)
    }
}
