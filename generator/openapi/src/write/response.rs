//! Adds an operation's failures to the responses that the base gives it.

use faultbook_model::{Catalog, Operation, wire::envelope, yaml::Node};

use super::{
    base::{Base, is_placeholder},
    json::{Json, Object, object},
    paths::{self, JSON_MEDIA_TYPE},
    prose, schemas,
};
use crate::{
    document::{Endpoint, is_json},
    schema::{Question, Schemas},
};

pub struct Responses<'a> {
    pub catalog: &'a Catalog,
    pub base: &'a Base<'a>,
    pub schemas: Schemas<'a>,
}

/// What a schema of the base says about `ok`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Envelope {
    Success,
    Failure,
    Either,
}

impl<'a> Responses<'a> {
    /// The endpoint's `responses`, of which only `200` differs from the base.
    pub fn merge(&mut self, endpoint: &Endpoint<'a>, operation: &'a Operation) -> Object<'a> {
        let (base, document) = (self.base, self.base.document);
        let written = document.get(endpoint.node, "responses");
        // Once there is a `200`, a `2XX` no longer describes it.
        let response = ["200", "2XX"].into_iter().find_map(|status| document.get(written?, status));
        let content = response
            .and_then(|response| document.get(response, "content"))
            .map_or(&[][..], Node::entries);

        let mut bodies = base.copy_entries(content);
        let mut json_bodies = content.iter().filter(|entry| is_json(&entry.key)).peekable();
        if json_bodies.peek().is_none() {
            // A download or a 201 has its success described already.
            let has_other_success = !content.is_empty()
                || response.is_none()
                    && document
                        .responses(endpoint)
                        .any(|response| response.status.starts_with('2'));
            let successes = if has_other_success { Vec::new() } else { vec![any_success()] };
            bodies.set(
                JSON_MEDIA_TYPE,
                object! { "schema" => paths::outcomes(self.catalog, operation, successes) },
            );
        }
        for entry in json_bodies {
            bodies.set(&entry.key, self.body(document.resolve(&entry.value), operation));
        }

        let own_words = response
            .and_then(|response| response.get("description")?.as_str())
            .filter(|text| !text.is_empty());
        let paragraphs = own_words
            .map(|text| text.trim_end().to_owned())
            .into_iter()
            .chain([prose::operation(self.catalog, operation)]);
        let merged = base
            .copy_entries(response.into_iter().flat_map(Node::entries))
            .with("description", paragraphs.collect::<Vec<_>>().join("\n\n"))
            .with("content", bodies);
        base.copy_entries(written.into_iter().flat_map(Node::entries)).with("200", merged)
    }

    fn body(&mut self, body: &'a Node, operation: &'a Operation) -> Object<'a> {
        let mut merged = self.base.copy_entries(body.entries());
        let successes = match body.get("schema") {
            None => vec![any_success()],
            Some(envelope)
                if self
                    .variants(envelope)
                    .iter()
                    .any(|variant| self.envelope(variant).is_some()) =>
            {
                self.variants(envelope)
                    .into_iter()
                    .filter_map(|variant| self.success_in(variant))
                    .collect()
            }
            Some(data) => {
                self.envelop_examples(body, &mut merged);
                vec![schemas::success(self.base.copy(data)).into()]
            }
        };
        merged.with("schema", paths::outcomes(self.catalog, operation, successes))
    }

    /// The alternatives of a schema that is nothing but a `oneOf`, or else the schema itself.
    fn variants(&self, schema: &'a Node) -> Vec<&'a Node> {
        let resolved = self.base.document.resolve(schema);
        let has_more =
            ["properties", "allOf", "anyOf"].iter().any(|keyword| resolved.get(keyword).is_some());
        match resolved.items_at("oneOf") {
            variants @ [_, ..] if !has_more => variants.iter().collect(),
            _ => vec![schema],
        }
    }

    /// What is left of a hand-written envelope without its failures, which the catalog's replace.
    fn success_in(&mut self, variant: &'a Node) -> Option<Json<'a>> {
        let copy = self.base.copy(variant);
        match self.envelope(variant) {
            Some(Envelope::Failure) => None,
            Some(Envelope::Success) => Some(copy),
            Some(Envelope::Either) | None => {
                let is_ok = object! { "type" => "object", "required" => [envelope::OK], "properties" => object! { envelope::OK => schemas::ok(true) } };
                Some(object! { "allOf" => [copy, is_ok.into()] }.into())
            }
        }
    }

    /// `None` for a schema that is no envelope. Data may have an `ok` too, but then has other keys.
    fn envelope(&mut self, schema: &'a Node) -> Option<Envelope> {
        let placeholder =
            self.base.document.referent(schema).filter(|referent| is_placeholder(referent.node));
        match placeholder.map(|referent| referent.name) {
            Some(schemas::SUCCESS) => return Some(Envelope::Success),
            Some(schemas::FAILURE) => return Some(Envelope::Failure),
            Some(schemas::ENVELOPE) => return Some(Envelope::Either),
            _ => {}
        }
        let shapes = self.schemas.ask(schema, Question::Keys)?;
        let has = |name| {
            shapes.open.iter().flatten().any(|part| self.schemas.property(part, name).is_some())
        };
        if !(has(envelope::OK) && (has(envelope::DATA) || has(envelope::ERROR))) {
            return None;
        }
        Some(match self.schemas.ask(schema, Question::Ok).and_then(|ok| ok.only()) {
            Some(("true", _)) => Envelope::Success,
            Some(("false", _)) => Envelope::Failure,
            _ => Envelope::Either,
        })
    }

    /// Examples of bare data move under `data`, as their schema does.
    fn envelop_examples(&self, body: &'a Node, merged: &mut Object<'a>) {
        let (base, document) = (self.base, self.base.document);
        let envelop = |value: &'a Node| match value
            .get(envelope::OK)
            .and(value.get(envelope::DATA).or(value.get(envelope::ERROR)))
        {
            Some(_) => base.copy(value),
            None => object! { envelope::OK => true, envelope::DATA => base.copy(value) }.into(),
        };
        if let Some(value) = body.get("example") {
            merged.set("example", envelop(value));
        }
        if let Some(examples) = document.get(body, "examples") {
            let enveloped = examples.entries().iter().map(|entry| {
                let example = document.resolve(&entry.value);
                let mut copy = base.copy_entries(example.entries());
                if let Some(value) = example.get("value") {
                    copy.set("value", envelop(value));
                }
                (entry.key.as_str(), copy)
            });
            merged.set("examples", Object::from_iter(enveloped));
        }
    }
}

fn any_success<'a>() -> Json<'a> {
    schemas::reference(schemas::SUCCESS).into()
}
