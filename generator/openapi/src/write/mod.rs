//! The `openapi` target.

mod base;
mod json;
mod merge;
mod paths;
mod prose;
mod response;
mod schemas;

use base::Base;
use faultbook_model::{
    Catalog, Files, MARKER_KEY, OpenApiTarget, OpenApiVersion, Output, Report, Target,
};
use json::{Json, Object, object};

/// Writes a catalog's OpenAPI document.
#[derive(Debug)]
pub struct Emitter<'a> {
    catalog: &'a Catalog,
    target: &'a OpenApiTarget,
    base: Option<Base>,
}

impl<'a> Emitter<'a> {
    /// Reads the target's `base`, if it has one, and reports whatever would keep it from merging.
    pub fn prepare(
        catalog: &'a Catalog,
        target: &'a OpenApiTarget,
        files: &dyn Files,
        report: &mut Report,
    ) -> Option<Self> {
        let base = match &target.base {
            Some(path) => Some(Base::load(catalog, target, path, files, report)?),
            None => None,
        };
        Some(Self { catalog, target, base })
    }

    /// The document, in JSON or YAML as its path says.
    pub fn emit(&self) -> Output {
        let document = match &self.base {
            Some(base) => merge::merge(self.catalog, base),
            None => self.standalone(),
        };
        let path = self.target.out.value.clone();
        let is_json = path.extension().is_some_and(|extension| extension == "json");
        Output { path, text: if is_json { to_json(document) } else { to_yaml(document) } }
    }

    fn standalone(&self) -> Object<'_> {
        let catalog = self.catalog;
        let version = self.target.version.as_deref().copied().unwrap_or_default();
        let routes =
            catalog.operations.iter().map(|operation| (operation.route.path.as_str(), operation));
        let items = paths::group(routes).into_values();
        object! {
            "openapi" => match version {
                OpenApiVersion::V3_0 => "3.0.3",
                OpenApiVersion::V3_1 => "3.1.0",
            },
            "info" => object! { "title" => catalog.name.as_str(), "version" => catalog.version.to_string() },
            "paths" => Object::from_iter(items.map(|item| (item.path, item.methods(catalog)))),
            "components" => object! { "schemas" => schemas::components(catalog, version) },
        }
    }
}

const INFALLIBLE: &str = "every key is text, and the output is a string";

fn to_json(mut document: Object<'_>) -> String {
    document.0.insert(0, (MARKER_KEY.into(), Target::OpenApi.marker().into()));
    serde_json::to_string_pretty(&Json::from(document)).expect(INFALLIBLE) + "\n"
}

fn to_yaml(document: Object<'_>) -> String {
    let mut text = format!("# {}\n", Target::OpenApi.marker());
    serde_saphyr::to_fmt_writer(&mut text, &Json::from(document)).expect(INFALLIBLE);
    text
}
