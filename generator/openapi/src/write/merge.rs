//! Puts the catalog's operations and schemas into a copy of the base.

use faultbook_model::{Catalog, Operation, path_shape, target::MARKER_KEY, yaml::Node};
use foldhash::{HashMap, HashSet};

use super::{
    base::Base,
    json::{Json, Object},
    paths,
    response::Responses,
    schemas,
};
use crate::{document::Endpoint, schema::Schemas};

/// The base with the errors merged in.
pub fn merge<'a>(catalog: &'a Catalog, base: &'a Base) -> Object<'a> {
    let root = base.document.root();
    let kept = root.entries().iter().filter(|entry| *entry.key != MARKER_KEY);
    let mut merged = base.copy_entries(kept);
    // It is text even without quotes, and as a number `1.10` would become `1.1`.
    if let Some(info) = root.get("info")
        && let Some(version) = info.get("version").and_then(Node::as_str)
    {
        merged.set("info", base.copy_entries(info.entries()).with("version", version));
    }
    merged
        .with("paths", merge_paths(catalog, base))
        .with("components", merge_components(catalog, base))
}

fn merge_components<'a>(catalog: &'a Catalog, base: &'a Base) -> Object<'a> {
    let document = base.document;
    let components = document.get(document.root(), "components");
    let defined = components.and_then(|components| document.get(components, "schemas"));
    let own = defined
        .into_iter()
        .flat_map(Node::entries)
        .filter(|entry| !schemas::is_component(catalog, &entry.key));
    let mut all = base.copy_entries(own);
    all.0.extend(schemas::components(catalog, document.version()).0);
    base.copy_entries(components.into_iter().flat_map(Node::entries)).with("schemas", all)
}

fn merge_paths<'a>(catalog: &'a Catalog, base: &'a Base) -> Object<'a> {
    let document = base.document;
    let mut described: HashMap<&str, Vec<(Endpoint, &Operation)>> = HashMap::default();
    for (endpoint, operation) in document.endpoints_in(catalog) {
        described
            .entry(endpoint.path)
            .or_default()
            .extend(operation.map(|operation| (endpoint, operation)));
    }
    let in_base: HashSet<_> =
        described.values().flatten().map(|(_, operation)| &operation.id).collect();
    let others = catalog.operations.iter().filter(|operation| !in_base.contains(&operation.id));
    let mut added = paths::group(
        others.map(|operation| (document.below_prefix(&operation.route.path), operation)),
    );

    let mut responses = Responses { catalog, base, schemas: Schemas::new(document) };
    let mut merged = Object::default();
    for entry in document.get(document.root(), "paths").into_iter().flat_map(Node::entries) {
        let path = entry.key.as_str();
        let (described, added) = (
            described.remove(path).unwrap_or_default(),
            added.remove(&path_shape(document.below_prefix(path))),
        );
        let item: Json = if described.is_empty() && added.is_none() {
            base.copy(&entry.value)
        } else {
            let mut item = base.copy_entries(document.path_item(&entry.value));
            for (endpoint, operation) in described {
                let mut copy = base.copy_entries(endpoint.node.entries());
                if endpoint.id.is_none() {
                    copy.set("operationId", operation.id.as_str());
                }
                item.set(
                    endpoint.method,
                    copy.with("responses", responses.merge(&endpoint, operation)),
                );
            }
            if let Some(added) = added {
                item.0.extend(paths::PathItem { path, ..added }.methods(catalog).0);
            }
            item.into()
        };
        merged.0.push((path.into(), item));
    }
    merged
        .0
        .extend(added.into_values().map(|item| (item.path.into(), item.methods(catalog).into())));
    merged
}
