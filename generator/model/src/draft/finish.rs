//! Turns a draft that the rules accept into a [`Catalog`].
//!
//! A part can be absent only after an error, so in an accepted draft no `?` here ever fires.

use std::sync::Arc;

use foldhash::HashMap;

use super::{Draft, LocaleTexts, Members};
use crate::{
    Boundary, Catalog, ContextKey, Descriptor, ErrorId, ErrorSet, Locale, Operation, Reach,
    Surface, Term,
    syntax::{List, Text, WrittenSurface},
};

impl Draft {
    pub fn finish(self, members: Members) -> Option<Catalog> {
        let id_of =
            |code: &Text| self.errors.position(code).map(|position| ErrorId(position as u32));
        // Thousands of errors share a handful of lists.
        let mut reaches = HashMap::default();
        let mut reach = |surfaces: List| {
            let mut listed: Vec<_> = surfaces.iter().map(Text::to_string).collect();
            listed.sort_unstable();
            Arc::clone(reaches.entry(listed).or_insert_with_key(|listed| {
                let clients = self.surfaces.reached_by(&surfaces).map(str::to_owned).collect();
                Arc::new(Reach { listed: listed.clone(), clients })
            }))
        };

        let boundary = match (&self.boundary.invalid_request, &self.boundary.unexpected) {
            (Some(invalid), Some(unexpected)) => {
                Some(Boundary { invalid_request: id_of(invalid)?, unexpected: id_of(unexpected)? })
            }
            _ => None,
        };
        let operations = self.operations.into_entries().zip(members.operations);
        let operations = operations.map(|((id, operation), errors)| {
            let handles = operation.handles.unwrap_or_default().into_entries();
            let handles = handles.map(|(code, recovery)| Some((id_of(&code)?, recovery)));
            Some(Operation {
                route: operation.route?.value,
                surfaces: reach(operation.surfaces?),
                errors,
                handles: handles.collect::<Option<_>>()?,
                span: id.span,
                id: id.value,
            })
        });
        let operations = operations.collect::<Option<_>>()?;
        let wire = self.wire?;
        let key = |(key, is_optional): (Text, bool)| ContextKey {
            kind: self.context_keys.kind_of(&key),
            name: key.value,
            is_optional,
        };
        let errors = self.errors.into_entries().zip(0..).map(|((code, fields), position)| {
            let status = wire.status_of(&fields);
            let context = fields.context.unwrap_or_default();
            Some(Descriptor {
                id: ErrorId(position),
                wire_code: fields.wire_code.map(|it| it.value.0),
                status,
                source: fields.source?.value,
                action: fields.action?.value,
                surfaces: reach(fields.surfaces?),
                message_key: fields.message_key?.value,
                context: context.names.into_iter().zip(context.are_optional).map(key).collect(),
                span: code.span,
                code: code.value,
            })
        });
        let sets = self.sets.names().zip(members.sets);
        let required = self.actions.iter().filter(|(name, action)| action.is_required(name));
        Some(Catalog {
            name: self.name?,
            version: self.version?,
            errors: errors.collect::<Option<_>>()?,
            wire: wire.wire,
            sources: self.sources.into_entries().map(term).collect(),
            surfaces: self.surfaces.into_entries().map(surface).collect(),
            required_actions: required.map(|(name, _)| name.to_string()).collect(),
            actions: self
                .actions
                .map(|it| it.description.unwrap_or_default())
                .into_entries()
                .map(term)
                .collect(),
            sets: sets.map(|(name, errors)| ErrorSet { name: name.to_owned(), errors }).collect(),
            operations,
            boundary,
            locales: self.texts.locales.into_iter().map(locale).collect::<Option<_>>()?,
            default_locale: self.texts.default.unwrap_or_default(),
            retired: self.retired.into_iter().map(|code| code.value).collect(),
            settings: self.settings,
        })
    }
}

fn surface((name, surface): (Text, WrittenSurface)) -> Surface {
    Surface {
        shared: surface.is_shared(&name),
        name: name.value,
        fallback_message_key: surface.fallback_key().to_owned(),
        description: surface.description.unwrap_or_default(),
    }
}

fn locale(texts: LocaleTexts) -> Option<Locale> {
    let messages = texts.messages.into_iter().map(|(key, message)| Some((key, message.value?)));
    Some(Locale {
        messages: messages.collect::<Option<_>>()?,
        positions: texts.positions,
        tag: texts.tag.value,
        path: texts.path,
        elsewhere: texts.elsewhere,
    })
}

fn term((name, description): (Text, String)) -> Term {
    Term { name: name.value, description }
}
