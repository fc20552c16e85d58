//! Fills a template in.

use crate::{Atom, ContextKey, ContextKind, Declared, Piece, Slot, Template, envelope, status};

/// One error as it is sent once. Nothing here can hold private detail.
#[derive(Debug, Clone)]
pub struct Occurrence<'a, Name> {
    /// What the catalog says about it.
    pub error: Declared<'a, Name>,
    /// An object of its public values.
    pub context: Template<'a>,
    /// Its text, with those values in it.
    pub message: &'a str,
}

impl<'a, Name: AsRef<str>> Occurrence<'a, Name> {
    /// `error` with made-up values, for a document's example.
    pub fn sample(error: Declared<'a, Name>, message: &'a str) -> Self {
        let value = |key: &'a ContextKey<Name>| match key.kind {
            ContextKind::Number => Template::Constant(Atom::Number(3.0)),
            ContextKind::Boolean => Template::Constant(Atom::Bool(true)),
            ContextKind::Strings => Template::List(vec![Template::text("text")]),
            ContextKind::String | ContextKind::Either => Template::text("text"),
        };
        let context =
            Template::object(error.context.iter().map(|key| (key.name.as_ref(), value(key))));
        Self { error, context, message }
    }

    /// The value of `slot`, if it is one that the error gives. The others are the request's.
    pub fn value(&self, slot: Slot) -> Option<Template<'a>> {
        match slot {
            Slot::Context => Some(self.context.clone()),
            Slot::Message => Some(Template::text(self.message)),
            _ => self.error.value(slot).map(Template::Constant),
        }
    }

    /// Like [`value`](Self::value), with made-up values for the request's slots.
    pub fn value_or_sample(&self, slot: Slot) -> Option<Template<'a>> {
        slot.sample().or_else(|| self.value(slot))
    }
}

impl Slot {
    /// A made-up value, if this is a slot that the request fills.
    pub fn sample(self) -> Option<Template<'static>> {
        Some(Template::text(match self {
            Self::RequestId => envelope::SAMPLE_REQUEST_ID,
            Self::Path | Self::Pointer => "/",
            Self::Timestamp => "2000-01-01T00:00:00.000Z",
            _ => return None,
        }))
    }
}

impl<'a, Name> Declared<'a, Name> {
    /// The value of `slot`, if it is the same each time that this error is sent.
    pub fn value(&self, slot: Slot) -> Option<Atom<'a>> {
        Some(match slot {
            Slot::Code if self.code != Atom::Null => self.code.clone(),
            Slot::Source => Atom::Text(self.source.into()),
            Slot::Action => Atom::Text(self.action.into()),
            Slot::Title => Atom::Text(title(self.name).into()),
            Slot::Status => Atom::Number(self.status?.into()),
            Slot::Reason => Atom::Text(status::reason(self.status?).into()),
            _ => return None,
        })
    }

    /// Like [`value`](Self::value), but not of a 2xx status, which a raw response replaces.
    pub fn fixed_value(&self, slot: Slot) -> Option<Atom<'a>> {
        let varies = matches!(slot, Slot::Status | Slot::Reason)
            && self.status.is_some_and(status::is_success);
        self.value(slot).filter(|_| !varies)
    }
}

/// `Order out of stock` for `ORDER_OUT_OF_STOCK`.
fn title(name: &str) -> String {
    let (first, rest) = name.split_at_checked(1).unwrap_or_default();
    first.to_owned() + &rest.to_lowercase().replace('_', " ")
}

impl Template<'_> {
    /// The body with each slot's value in its place. What stands on a slot without a value is left out.
    ///
    /// `$data` stays, since it can be any of a server's own types.
    pub fn fill<'a>(
        &'a self,
        value_of: &impl Fn(Slot) -> Option<Template<'a>>,
    ) -> Option<Template<'a>> {
        Some(match self {
            Self::Constant(atom) => Template::Constant(atom.borrowed()),
            Self::Slot(Slot::Data) => Template::Slot(Slot::Data),
            Self::Slot(slot) => value_of(*slot)?,
            Self::Text(pieces) => {
                let text = |piece: &'a Piece<'_>| match piece {
                    Piece::Literal(text) => Some(text.as_ref().into()),
                    Piece::Slot(slot) => match value_of(*slot)? {
                        Template::Constant(atom) => atom.into_text(),
                        _ => None,
                    },
                };
                Template::text(pieces.iter().map(text).collect::<Option<String>>()?)
            }
            Self::List(items) => {
                Template::List(items.iter().filter_map(|item| item.fill(value_of)).collect())
            }
            Self::Object(members, spread) => {
                let mut filled = Vec::with_capacity(members.len());
                filled.extend(
                    members
                        .iter()
                        .filter_map(|(key, it)| Some((key.as_ref().into(), it.fill(value_of)?))),
                );
                if let Some(Template::Object(more, _)) = spread.and_then(value_of) {
                    filled.extend(more);
                }
                Template::Object(filled, spread.filter(|slot| *slot == Slot::Data))
            }
        })
    }
}
