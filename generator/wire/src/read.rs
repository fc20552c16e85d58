//! The one judgement of a response: what it says, and why it does not fit.
//!
//! [`Wire::read`] lays the templates over a body. [`Wire::identify`] then says which of the catalog's
//! errors a failure is.

use std::borrow::Cow;

use crate::{Atom, ContextKey, Declared, Json, Piece, Slot, Template, Wire, envelope, status};

/// What a response says.
#[derive(Debug)]
pub enum Reading<'j, J> {
    /// The operation succeeded.
    Success(Data<'j, J>),
    /// The body has a code or, failing that, may be an error that is known by its status alone.
    Failure(Box<Sent<'j, J>>),
    /// The API did not answer: this is a proxy's page, say, or half a body.
    Transport,
}

/// What stands at `$data`.
#[derive(Debug)]
pub enum Data<'j, J> {
    /// Nothing, which counts as null.
    Absent,
    /// One value.
    Whole(&'j J),
    /// The keys that were spread among the template's own.
    Spread(Vec<(&'j str, &'j J)>),
}

/// What a failure's body, or one of its fields, holds.
#[derive(Debug)]
pub struct Sent<'j, J> {
    /// The body itself.
    pub body: &'j J,
    /// The keys of its context, if it has one.
    pub context: Option<Vec<(&'j str, &'j J)>>,
    /// Its errors about single fields.
    pub fields: Vec<Self>,
    /// By slot, as are the values.
    texts: [Option<Cow<'j, str>>; Slot::ALL.len()],
    values: [Option<&'j J>; Slot::ALL.len()],
    data: Data<'j, J>,
}

/// Which of the catalog's errors a failure is.
#[derive(Debug)]
pub enum Identity<'j, 'a, Name> {
    /// This one, with all that it needs.
    Known(Declared<'a, Name>),
    /// This one, but a client cannot take it as such.
    Misshapen(Declared<'a, Name>, Misfit<'j>),
    /// One that the catalog lacks.
    Unknown,
    /// None: the body has no code, and no error is known by its status alone.
    NoCode,
}

/// Why a failure is not as the catalog has it. It names keys, and holds none of their values.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Misfit<'j> {
    /// The body has no context, or another source, action or request id than the error's.
    Slot(Slot),
    /// The context lacks this key.
    MissingKey(String),
    /// This key of the context holds another kind of value.
    WrongKind(&'j str),
    /// The template, or the error's context, has no such key.
    ExtraKey(&'j str),
}

impl Wire {
    /// Reads a body that is JSON. An empty one is read as `null`.
    pub fn read<'j, J: Json>(&self, status: u16, body: &'j J) -> Reading<'j, J> {
        let is_2xx = status::is_success(status);
        let is_empty = status == 204 && body.atom() == Some(Atom::Null);
        if is_empty
            || is_2xx && self.success_marks.iter().all(|marks| marks.has_constants_of(Some(body)))
        {
            return match self.sent(&self.success, body).data {
                Data::Absent if self.is_envelope => Reading::Transport,
                data => Reading::Success(data),
            };
        }
        let sent = self.sent(&self.failure, body);
        let is_failure = if self.is_envelope {
            let needed = [Slot::Code, Slot::Source, Slot::Action, Slot::RequestId];
            is_2xx
                && self.failure.has_constants_of(Some(body))
                && needed.iter().all(|&it| sent.text(it).is_some())
        } else {
            body.atom().is_none()
        };
        if is_failure { Reading::Failure(Box::new(sent)) } else { Reading::Transport }
    }

    /// Which error `sent` is. `alike` are the catalog's errors that have its code, or like it have none.
    pub fn identify<'j, 'a, J: Json, Name: AsRef<str>>(
        &self,
        sent: &Sent<'j, J>,
        status: u16,
        alike: impl ExactSizeIterator<Item = Declared<'a, Name>>,
    ) -> Identity<'j, 'a, Name> {
        let Some(error) =
            Self::choose(alike, sent.code().is_some(), |it| it.status == Some(status))
        else {
            return if sent.code().is_some() { Identity::Unknown } else { Identity::NoCode };
        };
        let misfit = if self.is_envelope {
            self.inexactness(sent, &error)
        } else {
            self.context_misfit(sent, &error)
        };
        match misfit {
            Some(misfit) => Identity::Misshapen(error, misfit),
            None => Identity::Known(error),
        }
    }

    /// The one among `alike` that a reader takes a failure for.
    ///
    /// The status only chooses among several, so a gateway that changes it does no harm.
    pub fn choose<Error>(
        mut alike: impl ExactSizeIterator<Item = Error>,
        has_code: bool,
        has_its_status: impl Fn(&Error) -> bool,
    ) -> Option<Error> {
        let is_sole = alike.len() == 1 && has_code;
        alike.find(|error| is_sole || has_its_status(error))
    }

    /// The first way in which `sent` is not exactly what a generated server writes for `error`.
    pub fn inexactness<'j, J: Json, Name: AsRef<str>>(
        &self,
        sent: &Sent<'j, J>,
        error: &Declared<'_, Name>,
    ) -> Option<Misfit<'j>> {
        let is_wrong = |&slot: &Slot| match slot {
            _ if !self.failure.shows(slot) => false,
            Slot::Context => sent.context.is_none(),
            Slot::RequestId => {
                self.is_envelope && !sent.text(slot).is_some_and(envelope::is_request_id)
            }
            _ => error
                .value(slot)
                .and_then(Atom::into_text)
                .is_some_and(|it| sent.text(slot) != Some(&it)),
        };
        let is_declared = |name: &str| error.context.iter().any(|key| key.name.as_ref() == name);
        let extra_value =
            || sent.context.iter().flatten().map(|(name, _)| *name).find(|name| !is_declared(name));
        (Slot::ALL.iter().copied().find(is_wrong).map(Misfit::Slot))
            .or_else(|| self.context_misfit(sent, error))
            .or_else(|| {
                extra_value().or_else(|| self.failure.extra_key(sent.body)).map(Misfit::ExtraKey)
            })
    }

    fn context_misfit<'j, J: Json, Name: AsRef<str>>(
        &self,
        sent: &Sent<'j, J>,
        error: &Declared<'_, Name>,
    ) -> Option<Misfit<'j>> {
        let mut needed = error.context.iter().filter(|key| !key.is_optional);
        // Without the slot, the values are only in the server's message.
        needed.find_map(|key| sent.misfit(key)).filter(|_| self.failure.has(Slot::Context))
    }

    /// What `body` holds, if it is laid out as `template`: one of this wire's, or a part of one.
    pub fn sent<'j, J: Json>(&self, template: &Template<'_>, body: &'j J) -> Sent<'j, J> {
        let (fields, texts, values) = Default::default();
        let mut sent = Sent { body, context: None, fields, texts, values, data: Data::Absent };
        self.capture(template, body, &mut sent);
        sent
    }

    fn capture<'j, J: Json>(&self, template: &Template<'_>, value: &'j J, sent: &mut Sent<'j, J>) {
        let items = || value.items().unwrap_or_default();
        match template {
            Template::Constant(_) => {}
            Template::Slot(Slot::Data) => sent.data = Data::Whole(value),
            Template::Slot(Slot::Context) => {
                sent.values[Slot::Context as usize] = Some(value);
                sent.context = value.members().map(Iterator::collect);
            }
            Template::Slot(Slot::Fields) => {
                let Some(field) = &self.field else { return };
                let fields = items().iter().map(|item| self.sent(field, item));
                sent.fields = fields.filter(|field| field.text(Slot::Pointer).is_some()).collect();
            }
            Template::Slot(slot) => {
                let atom =
                    value.atom().filter(|it| !self.is_envelope || matches!(it, Atom::Text(_)));
                // A slot by itself is surer than the same slot inside text.
                if let Some(text) = atom.and_then(Atom::into_text) {
                    sent.texts[*slot as usize] = Some(text);
                }
                sent.values[*slot as usize] = Some(value);
            }
            Template::Text(pieces) => {
                let Some((slot, text)) = inside(pieces, value) else { return };
                sent.texts[slot as usize].get_or_insert(text);
                sent.values[slot as usize].get_or_insert(value);
            }
            Template::List(elements) => {
                for element in elements {
                    let mut fitting =
                        items().iter().filter(|item| element.has_constants_of(Some(*item)));
                    let has_code = |item: &&J| self.sent(element, *item).code().is_some();
                    if let Some(item) = fitting.clone().find(has_code).or_else(|| fitting.next()) {
                        self.capture(element, item, sent);
                    }
                }
            }
            Template::Object(members, spread) => {
                for (key, member) in members {
                    if let Some(value) = value.member(key) {
                        self.capture(member, value, sent);
                    }
                }
                let Some((slot, all)) = spread.zip(value.members()) else { return };
                let others = all.filter(|(name, _)| template.get(name).is_none()).collect();
                if slot == Slot::Data {
                    sent.data = Data::Spread(others)
                } else {
                    sent.context = Some(others)
                }
            }
        }
    }
}

/// The slot of a text that has one, with what stands there in `value`.
fn inside<'j>(pieces: &[Piece<'_>], value: &'j impl Json) -> Option<(Slot, Cow<'j, str>)> {
    let (before, slot, after) = Piece::framed(pieces)?;
    let text = value.atom()?.into_text()?;
    Some((slot, text.strip_prefix(before)?.strip_suffix(after)?.to_owned().into()))
}

impl<'j, J: Json> Sent<'j, J> {
    /// What stands at a scalar slot, as text.
    pub fn text(&self, slot: Slot) -> Option<&str> {
        self.texts[slot as usize].as_deref()
    }

    /// The value in the place of a scalar slot or of an unspread `$context`, whatever its type.
    pub fn at(&self, slot: Slot) -> Option<&'j J> {
        self.values[slot as usize]
    }

    /// Its code, as text.
    pub fn code(&self) -> Option<&str> {
        self.text(Slot::Code).filter(|code| !code.is_empty())
    }

    /// The context's key called `name`, and its value.
    pub fn value(&self, name: &str) -> Option<(&'j str, &'j J)> {
        self.context.as_ref()?.iter().rfind(|(key, _)| *key == name).copied()
    }

    /// What is wrong with its value for `key`. An optional one may be absent or null.
    pub fn misfit(&self, key: &ContextKey<impl AsRef<str>>) -> Option<Misfit<'j>> {
        match self.value(key.name.as_ref()) {
            Some((_, value)) if key.is_optional && value.atom() == Some(Atom::Null) => None,
            Some((name, value)) => (!key.kind.admits(value)).then_some(Misfit::WrongKind(name)),
            None => (!key.is_optional).then(|| Misfit::MissingKey(key.name.as_ref().to_owned())),
        }
    }
}

impl Template<'_> {
    /// Whether `value` has each of the constants that stand outside lists. An absent key counts as null.
    pub fn has_constants_of<J: Json>(&self, value: Option<&J>) -> bool {
        match self {
            Self::Constant(atom) => {
                value.map_or(Some(Atom::Null), J::atom).is_some_and(|it| it == *atom)
            }
            Self::Object(members, _) => members
                .iter()
                .all(|(key, it)| it.has_constants_of(value.and_then(|value| value.member(key)))),
            _ => true,
        }
    }

    /// A key of `value` that the template lacks.
    pub(crate) fn extra_key<'j, J: Json>(&self, value: &'j J) -> Option<&'j str> {
        match self {
            Self::Object(_, spread) => {
                value.members()?.find_map(|(name, value)| match self.get(name) {
                    Some(member) => member.extra_key(value),
                    None => spread.is_none().then_some(name),
                })
            }
            Self::List(elements) => {
                elements.iter().zip(value.items()?).find_map(|(it, item)| it.extra_key(item))
            }
            _ => None,
        }
    }
}
