//! The catalog's operations as OpenAPI's paths.

use std::collections::BTreeMap;

use faultbook_model::{Catalog, Operation, path_parameters, path_shape};

use super::{
    json::{Json, Object, object},
    prose, schemas,
};

pub const JSON_MEDIA_TYPE: &str = "application/json";

/// The operations that share a path.
pub struct PathItem<'a> {
    pub path: &'a str,
    pub operations: Vec<&'a Operation>,
}

/// Groups operations by the [`path_shape`] of the path under which each is to be written.
pub fn group<'a>(
    operations: impl Iterator<Item = (&'a str, &'a Operation)>,
) -> BTreeMap<String, PathItem<'a>> {
    let mut items = BTreeMap::new();
    for (path, operation) in operations {
        let item =
            items.entry(path_shape(path)).or_insert(PathItem { path, operations: Vec::new() });
        item.operations.push(operation);
    }
    items
}

impl<'a> PathItem<'a> {
    /// The Operation Objects by method.
    pub fn methods(&self, catalog: &'a Catalog) -> Object<'a> {
        let path = self.path;
        let by_method = self.operations.iter().map(|&operation| {
            (
                operation.route.method.to_ascii_lowercase(),
                Json::later(move || describe(catalog, operation, path)),
            )
        });
        by_method.collect()
    }
}

fn describe<'a>(catalog: &'a Catalog, operation: &'a Operation, path: &'a str) -> Object<'a> {
    let mut described = object! { "operationId" => operation.id.as_str() };
    if path.contains('{') {
        let parameter = |name: &'a str| {
            object! {
                "name" => name,
                "in" => "path",
                "required" => true,
                "schema" => object! { "type" => "string" },
            }
        };
        described.set("parameters", Json::list(path_parameters(path).map(parameter)));
    }
    let schema = outcomes(catalog, operation, vec![schemas::reference(schemas::SUCCESS).into()]);
    let response = object! {
        "description" => prose::operation(catalog, operation),
        "content" => object! { JSON_MEDIA_TYPE => object! { "schema" => schema } },
    };
    described.with("responses", object! { "200" => response })
}

/// The schema of a body that is one of `successes` or one of the operation's own failures.
pub fn outcomes<'a>(
    catalog: &'a Catalog,
    operation: &'a Operation,
    mut successes: Vec<Json<'a>>,
) -> Json<'a> {
    let errors = operation.errors.iter().map(|&id| &catalog[id]);
    if errors.len() > 0 || successes.is_empty() {
        successes.push(schemas::failure(schemas::one_of(errors)).into());
    }
    match <[Json; 1]>::try_from(successes) {
        Ok([only]) => only,
        Err(several) => object! { "oneOf" => Json::List(several) }.into(),
    }
}
