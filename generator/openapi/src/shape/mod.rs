//! Each operation's request and success, from an OpenAPI document, as types of no particular language.

mod cycles;
mod forms;
mod outline;
mod requests;
mod translate;
mod types;

use std::collections::BTreeMap;

use faultbook_model::{Catalog, ClientView, yaml::Node};
pub use requests::Sending;
pub use types::{Definition, Property, Shape};

pub(crate) use self::forms::{Form, Forms};
use self::{forms::Recogniser, translate::Translator};
use crate::Document;

/// The operations of the catalog and of the document, with the definitions that they refer to.
#[derive(Debug, PartialEq, Eq)]
pub struct Signatures {
    /// What each [`Shape::Named`] stands for.
    pub definitions: Vec<Definition>,
    /// By the catalog's id, else the document's, else the route.
    pub operations: BTreeMap<String, Signature>,
}

/// What one operation takes and gives. Where the document is silent, a shape is unknown.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Signature {
    /// Its route, and its summary if it has one.
    pub summary: String,
    /// An object of `path`, `query` and `body`.
    pub request: Shape,
    /// How that is sent.
    pub sending: Sending,
    /// The success's data.
    pub data: Shape,
}

impl Signatures {
    /// Reads every operation of `document`.
    pub fn read(document: &Document, catalog: &Catalog) -> Self {
        let mut endpoints = BTreeMap::new();
        for (endpoint, operation) in document.endpoints_in(catalog) {
            let id = operation.map(|operation| operation.id.as_str()).or(endpoint.id);
            let key = id.map_or_else(|| endpoint.to_string(), str::to_owned);
            // A match by id beats one by route.
            if endpoint.id == id || !endpoints.contains_key(&key) {
                endpoints.insert(key, endpoint);
            }
        }

        let mut translator = Translator::new(document);
        let mut bodies = vec![Vec::new(); endpoints.len()];
        for (endpoint, bodies) in endpoints.values().zip(&mut bodies) {
            for response in document.successes(endpoint) {
                bodies
                    .extend(translator.bodies(response.node).map(|it| (response.is_success(), it)));
            }
        }
        let mut requests =
            Vec::from_iter(endpoints.values().map(|endpoint| translator.request(endpoint)));
        let mut definitions = translator.into_definitions();
        requests::turn_around(&mut definitions, &mut requests);
        let recogniser = Recogniser::new(&catalog.wire, &mut definitions);

        let mut operations = BTreeMap::new();
        for operation in &catalog.operations {
            let silent = Signature { summary: operation.route.to_string(), ..Signature::default() };
            operations.insert(operation.id.clone(), silent);
        }
        for (((id, endpoint), bodies), request) in endpoints.into_iter().zip(bodies).zip(requests) {
            let bodies =
                bodies.into_iter().filter(|(is_2xx, it)| *is_2xx || !recogniser.only_fails(it));
            let data: Vec<_> = bodies.filter_map(|(_, body)| recogniser.data(body)).collect();
            let data = if data.is_empty() { Shape::Unknown } else { Shape::union(data) };
            let summary = match endpoint.node.get("summary").and_then(Node::as_str) {
                Some(summary) => format!("{endpoint}: {summary}"),
                None => endpoint.to_string(),
            };
            let sending = Sending::of(document, &endpoint);
            operations.insert(id, Signature { summary, request, sending, data });
        }
        Self { definitions, operations }
    }

    /// The client's operations, and those that only the document has: nothing says who calls them.
    pub fn of(&self, view: &ClientView<'_>) -> impl Iterator<Item = (&String, &Signature)> {
        let is_reached = |id: &str| view.calls(id) || view.catalog.find_operation(id).is_none();
        self.operations.iter().filter(move |(id, _)| is_reached(id))
    }
}
