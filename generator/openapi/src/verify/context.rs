//! Checks a schema of `error_context` against a code's context keys.

use std::rc::Rc;

use faultbook_model::{
    ContextKey, ContextKind, Descriptor, Span,
    wire::envelope,
    yaml::{Entry, Node},
};
use foldhash::HashSet;

use super::{Verifier, findings::Mismatch, schemas::closest};
use crate::schema::Question;

/// One alternative of an `error_context`.
struct Shape<'a, 's> {
    parts: &'s [&'a Node],
    /// The `error_context` key.
    span: Span,
    /// Whether it was written for one code, and not shared among several.
    is_specific: bool,
}

impl<'a> Verifier<'a, '_> {
    /// What is wrong with the context that `parts`, which all describe `error`, give it together.
    pub fn context_mismatches(
        &mut self,
        error: &'a Descriptor,
        parts: &[&'a Node],
    ) -> Vec<Mismatch<'a>> {
        let mut mismatches = Vec::new();
        let (mut shapes, mut span) = (None, None);
        for part in parts {
            let Some(context) = self.schemas.property(part, envelope::CONTEXT) else { continue };
            let is_specific = self.is_about_one_code(part);
            let own = self.schemas.ask(&context.value, Question::Keys);
            mismatches.extend(self.not_an_object(context));
            if let Some(own) = &own {
                let known = self.keys_of_codes_in(part);
                mismatches.extend(closest(
                    own.open.iter().map(|parts| self.extra_keys(error, parts, &known)),
                ));
            }
            shapes = self.schemas.both(part, shapes, own);
            span = span
                .filter(|(_, was_specific)| *was_specific)
                .or(Some((context.key.span, is_specific)));
        }
        if let (Some(shapes), Some((span, is_specific))) = (shapes, span) {
            mismatches.extend(closest(
                shapes
                    .open
                    .iter()
                    .map(|parts| self.shape_mismatches(error, &Shape { parts, span, is_specific })),
            ));
        }
        mismatches
    }

    fn not_an_object(&mut self, context: &'a Entry) -> Option<Mismatch<'a>> {
        let types = self.schemas.ask(&context.value, Question::Types)?;
        let (found, span) = types.sites().next().filter(|_| !types.allows("object"))?;
        let message = format!("`{}` is an object, not of type `{found}`", envelope::CONTEXT);
        Some(Mismatch::new(envelope::CONTEXT, span, message, "write `type: object`".into()))
    }

    /// The context keys of the codes that `part` by itself allows: those that its context may name.
    fn keys_of_codes_in(&mut self, part: &'a Node) -> Rc<HashSet<&'a str>> {
        let catalog = self.catalog;
        let codes =
            self.schemas.ask_property(part, envelope::CODE, Question::Values(envelope::CODE));
        let codes = codes.filter(|codes| codes.is_closed());
        let known =
            self.context_keys.entry(codes.as_ref().map(|_| part.span)).or_insert_with(|| {
                let errors: Vec<_> = match codes {
                    Some(codes) => {
                        codes.sites().filter_map(|(code, _)| catalog.descriptor(code)).collect()
                    }
                    None => catalog.errors.iter().collect(),
                };
                Rc::new(
                    errors
                        .into_iter()
                        .flat_map(|error| &error.context)
                        .map(|key| key.name.as_str())
                        .collect(),
                )
            });
        Rc::clone(known)
    }

    fn extra_keys(
        &self,
        error: &Descriptor,
        parts: &[&'a Node],
        known: &HashSet<&str>,
    ) -> Vec<Mismatch<'a>> {
        let keys =
            parts.iter().flat_map(|part| self.schemas.properties(part)).map(|entry| &entry.key);
        keys.filter(|key| !known.contains(key.as_str()))
            .map(|key| Mismatch::extra_key(error, key, key.span))
            .collect()
    }

    fn shape_mismatches(
        &mut self,
        error: &'a Descriptor,
        shape: &Shape<'a, '_>,
    ) -> Vec<Mismatch<'a>> {
        let each_part = || shape.parts.iter().copied();
        let required: Vec<_> = each_part()
            .flat_map(|part| part.items_at("required"))
            .filter_map(|key| Some((key.as_str()?, key.span)))
            .collect();
        let others = || each_part().filter_map(|part| part.get("additionalProperties"));
        let is_closed = others().any(|others| others.as_bool() == Some(false));
        let names_keys = each_part().any(|part| !self.schemas.properties(part).is_empty());
        let names_every_key = is_closed || names_keys && others().next().is_none();

        let mut mismatches = Vec::new();
        for &(name, span) in required.iter().filter(|(name, _)| !has_key(error, name)) {
            let described = each_part().find_map(|part| self.schemas.property(part, name));
            mismatches.push(Mismatch::extra_key(
                error,
                name,
                described.map_or(span, |entry| entry.key.span),
            ));
        }
        for key in &error.context {
            let described: Vec<_> =
                each_part().filter_map(|part| self.schemas.property(part, &key.name)).collect();
            let is_required = required.iter().any(|(name, _)| *name == key.name);
            mismatches
                .extend(described.iter().find_map(|entry| self.type_mismatch(error, key, entry)));
            match described.first() {
                None if names_every_key => {
                    mismatches.push(Mismatch::missing_key(error, key, shape.span))
                }
                Some(entry) if is_closed && shape.is_specific && !is_required => {
                    let message = format!(
                        "`{}` is optional here, but `{}` always has it",
                        key.name, error.code
                    );
                    mismatches.push(Mismatch::new(
                        &key.name,
                        entry.key.span,
                        message,
                        "list it under `required`".into(),
                    ));
                }
                _ => {}
            }
        }
        mismatches
    }

    fn type_mismatch(
        &mut self,
        error: &Descriptor,
        key: &'a ContextKey,
        property: &'a Entry,
    ) -> Option<Mismatch<'a>> {
        let types = self.schemas.ask(&property.value, Question::Types)?;
        let fitting: &[&str] = match key.kind {
            ContextKind::String => &["string"],
            ContextKind::Number => &["number", "integer"],
            ContextKind::Boolean => &["boolean"],
            ContextKind::Strings => &["array"],
            ContextKind::Either => &["string", "number", "integer"],
        };
        let span = types.only().map_or(property.key.span, |(_, span)| span);
        (!fitting.iter().any(|name| types.allows(name)))
            .then(|| Mismatch::wrong_type(error, key, span))
    }
}

pub fn has_key(error: &Descriptor, name: &str) -> bool {
    error.context.iter().any(|key| key.name == name)
}
