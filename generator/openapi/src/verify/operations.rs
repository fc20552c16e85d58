//! Checks which codes each operation has, and under which status.

use std::{collections::BTreeSet, rc::Rc};

use faultbook_model::{
    Finding, Operation, Rule, Span,
    wire::envelope,
    words::{FEW, listed},
    yaml::Node,
};
use foldhash::HashSet;

use super::{Verifier, findings::drift};
use crate::{
    document::{Endpoint, Response},
    schema::{Choices, Question},
};

/// The codes that one response states.
struct Stated<'a> {
    response: Response<'a>,
    schemas: Vec<Rc<Choices<'a>>>,
    examples: Vec<(&'a str, Span)>,
}

impl<'a> Stated<'a> {
    fn codes(&self) -> impl Iterator<Item = (&'a str, Span)> {
        self.schemas.iter().flat_map(|codes| codes.sites()).chain(self.examples.iter().copied())
    }
}

impl<'a> Verifier<'a, '_> {
    pub fn check_operations(&mut self) {
        let document = self.schemas.document;
        let mut documented = Vec::new();
        for (endpoint, operation) in document.endpoints_in(self.catalog) {
            let responses: Vec<_> =
                document.responses(&endpoint).map(|response| self.stated_in(response)).collect();
            let has_200 = responses.iter().any(|stated| **stated.response.status == "200");
            let right_status = if has_200 { "200" } else { "2XX" };
            let (right, wrong): (Vec<_>, _) =
                responses.into_iter().partition(|stated| **stated.response.status == right_status);
            wrong.iter().for_each(|stated| self.check_status(stated));
            match operation {
                Some(operation) => {
                    self.report.extend(document.route_conflict(
                        &endpoint,
                        operation,
                        Rule::OpenApiDrift,
                    ));
                    self.check_missing(operation, &right, &wrong);
                    documented.extend(right.into_iter().map(|stated| (operation, stated)));
                }
                None => self.check_undeclared(&endpoint, &right),
            }
        }
        let rightful: HashSet<_> = documented
            .iter()
            .flat_map(|(operation, stated)| self.rightful_sites(operation, stated))
            .collect();
        for (operation, stated) in &documented {
            self.check_strays(operation, stated, &rightful);
        }
    }

    fn stated_in(&mut self, response: Response<'a>) -> Stated<'a> {
        let document = self.schemas.document;
        let mut stated = Stated { response, schemas: Vec::new(), examples: Vec::new() };
        for body in document.bodies(response.node) {
            if let Some(schema) = body.schema {
                let enveloped = self.schemas.ask(schema, Question::EnvelopeCodes);
                stated
                    .schemas
                    .extend(enveloped.or_else(|| self.schemas.ask(schema, Question::Codes)));
            }
            // The example of a shared schema is not about this operation, so `$ref` is not followed.
            let mut pending: Vec<_> = body.schema.into_iter().chain([body.node]).collect();
            while let Some(node) = pending.pop() {
                let codes = self.schemas.shown_codes(node);
                stated.examples.extend(codes.filter_map(|code| Some((code.as_str()?, code.span))));
                pending
                    .extend(["allOf", "oneOf", "anyOf"].iter().flat_map(|key| node.items_at(key)));
                pending
                    .extend(self.schemas.property(node, envelope::ERROR).map(|error| &error.value));
            }
        }
        stated
    }

    fn check_status(&mut self, stated: &Stated<'a>) {
        let has = |parts: &[&'a Node], field| {
            parts.iter().any(|part| self.schemas.property(part, field).is_some())
        };
        let mut open = stated.schemas.iter().flat_map(|codes| &codes.open);
        let mut bodies =
            self.schemas.document.bodies(stated.response.node).filter_map(|body| body.schema);
        if stated.codes().next().is_some()
            || open.any(|parts| has(parts, envelope::CODE) && has(parts, envelope::ACTION))
            || bodies.any(|schema| self.schemas.ask(schema, Question::ShowsCode).is_some())
        {
            self.has_seen_code = true;
            let status = stated.response.status;
            let finding = drift(status.span, format!("`ErrorData` is documented under status `{status}`"))
                .with_detail("a failure is sent with status 200; clients take a status outside 2xx for a failure of transport, and read no code")
                .with_help("move it to the `200` response, as an alternative to the success");
            self.report.add(finding);
        }
    }

    /// Only a closed list of codes can lack one: examples and a plain `string` leave room for all.
    fn check_missing(&mut self, operation: &Operation, right: &[Stated<'a>], wrong: &[Stated<'a>]) {
        let Some(listing_response) = right.iter().find(|stated| !stated.schemas.is_empty()) else {
            return;
        };
        let schemas = || right.iter().chain(wrong).flat_map(|stated| &stated.schemas);
        let is_open = listing_response.schemas.iter().any(|codes| !codes.is_closed());
        for error in operation.errors.iter().map(|&id| &self.catalog[id]) {
            if !is_open && !schemas().any(|codes| codes.listed.contains_key(error.code.as_str())) {
                let message = format!(
                    "`{}` can send `{}`, which its response lacks",
                    operation.id, error.code
                );
                let finding = drift(listing_response.response.status.span, message)
                    .with_related(operation.span, "the catalog declares it here")
                    .with_help("add the code to this response, or take it from the operation in the catalog");
                self.report.add(finding.about(&error.code));
            }
        }
    }

    fn check_undeclared(&mut self, endpoint: &Endpoint<'a>, responses: &[Stated<'a>]) {
        let operations = &self.catalog.operations;
        if !operations.is_empty() && responses.iter().any(|stated| stated.codes().next().is_some())
        {
            let ids = operations.iter().map(|operation| operation.id.as_str());
            let help = endpoint.id.and_then(|id| self.report.did_you_mean(id, ids));
            let finding = drift(
                endpoint.span,
                format!("`{endpoint}` has codes, but is no operation of the catalog"),
            )
            .with_help(help.unwrap_or_else(|| {
                "add it to `operations`, or give it the id or the route that it has there".into()
            }));
            self.report.add(finding);
        }
    }

    /// The places where `stated` has a code that `operation` does send.
    fn rightful_sites(&self, operation: &Operation, stated: &Stated<'a>) -> Vec<Span> {
        let codes = operation.errors.iter().map(|&id| self.catalog[id].code.as_str());
        let cases = codes.flat_map(|code| {
            stated.schemas.iter().filter_map(move |codes| codes.listed.get(code)?.first())
        });
        let examples =
            stated.examples.iter().filter(|(code, _)| self.sends(operation, code) == Some(true));
        cases.map(|case| case.site).chain(examples.map(|(_, span)| *span)).collect()
    }

    fn check_strays(
        &mut self,
        operation: &Operation,
        stated: &Stated<'a>,
        rightful: &HashSet<Span>,
    ) {
        let is_stray = |code| {
            self.sends(operation, code) == Some(false)
                && self.report.is_active(Rule::OpenApiDrift, Some(code))
        };
        // Each of many operations may refer to a list of all codes, so no more are read than shown.
        let strays: Vec<_> =
            stated.codes().filter(|(code, _)| is_stray(*code)).take(FEW + 1).collect();
        let declared = |finding: Finding| {
            finding.with_related(operation.span, "the catalog declares its codes here")
        };

        let Some(&(_, first_site)) = strays.first() else { return };
        let ignored = self.ignored_list(stated.response.node);
        // A line that is right for another operation is not the line to change.
        let is_shared = strays.iter().any(|(_, site)| rightful.contains(site));
        if strays.len() > FEW || is_shared || ignored.is_some() {
            let codes: BTreeSet<_> = strays.iter().map(|(code, _)| *code).take(FEW).collect();
            let among_others = if strays.len() > FEW { ", among others" } else { "" };
            let message = format!("`{}` never sends {}{among_others}", operation.id, listed(codes));
            let finding = match ignored {
                Some(span) => drift(span, message).with_help("before OpenAPI 3.1, what stands beside a `$ref` is ignored; put the `$ref` in an `allOf`"),
                None => drift(stated.response.status.span, message).with_help("give this response only the operation's own codes"),
            };
            return self
                .report
                .add(declared(finding.with_related(first_site, "the response has it from here")));
        }
        for (code, site) in strays {
            let finding = drift(site, format!("`{}` never sends `{code}`", operation.id))
                .with_help("remove it here, or add it to the operation in the catalog");
            self.report.add(declared(finding).about(code));
        }
    }

    /// An `enum` within `node` that was meant to narrow the codes of a `$ref`, and does not.
    fn ignored_list(&self, node: &Node) -> Option<Span> {
        let code =
            node.get(envelope::CODE).filter(|code| self.schemas.document.ignores_siblings(code));
        let list = code.and_then(|code| code.entries().iter().find(|entry| *entry.key == "enum"));
        let mut children =
            node.items().iter().chain(node.entries().iter().map(|entry| &entry.value));
        list.map(|entry| entry.key.span)
            .or_else(|| children.find_map(|child| self.ignored_list(child)))
    }

    /// `None` for a code that the catalog does not have.
    fn sends(&self, operation: &Operation, code: &str) -> Option<bool> {
        Some(operation.errors.binary_search(&self.catalog.find_error(code)?).is_ok())
    }
}
