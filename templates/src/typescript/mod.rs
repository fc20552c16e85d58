//! The clients' npm package.
//!
//! What varies with the catalog is data, rendered from the templates in `typescript/`. All behaviour
//! is in `typescript/runtime/`, which is copied as it stands.

mod api;
mod client;
pub(crate) mod contract;
mod entry;
mod imports;
pub(crate) mod locale;
mod manifest;
pub(crate) mod plural;
pub(crate) mod syntax;
pub(crate) mod tables;
mod types;

use faultbook_model::{Catalog, Finding, Output, Target};
use faultbook_openapi::{Document, shape::Signatures};
use rayon::prelude::*;

use self::{api::Api, entry::Entry};
use crate::folder::Folder;

const RUNTIME: &[(&str, &str)] = embedded!("typescript/runtime":
    "client.ts", "definitions.ts", "headers.ts", "locales.ts", "messages.ts", "numbers.ts", "objects.ts",
    "read.ts", "request.ts", "result.ts", "samples.ts", "template.ts", "wire.ts", "write.ts");

/// Every file of the package or, if it has no name, only those under `src/`.
pub fn emit(
    catalog: &Catalog,
    target: &Target,
    document: Option<&Document>,
) -> Result<Vec<Output>, Vec<Finding>> {
    let api = document.map(|document| Api::new(Signatures::read(document, catalog))).transpose()?;
    let entries = Entry::all(catalog);
    let mut folder = Folder::new(&target.out);
    for (name, text) in RUNTIME {
        folder.copy(&format!("src/generated/runtime/{name}"), text);
    }
    if let Some(api) = &api {
        folder.render("src/generated/apiSchemas.ts", &contract::ApiSchemas { api });
    }
    let locale_facts = locale::facts(catalog);
    let files_of = |entry| {
        let mut folder = Folder::new(&target.out);
        contract::write(&mut folder, entry, api.as_ref(), &locale_facts);
        client::write(&mut folder, entry, api.as_ref());
        locale::write(&mut folder, entry);
        folder.outputs
    };
    folder.outputs.par_extend(entries.par_iter().flat_map_iter(files_of));
    if let Some(name) = target.options.get("package") {
        manifest::write(&mut folder, name, target, &entries, api.is_some());
    }
    imports::respell(&mut folder.outputs, target);
    Ok(folder.outputs)
}
