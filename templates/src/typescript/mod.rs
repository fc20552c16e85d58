//! The clients' npm package.
//!
//! What varies with the catalog is data, rendered from the templates in `typescript/`. All behaviour
//! is in `typescript/runtime/`, which is copied as it stands.

mod api;
mod audience;
mod contract;
mod locale;
mod manifest;
mod plural;
mod syntax;

use std::path::Path;

use askama::Template;
use faultbook_model::{Catalog, Files, Output, Report, Target, TypeScriptTarget};
use faultbook_openapi::Document;

use self::{api::Api, audience::Audience, plural::PluralRules};

macro_rules! runtime_files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../typescript/runtime/", $name)))),*]
    };
}

const RUNTIME: [(&str, &str); 8] = runtime_files![
    "definitions.ts",
    "locales.ts",
    "messages.ts",
    "numbers.ts",
    "objects.ts",
    "result.ts",
    "samples.ts",
    "wire.ts"
];

/// The `typescript` target with all its inputs read, so that writing it cannot fail.
#[derive(Debug)]
pub struct Package<'a> {
    catalog: &'a Catalog,
    target: &'a TypeScriptTarget,
    audiences: Vec<Audience<'a>>,
    plural_rules: PluralRules<'a>,
    api: Option<Api>,
}

impl<'a> Package<'a> {
    /// Reads the target's OpenAPI document, and reports whatever TypeScript could not express.
    pub fn prepare(
        catalog: &'a Catalog,
        target: &'a TypeScriptTarget,
        files: &dyn Files,
        report: &mut Report,
    ) -> Option<Self> {
        let audiences = Audience::all(catalog, report);
        let plural_rules = PluralRules::of(catalog, report);
        let api = match &target.openapi {
            Some(path) => Some(Api::read(&Document::load(path, files, report)?, catalog)),
            None => None,
        };
        Some(Self { catalog, target, audiences: audiences?, plural_rules: plural_rules?, api })
    }

    /// Every file of the package or, if it has no name, only those under `src/`.
    pub fn emit(&self) -> Vec<Output> {
        let mut folder = Folder { root: &self.target.out, outputs: Vec::new() };
        for (name, text) in RUNTIME {
            folder.copy(&format!("src/generated/runtime/{name}"), text);
        }
        if let Some(api) = &self.api {
            folder.render("src/generated/apiSchemas.ts", &api.schemas_module());
        }
        for audience in &self.audiences {
            contract::write(&mut folder, self, audience);
            locale::write(&mut folder, self, audience);
        }
        if let Some(name) = &self.target.package {
            manifest::write(&mut folder, self, name);
        }
        folder.outputs
    }
}

/// Collects the package's files, each under its marker.
struct Folder<'a> {
    root: &'a Path,
    outputs: Vec<Output>,
}

impl Folder<'_> {
    fn copy(&mut self, path: &str, body: &str) {
        // A checkout on Windows may have given the embedded files other line ends.
        self.add(path).extend(body.lines().flat_map(|line| [line, "\n"]));
    }

    fn render(&mut self, path: &str, template: &impl Template) {
        let text = self.add(path);
        template.render_into(text).expect("the templates only print, and a string takes anything");
        text.push('\n');
    }

    fn add(&mut self, path: &str) -> &mut String {
        let marker = Target::TypeScript.marker();
        let text = match path.rsplit('.').next() {
            // Its template has the marker under a key.
            Some("json") => String::new(),
            Some("md") => format!("<!-- {marker} -->\n\n"),
            Some("gitignore") => format!("# {marker}\n"),
            _ => format!("// {marker}\n\n"),
        };
        &mut self.outputs.push_mut(Output { path: self.root.join(path), text }).text
    }
}
