//! Collects the codes that a response states.

use std::rc::Rc;

use faultbook_model::{Span, yaml::Node};

use super::Verifier;
use crate::{
    document::Response,
    schema::{Choices, Question},
};

/// The codes that one response states, as a body spells them.
pub struct Stated<'a> {
    pub response: Response<'a>,
    pub schemas: Vec<Rc<Choices<'a>>>,
    pub examples: Vec<(&'a str, Span)>,
}

impl<'a> Stated<'a> {
    pub fn codes(&self) -> impl Iterator<Item = (&'a str, Span)> {
        self.schemas.iter().flat_map(|codes| codes.sites()).chain(self.examples.iter().copied())
    }
}

impl<'a> Verifier<'a, '_> {
    /// Also checks the response's own examples.
    pub fn stated_in(&mut self, response: Response<'a>) -> Stated<'a> {
        let (document, wire) = (self.schemas.document, &self.catalog.wire);
        let mut stated = Stated { response, schemas: Vec::new(), examples: Vec::new() };
        for body in document.bodies(response.node) {
            if response.is_success() && !wire.is_envelope && !self.may_fail(body.schema) {
                continue;
            }
            if let Some(schema) = body.schema {
                let bare = wire.is_envelope.then_some(self.schemas.layout.error_depth);
                let mut depths = [0].into_iter().chain(bare);
                stated
                    .schemas
                    .extend(depths.find_map(|it| self.schemas.ask(schema, Question::Codes(it))));
            }
            for example in document.examples(body.node) {
                self.check_example(example, 0, response.status.parse().ok());
            }
            // The example of a shared schema is not about this operation, so `$ref` is not followed.
            let mut pending =
                Vec::from_iter(body.schema.into_iter().chain([body.node]).map(|it| (it, 0)));
            while let Some((node, depth)) = pending.pop() {
                let codes = self.schemas.shown_codes(node, depth).into_iter();
                stated.examples.extend(codes.filter_map(|code| Some((code.as_str()?, code.span))));
                let members = ["allOf", "oneOf", "anyOf"].iter().flat_map(|key| node.items_at(key));
                pending.extend(members.map(|member| (member, depth)));
                if depth + 1 < self.schemas.layout.code_depth() {
                    pending.extend(self.schemas.below(node, depth).map(|it| (it, depth + 1)));
                }
            }
        }
        stated
    }

    /// Whether a 2xx body with this schema can be a failure. Data that has a `code` is none.
    fn may_fail(&self, schema: Option<&Node>) -> bool {
        self.forms.as_ref().zip(schema).is_some_and(|(forms, schema)| forms.is_body(schema))
    }
}
