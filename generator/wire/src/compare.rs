//! How a server differs from its catalog, in ways that a reader would forgive.

use crate::{Atom, Declared, Json, Misfit, Piece, Sent, Slot, Template, Wire};

/// One way in which a response is not what the catalog says. It holds none of the response's values.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Difference<'a> {
    /// A slot or a key does not fit.
    Misfit(Misfit<'a>),
    /// The error has this status, and the response another.
    Status(u16),
    /// The body lacks this key of the template.
    Missing(&'a str),
    /// Under this key is another constant, another type, or a list of another length.
    Unlike(&'a str),
}

impl Wire {
    /// The first fault in the status, action, source or context of a failure.
    pub fn difference<'j, J: Json, Name: AsRef<str>>(
        &self,
        sent: &Sent<'j, J>,
        status: u16,
        error: &Declared<'_, Name>,
    ) -> Option<Difference<'j>> {
        let other_status = error.status.filter(|&own| own != status).map(Difference::Status);
        other_status.or_else(|| misfit(&self.failure, sent, error).map(Difference::Misfit))
    }

    /// Like [`difference`](Self::difference), for one of a failure's fields.
    pub fn field_difference<'j, J: Json, Name: AsRef<str>>(
        &self,
        field: &Sent<'j, J>,
        error: &Declared<'_, Name>,
    ) -> Option<Difference<'j>> {
        misfit(self.field.as_ref()?, field, error).map(Difference::Misfit)
    }

    /// The first key or constant of a failure that a generated server would write differently.
    pub fn exact_difference<'a, J: Json, Name: AsRef<str>>(
        &'a self,
        sent: &Sent<'a, J>,
        error: &Declared<'_, Name>,
    ) -> Option<Difference<'a>> {
        let in_field = |field: &Sent<'a, J>| {
            let template = self.field.as_ref()?;
            // Its code is another error's, and may be of another type.
            let extra = template.extra_key(field.body).map(Misfit::ExtraKey);
            template.difference("", field.body, None).or(extra.map(Difference::Misfit))
        };
        (self.failure.difference("", sent.body, Some(&error.code)))
            .or_else(|| self.inexactness(sent, error).map(Difference::Misfit))
            .or_else(|| sent.fields.iter().find_map(in_field))
    }

    /// Like [`exact_difference`](Self::exact_difference), for the body of a success.
    pub fn success_difference<'a>(&'a self, body: &'a impl Json) -> Option<Difference<'a>> {
        let extra = || self.success.extra_key(body).map(Misfit::ExtraKey).map(Difference::Misfit);
        self.success.difference("", body, None).or_else(extra)
    }
}

fn misfit<'j, J: Json, Name: AsRef<str>>(
    template: &Template<'_>,
    sent: &Sent<'j, J>,
    error: &Declared<'_, Name>,
) -> Option<Misfit<'j>> {
    let slots = [(Slot::Action, error.action), (Slot::Source, error.source)];
    let wrong =
        slots.into_iter().find(|&(slot, own)| sent.text(slot) != Some(own) && template.shows(slot));
    if let Some((slot, _)) = wrong {
        return Some(Misfit::Slot(slot));
    }
    error.context.iter().find_map(|key| sent.misfit(key)).filter(|_| template.has(Slot::Context))
}

impl Template<'_> {
    /// Compares `value`, which stands under `key`. `code` is what belongs at `$code`, if it is known.
    fn difference<'a, J: Json>(
        &'a self,
        key: &'a str,
        value: &J,
        code: Option<&Atom<'_>>,
    ) -> Option<Difference<'a>> {
        let is_text = || matches!(value.atom(), Some(Atom::Text(_)));
        let fits = match self {
            Self::Constant(atom) => value.atom().as_ref() == Some(atom),
            Self::Slot(Slot::Data) => true,
            Self::Slot(Slot::Code) => code.is_none_or(|code| value.atom().as_ref() == Some(code)),
            Self::Slot(Slot::Status) => matches!(value.atom(), Some(Atom::Number(_))),
            Self::Slot(Slot::Context) => value.members().is_some(),
            Self::Slot(Slot::Fields) => value.items().is_some_and(|items| !items.is_empty()),
            Self::Slot(_) => is_text(),
            Self::Text(pieces) => match (value.atom(), Piece::framed(pieces)) {
                (Some(Atom::Text(text)), Some((before, slot, after))) => {
                    let inner = text.strip_prefix(before).and_then(|it| it.strip_suffix(after));
                    let own = code.filter(|_| slot == Slot::Code).map(Atom::borrowed);
                    let own = own.and_then(Atom::into_text);
                    inner.is_some_and(|inner| own.is_none_or(|own| own == inner))
                }
                _ => is_text(),
            },
            Self::List(elements) => match value.items() {
                Some(items) if items.len() == elements.len() => {
                    let mut pairs = elements.iter().zip(items);
                    return pairs.find_map(|(element, item)| element.difference(key, item, code));
                }
                _ => false,
            },
            Self::Object(members, _) if value.members().is_some() => {
                return members.iter().find_map(|(key, member)| match value.member(key) {
                    Some(value) => member.difference(key, value, code),
                    None => (!member.may_be_left_out(code)).then_some(Difference::Missing(key)),
                });
            }
            Self::Object(..) => false,
        };
        (!fits).then_some(Difference::Unlike(key))
    }

    fn may_be_left_out(&self, code: Option<&Atom<'_>>) -> bool {
        match self {
            Self::Slot(Slot::Fields) => true,
            Self::Slot(_) | Self::Text(_) => self.has(Slot::Code) && code == Some(&Atom::Null),
            _ => false,
        }
    }
}
