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

/// Room for an error's schema and a few uses of it. Spare room is never touched, whereas a buffer that
/// doubles its way up to a large document is copied each time.
const BYTES_PER_ERROR: usize = 4 << 10;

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
        let room = self.catalog.errors.len() * BYTES_PER_ERROR;
        let text = if is_json { to_json(document, room) } else { to_yaml(document, room) };
        Output { path, text }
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

fn to_json(mut document: Object<'_>, room: usize) -> String {
    document.0.insert(0, (MARKER_KEY.into(), Target::OpenApi.marker().into()));
    let mut bytes = Vec::with_capacity(room);
    serde_json::to_writer_pretty(&mut bytes, &Json::from(document)).expect(INFALLIBLE);
    String::from_utf8(bytes).expect("JSON is UTF-8") + "\n"
}

fn to_yaml(document: Object<'_>, room: usize) -> String {
    let mut text = format!("# {}\n", Target::OpenApi.marker());
    text.reserve(room);
    serde_saphyr::to_fmt_writer(&mut text, &Json::from(document)).expect(INFALLIBLE);
    text
}
