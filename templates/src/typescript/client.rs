//! One entry point's `createClient`: a method for each operation.

use std::fmt::{self, Display};

use askama::Template;
use faultbook_model::{
    ClientView, Operation, names, path_parameters,
    words::{joined, quoted},
};
use faultbook_openapi::shape::{Property, Shape, Signature};

use super::{
    Folder,
    api::Api,
    entry::Entry,
    syntax::{Comment, Key, Quoted},
    types::Spelled,
};

pub(super) fn write(folder: &mut Folder, entry: &Entry, api: Option<&Api>) {
    let view = &entry.view;
    // A route that only the document has, such as a webhook, is no surface's, unless the catalog lists none.
    let has_all = view.client.is_none() || view.catalog.operations.is_empty();
    let methods = match api {
        Some(api) => api
            .signatures
            .of(view)
            .filter(|(id, _)| has_all || view.calls(id))
            .map(|(id, it)| Method::new(view, id, Some(it)))
            .collect(),
        None => view.operations.iter().map(|it| Method::new(view, &it.id, None)).collect(),
    };
    folder.render(
        &format!("src/generated{}/apiClient.ts", entry.folder),
        &ApiClient { entry, api, methods },
    );
}

#[derive(Template)]
#[template(path = "typescript/apiClient.ts.jinja", escape = "none")]
struct ApiClient<'a> {
    entry: &'a Entry<'a>,
    api: Option<&'a Api>,
    methods: Vec<Method<'a>>,
}

impl ApiClient<'_> {
    fn has_bodies(&self) -> bool {
        self.methods.iter().flat_map(|method| &method.parts).any(takes_raw_body)
    }

    fn names_schemas(&self) -> bool {
        fn is_naming(shape: &Shape) -> bool {
            matches!(shape, Shape::Named(_)) || shape.children().into_iter().any(is_naming)
        }
        self.methods.iter().flat_map(|method| &method.parts).any(|part| is_naming(&part.value))
    }

    /// The type of what `method` takes.
    fn request(&self, method: &Method<'_>) -> impl Display {
        fmt::from_fn(move |out| {
            if method.parts.is_empty() {
                return out.write_str("unknown");
            }
            out.write_str("{\n")?;
            for part in &method.parts {
                let optional = if part.is_required { "" } else { "?" };
                let raw = if takes_raw_body(part) { " | RawBody" } else { "" };
                let names = self.api.map_or(&[][..], Api::names);
                let value = Spelled { of: &part.value, names, qualifier: "ApiSchemas.", depth: 2 };
                writeln!(out, "    {}{optional}: {value}{raw};", part.name)?;
            }
            out.write_str("  }")
        })
    }
}

fn takes_raw_body(part: &Property) -> bool {
    part.name == "body" && part.value != Shape::Unknown
}

struct Method<'a> {
    id: &'a str,
    route: String,
    summary: String,
    /// Its `path`, `query` and `body`, where it has them.
    parts: Vec<Property>,
    /// `None` if only the document has the operation.
    codes: Option<Vec<&'a str>>,
    signature: Option<&'a Signature>,
}

impl<'a> Method<'a> {
    fn new(view: &ClientView<'a>, id: &'a str, signature: Option<&'a Signature>) -> Self {
        let operation = view.catalog.find_operation(id);
        let documented = || signature.map(|it| it.sending.route.clone());
        let route =
            operation.map(|it| it.route.to_string()).or_else(documented).unwrap_or_default();
        let summary = signature.map_or(&route, |it| &it.summary).clone();
        let codes = |operation: &Operation| {
            let sent = operation.errors.iter().map(|&id| &view.catalog[id]);
            sent.filter(|error| view.knows(error)).map(|error| error.code.as_str()).collect()
        };
        let parts = parts(&route, signature.map_or(&Shape::Unknown, |it| &it.request));
        Self { id, route, summary, parts, codes: operation.map(codes), signature }
    }

    fn name(&self) -> String {
        names::client_method(self.id)
    }

    fn error_type(&self) -> impl Display {
        fmt::from_fn(move |out| match self.codes.as_deref() {
            None => out.write_str("ErrorData"),
            Some([]) => out.write_str("never"),
            Some(codes) => {
                write!(out, "ErrorData<{}>", joined(codes.iter().copied().map(quoted), " | "))
            }
        })
    }

    /// A value of the runtime's `Endpoint` type.
    fn endpoint(&self) -> impl Display {
        fmt::from_fn(move |out| {
            write!(out, "{{ route: {}", Quoted(&self.route))?;
            if let Some(codes) = &self.codes {
                write!(out, ", codes: [{}]", joined(codes.iter().copied().map(quoted), ", "))?;
            }
            let sending = self.signature.map(|signature| &signature.sending);
            if let Some(sending) = sending.filter(|it| !it.separators.is_empty()) {
                let separators = sending
                    .separators
                    .iter()
                    .map(|(key, it)| format!("{}: {}", Key(key), Quoted(it)));
                write!(out, ", separators: {{ {} }}", joined(separators, ", "))?;
            }
            if let Some(media_type) = sending.and_then(|it| it.media_type.as_ref()) {
                write!(out, ", mediaType: {}", Quoted(media_type))?;
            }
            out.write_str(" }")
        })
    }
}

/// The route names the path's values, since it is what the client calls. The document gives the types.
fn parts(route: &str, request: &Shape) -> Vec<Property> {
    let scalar = || Shape::Union(vec![Shape::String, Shape::Number]);
    let mut parts = match request {
        Shape::Object(parts) => parts.clone(),
        _ if route.starts_with("GET ") || route.starts_with("HEAD ") => vec![any_query()],
        _ => vec![any_query(), Property::new("body", false, Shape::Unknown)],
    };
    let documented = match parts.extract_if(.., |part| part.name == "path").next() {
        Some(Property { value: Shape::Object(values), .. }) => values,
        _ => Vec::new(),
    };
    let value =
        |name| match documented.iter().find(|it| it.name == name && it.value != Shape::Unknown) {
            Some(known) => Property { is_required: true, ..known.clone() },
            None => Property::new(name, true, scalar()),
        };
    let values = Vec::from_iter(path_parameters(route).map(value));
    if !values.is_empty() {
        parts.insert(0, Property::new("path", true, Shape::Object(values)));
    }
    parts
}

fn any_query() -> Property {
    Property::new("query", false, Shape::Map(Box::default()))
}
