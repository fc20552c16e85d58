//! Each operation's success type, from an OpenAPI document.

mod aliases;
mod envelope;
mod schema;
mod types;

use std::collections::BTreeMap;

use askama::Template;
use faultbook_model::Catalog;
use faultbook_openapi::{Document, Endpoint};

use self::{
    envelope::Envelopes,
    schema::Translator,
    types::{Definition, Spelled, Type},
};
use super::{
    audience::Audience,
    syntax::{Comment, Doc, Key},
};

/// The operations of the catalog and of the document, with the types that they need.
#[derive(Debug)]
pub(super) struct Api {
    /// By the catalog's id, else the document's, else the route.
    operations: BTreeMap<String, ApiOperation>,
    definitions: Vec<Definition>,
    /// Parallel to `definitions`. Those that no success type needs have none, and are not written.
    names: Vec<Option<String>>,
}

#[derive(Debug)]
struct ApiOperation {
    summary: String,
    /// If not, nothing says which clients call it.
    is_in_catalog: bool,
    data: Type,
}

impl Api {
    pub fn read(document: &Document, catalog: &Catalog) -> Self {
        let mut endpoints = BTreeMap::new();
        for (endpoint, operation) in document.endpoints_in(catalog) {
            let id = operation.map(|operation| operation.id.as_str()).or(endpoint.id);
            let key = id.map_or_else(|| route(&endpoint), str::to_owned);
            // A match by id beats one by route.
            if endpoint.id == id || !endpoints.contains_key(&key) {
                endpoints.insert(key, endpoint);
            }
        }

        let mut translator = Translator::new(document);
        let bodies: Vec<Vec<_>> = (endpoints.values())
            .map(|endpoint| success_bodies(document, endpoint, &mut translator))
            .collect();
        let mut definitions = translator.into_definitions();
        aliases::split_parents(&mut definitions);
        let order = aliases::untangle(&mut definitions);
        let envelopes = Envelopes::new(&mut definitions, &order);

        let mut operations = BTreeMap::new();
        for operation in &catalog.operations {
            let summary = format!("{} {}", operation.route.method, operation.route.path);
            let silent = ApiOperation { summary, is_in_catalog: true, data: Type::Unknown };
            operations.insert(operation.id.clone(), silent);
        }
        for ((id, endpoint), bodies) in endpoints.into_iter().zip(bodies) {
            let data: Vec<_> = bodies.into_iter().filter_map(|body| envelopes.data(body)).collect();
            let operation = ApiOperation {
                summary: match endpoint.node.get("summary").and_then(|text| text.as_str()) {
                    Some(summary) => format!("{}: {summary}", route(&endpoint)),
                    None => route(&endpoint),
                },
                is_in_catalog: catalog.find_operation(&id).is_some(),
                data: if data.is_empty() { Type::Unknown } else { Type::union(data) },
            };
            operations.insert(id, operation);
        }

        let roots = operations.values().map(|operation| &operation.data);
        let names = aliases::name_used(&definitions, roots);
        Self { operations, definitions, names }
    }

    pub fn schemas_module(&self) -> impl Template {
        ApiSchemas { api: self }
    }

    pub fn contract_module<'a>(&'a self, audience: &'a Audience) -> impl Template {
        ApiContract { api: self, audience }
    }

    fn operations_of(&self, audience: &Audience) -> impl Iterator<Item = (&String, &ApiOperation)> {
        self.operations.iter().filter(|(id, operation)| {
            !operation.is_in_catalog
                || audience.operations.binary_search_by(|reached| reached.id.cmp(id)).is_ok()
        })
    }

    fn named_definitions(&self) -> BTreeMap<&str, &Definition> {
        let definitions = self.names.iter().zip(&self.definitions);
        definitions.filter_map(|(name, definition)| Some((name.as_deref()?, definition))).collect()
    }

    fn spell<'a>(&'a self, of: &'a Type, qualifier: &'a str, depth: usize) -> Spelled<'a> {
        Spelled { of, names: &self.names, qualifier, depth }
    }
}

fn success_bodies<'a>(
    document: &'a Document,
    endpoint: &Endpoint<'a>,
    translator: &mut Translator<'a>,
) -> Vec<Type> {
    (document.responses(endpoint))
        .filter(|response| response.status.starts_with('2'))
        .flat_map(|response| document.bodies(&response))
        .filter_map(|body| Some(translator.translate(body.schema?)))
        .collect()
}

fn route(endpoint: &Endpoint) -> String {
    format!("{} {}", endpoint.method.to_ascii_uppercase(), endpoint.path)
}

#[derive(Template)]
#[template(path = "typescript/apiSchemas.ts.jinja", escape = "none")]
struct ApiSchemas<'a> {
    api: &'a Api,
}

#[derive(Template)]
#[template(path = "typescript/apiContract.ts.jinja", escape = "none")]
struct ApiContract<'a> {
    api: &'a Api,
    audience: &'a Audience<'a>,
}
