//! One entry point's codes, types and functions.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use askama::Template;
use faultbook_model::{Catalog, ContextKey, ContextKind, Descriptor};

use super::{
    Folder, Package,
    audience::Audience,
    syntax::{Comment, OneOf, Quoted},
};

pub(super) fn write(folder: &mut Folder, package: &Package, audience: &Audience) {
    let catalog = package.catalog;
    let has_api_contract = package.api.is_some();
    let entry = |name| format!("src{}/{name}.ts", audience.folder);
    let generated = |name| format!("src/generated{}/{name}.ts", audience.folder);

    folder.render(&entry("index"), &Index { audience, has_api_contract });
    folder.render(&entry("testing"), &Testing { audience });
    let contract = ErrorContract { catalog, audience, has_api_contract };
    folder.render(&generated("errorContract"), &contract);
    folder.render(&generated("errorMessages"), &ErrorMessages { catalog, audience });
    let runtime = ErrorRuntime { catalog, audience, has_api_contract };
    folder.render(&generated("errorRuntime"), &runtime);
    if let Some(api) = &package.api {
        folder.render(&generated("apiContract"), &api.contract_module(audience));
    }
}

#[derive(Template)]
#[template(path = "typescript/index.ts.jinja", escape = "none")]
struct Index<'a> {
    audience: &'a Audience<'a>,
    has_api_contract: bool,
}

#[derive(Template)]
#[template(path = "typescript/testing.ts.jinja", escape = "none")]
struct Testing<'a> {
    audience: &'a Audience<'a>,
}

#[derive(Template)]
#[template(path = "typescript/errorMessages.ts.jinja", escape = "none")]
struct ErrorMessages<'a> {
    catalog: &'a Catalog,
    audience: &'a Audience<'a>,
}

#[derive(Template)]
#[template(path = "typescript/errorRuntime.ts.jinja", escape = "none")]
struct ErrorRuntime<'a> {
    catalog: &'a Catalog,
    audience: &'a Audience<'a>,
    has_api_contract: bool,
}

#[derive(Template)]
#[template(path = "typescript/errorContract.ts.jinja", escape = "none")]
struct ErrorContract<'a> {
    catalog: &'a Catalog,
    audience: &'a Audience<'a>,
    has_api_contract: bool,
}

impl ErrorContract<'_> {
    fn surfaces(&self) -> impl Iterator<Item = &str> {
        self.catalog.surfaces.iter().map(|surface| surface.name.as_str())
    }

    fn operations(&self) -> impl Iterator<Item = &str> {
        self.audience.operations.iter().map(|operation| operation.id.as_str())
    }

    fn sources(&self) -> BTreeSet<&str> {
        self.audience.errors.iter().map(|error| error.source.as_str()).collect()
    }

    fn needs_no_context(&self) -> bool {
        self.audience.errors.iter().any(|error| error.context.is_empty())
    }

    fn narrowed_keys(&self) -> BTreeMap<&str, &str> {
        let keys = self.audience.errors.iter().flat_map(|error| &error.context);
        keys.filter(|key| key.kind != ContextKind::Either)
            .map(|key| (key.name.as_str(), value_type(key.kind)))
            .collect()
    }

    /// What an editor shows on hover.
    fn sample_text(&self, error: &Descriptor) -> Option<&str> {
        Some(&self.catalog.default_locale()?.messages.get(&error.message_key)?.source)
    }
}

/// The type of an `error_context`.
struct ContextType<'a>(&'a [ContextKey]);

impl fmt::Display for ContextType<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return out.write_str("NoContext");
        }
        for (index, key) in self.0.iter().enumerate() {
            let before = if index == 0 { "{" } else { ";" };
            write!(out, "{before} readonly {}: {}", key.name, value_type(key.kind))?;
        }
        out.write_str(" }")
    }
}

fn value_type(kind: ContextKind) -> &'static str {
    match kind {
        ContextKind::String => "string",
        ContextKind::Number => "number",
        ContextKind::Either => "string | number",
    }
}
