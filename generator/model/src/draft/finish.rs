//! Turns a draft that the rules accept into a [`Catalog`].
//!
//! A part can be absent only after an error, so in an accepted draft no `?` here ever fires.

use super::{Draft, LocaleTexts, Members};
use crate::{
    Boundary, Catalog, ContextKey, ContextKind, Descriptor, ErrorId, ErrorSet, Locale, Operation,
    Surface, Term,
    syntax::{self, List, Table, Text},
};

impl Draft {
    pub fn finish(self, members: Members) -> Option<Catalog> {
        let id_of =
            |code: &Text| self.errors.position(code).map(|position| ErrorId(position as u32));
        let boundary = match (&self.boundary.invalid_request, &self.boundary.unexpected) {
            (Some(invalid), Some(unexpected)) => {
                Some(Boundary { invalid_request: id_of(invalid)?, unexpected: id_of(unexpected)? })
            }
            _ => None,
        };
        let operations = self.operations.into_entries().zip(self.routes).zip(members.operations);
        let operations = operations.map(|(((id, operation), route), errors)| {
            let handles = operation.handles.unwrap_or_default().into_entries();
            Some(Operation {
                route: route?.value,
                surfaces: sorted(operation.surfaces?),
                errors,
                handles: handles
                    .map(|(code, recovery)| Some((id_of(&code)?, recovery)))
                    .collect::<Option<_>>()?,
                span: id.span,
                id: id.value,
            })
        });
        let operations = operations.collect::<Option<_>>()?;
        let errors = self
            .errors
            .into_entries()
            .map(|(code, fields)| descriptor(code, fields, &self.context_keys));
        let sets = self
            .sets
            .names()
            .zip(members.sets)
            .map(|(name, errors)| ErrorSet { name: name.to_owned(), errors });
        Some(Catalog {
            name: self.name?,
            version: self.version?,
            sources: terms(self.sources),
            surfaces: self.surfaces.into_entries().map(surface).collect(),
            actions: terms(self.actions),
            errors: errors.collect::<Option<_>>()?,
            sets: sets.collect(),
            operations,
            boundary,
            locales: self.texts.locales.into_iter().map(locale).collect::<Option<_>>()?,
            default_locale: self.texts.default.unwrap_or_default(),
            retired: self.retired.into_iter().map(|code| code.value).collect(),
            settings: self.settings,
        })
    }
}

fn descriptor(
    code: Text,
    fields: syntax::Descriptor,
    kinds: &Table<ContextKind>,
) -> Option<Descriptor> {
    let context_key = |key: Text| ContextKey { kind: kinds.kind_of(&key), name: key.value };
    Some(Descriptor {
        source: fields.source?.value,
        action: fields.action?.value,
        surfaces: sorted(fields.surfaces?),
        message_key: fields.message_key?.value,
        context: fields.context.unwrap_or_default().into_iter().map(context_key).collect(),
        span: code.span,
        code: code.value,
    })
}

fn surface((name, surface): (Text, super::Surface)) -> Surface {
    Surface {
        name: name.value,
        fallback_message_key: surface.fallback_key().to_owned(),
        description: surface.description,
        shared: surface.shared,
    }
}

fn locale(texts: LocaleTexts) -> Option<Locale> {
    let messages = texts.messages.into_iter().map(|(key, message)| Some((key, message.value?)));
    Some(Locale {
        messages: messages.collect::<Option<_>>()?,
        span: texts.tag.span,
        tag: texts.tag.value,
    })
}

fn terms(table: Table<String>) -> Vec<Term> {
    table.into_entries().map(|(name, description)| Term { name: name.value, description }).collect()
}

fn sorted(names: List) -> Vec<String> {
    let mut names: Vec<_> = names.into_iter().map(|name| name.value).collect();
    names.sort_unstable();
    names
}
