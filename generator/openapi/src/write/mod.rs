//! The `openapi` target.

mod base;
mod components;
mod example;
pub(crate) mod failures;
mod indented;
mod json;
mod merge;
mod paths;
mod prose;
mod response;
mod schemas;
mod wrap;

use base::Base;
use faultbook_model::{Catalog, Finding, Output, Target};
use indented::Indented;
use json::{Json, Object, object};
use serde::Serialize;

use crate::{Document, document::SpecVersion};

/// Room for an error's schema, and for each use of it. Spare room is never touched, whereas a buffer that
/// doubles its way up to a large document is copied each time.
const BYTES_PER_ERROR: usize = 3 << 10;
const BYTES_PER_USE: usize = 512;

/// The document, in JSON or YAML as its path says, or why the errors cannot be merged into `base`.
pub fn emit(
    catalog: &Catalog,
    target: &Target,
    base: Option<&Document>,
) -> Result<Vec<Output>, Vec<Finding>> {
    let base = base.map(|document| Base::new(catalog, target, document)).transpose()?;
    let document = match &base {
        Some(base) => merge::merge(base),
        None => standalone(catalog, target),
    };
    let path = target.out.value.clone();
    let is_json = path.extension().is_some_and(|extension| extension == "json");
    let uses: usize = catalog.operations.iter().map(|operation| operation.errors.len()).sum();
    let room = catalog.errors.len() * BYTES_PER_ERROR + uses * BYTES_PER_USE;
    let text = if is_json { to_json(document, room) } else { to_yaml(document, room) };
    Ok(vec![Output { path, text }])
}

fn standalone<'a>(catalog: &'a Catalog, target: &Target) -> Object<'a> {
    let (version, number) = match target.options.get("version").map(|version| version.as_str()) {
        Some("3.0") => (SpecVersion::V3_0, "3.0.3"),
        _ => (SpecVersion::V3_1, "3.1.0"),
    };
    let routes =
        catalog.operations.iter().map(|operation| (operation.route.path.as_str(), operation));
    let items = paths::group(routes).into_values();
    object! {
        "openapi" => number,
        "info" => object! { "title" => catalog.name.as_str(), "version" => catalog.version.to_string() },
        "paths" => Object::from_iter(items.map(|item| (item.path, item.methods(catalog, version)))),
        "components" => object! { "schemas" => components::schemas(catalog, version) },
    }
}

const INFALLIBLE: &str = "every key is text, and the output is a string";

fn to_json(document: Object<'_>, room: usize) -> String {
    let mut bytes = Vec::with_capacity(room);
    let mut serializer = serde_json::Serializer::with_formatter(&mut bytes, Indented::new());
    Json::from(document).serialize(&mut serializer).expect(INFALLIBLE);
    String::from_utf8(bytes).expect("JSON is UTF-8") + "\n"
}

fn to_yaml(document: Object<'_>, room: usize) -> String {
    let mut text = String::with_capacity(room);
    serde_saphyr::to_fmt_writer(&mut text, &Json::from(document)).expect(INFALLIBLE);
    text
}
