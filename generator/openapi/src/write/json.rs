//! A JSON value that borrows its text and can put off building its parts.
//!
//! The bulk of a document is built one schema at a time while it is written, so a large catalog
//! never stands in memory a second time.

use std::borrow::Cow;

use faultbook_model::wire::{Atom, Template};
use serde::{Serialize, Serializer};

pub enum Json<'a> {
    Null,
    Bool(bool),
    Integer(i128),
    Float(f64),
    Text(Cow<'a, str>),
    List(Vec<Json<'a>>),
    Object(Object<'a>),
    Later(Box<dyn Fn() -> Json<'a> + 'a>),
}

/// Entries in the order in which they are written.
#[derive(Default)]
pub struct Object<'a>(pub Vec<(Cow<'a, str>, Json<'a>)>);

/// An [`Object`] of `key => value` pairs, each value anything that converts to [`Json`].
macro_rules! object {
    ($($key:expr => $value:expr),* $(,)?) => {
        $crate::write::json::Object(vec![$(($key.into(), $value.into())),*])
    };
}
pub(super) use object;

impl<'a> Json<'a> {
    pub fn later<T: Into<Self>>(build: impl Fn() -> T + 'a) -> Self {
        Self::Later(Box::new(move || build().into()))
    }

    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// A template that is filled in but for its `data`.
    pub fn filled(template: Template<'a>, data: &dyn Fn() -> Self) -> Self {
        match template {
            Template::Constant(atom) => atom.into(),
            Template::Slot(_) | Template::Text(_) => data(),
            Template::List(items) => Self::list(items.into_iter().map(|it| Self::filled(it, data))),
            Template::Object(members, spread) => {
                let members = members.into_iter().map(|(key, it)| (key, Self::filled(it, data)));
                let mut object = Object::from_iter(members);
                if let Some(Self::Object(more)) = spread.map(|_| data()) {
                    more.0.into_iter().for_each(|(key, value)| object.set(key, value));
                }
                object.into()
            }
        }
    }

    /// Replaces each key and each text for which `edit` has another.
    pub fn edit_texts(&mut self, edit: &dyn Fn(&str) -> Option<String>) {
        let apply = |text: &mut Cow<'a, str>| {
            if let Some(edited) = edit(text) {
                *text = edited.into();
            }
        };
        match self {
            Self::Text(text) => apply(text),
            Self::List(items) => items.iter_mut().for_each(|item| item.edit_texts(edit)),
            Self::Object(Object(entries)) => {
                for (key, value) in entries {
                    apply(key);
                    value.edit_texts(edit);
                }
            }
            _ => {}
        }
    }
}

impl<'a> Object<'a> {
    /// Replaces the value under `key` where it stands, or adds it at the end.
    pub fn set(&mut self, key: impl Into<Cow<'a, str>>, value: impl Into<Json<'a>>) {
        let key = key.into();
        match self.0.iter_mut().find(|(existing, _)| *existing == key) {
            Some((_, existing)) => *existing = value.into(),
            None => self.0.push((key, value.into())),
        }
    }

    pub fn with(mut self, key: &'a str, value: impl Into<Json<'a>>) -> Self {
        self.set(key, value);
        self
    }
}

impl<'a, K: Into<Cow<'a, str>>, V: Into<Json<'a>>> FromIterator<(K, V)> for Object<'a> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self(entries.into_iter().map(|(key, value)| (key.into(), value.into())).collect())
    }
}

impl<'a> From<Atom<'a>> for Json<'a> {
    fn from(atom: Atom<'a>) -> Self {
        match atom {
            Atom::Null => Self::Null,
            Atom::Bool(value) => Self::Bool(value),
            Atom::Number(whole) if whole.fract() == 0.0 => Self::Integer(whole as i128),
            Atom::Number(value) => Self::Float(value),
            Atom::Text(text) => Self::Text(text),
        }
    }
}

impl From<bool> for Json<'_> {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl<'a> From<&'a str> for Json<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Json<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl<'a> From<Object<'a>> for Json<'a> {
    fn from(object: Object<'a>) -> Self {
        Self::Object(object)
    }
}

impl<'a, T: Into<Self>, const N: usize> From<[T; N]> for Json<'a> {
    fn from(items: [T; N]) -> Self {
        Self::list(items)
    }
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => serializer.serialize_bool(*value),
            Self::Integer(value) => serializer.serialize_i128(*value),
            Self::Float(value) => serializer.serialize_f64(*value),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) => serializer.collect_seq(items),
            Self::Object(Object(entries)) => {
                serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
            }
            Self::Later(build) => build().serialize(serializer),
        }
    }
}
