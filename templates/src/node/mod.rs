//! A TypeScript server's one file: the catalog as data, a framework's adapter, and the runtime.

mod catalog;
mod join;

use askama::Template;
use faultbook_model::{Catalog, ClientView, Output, Target};

use self::catalog::CatalogModule;

const EXPORTS: &str = include_str!("../../node/runtime/exports.ts");

const SERVER_RUNTIME: &[(&str, &str)] = embedded!("node/runtime":
    "descriptor.ts", "fault.ts", "failure.ts", "success.ts", "log.ts", "serving.ts", "paths.ts");

/// For the frameworks that write to Node's own response.
const REPLY: &str = include_str!("../../node/runtime/reply.ts");

/// The part of the clients' runtime that writes a failure.
const SHARED_RUNTIME: &[(&str, &str)] = embedded!("typescript/runtime":
    "write.ts", "template.ts", "wire.ts", "messages.ts", "numbers.ts", "definitions.ts", "objects.ts");

/// What the catalog's template takes from the runtime.
const USED_BY_CATALOG: [&str; 4] = ["Tables", "Writer", "definitionsOf", "frozen"];

/// The file that the target's `out` names.
pub fn emit(catalog: &Catalog, target: &Target) -> Vec<Output> {
    let (adapter, helpers): (_, &[_]) = match target.option("framework") {
        Some("fastify") => (include_str!("../../node/adapters/fastify.ts"), &[REPLY]),
        Some("nestjs") => (include_str!("../../node/adapters/nestjs.ts"), &[REPLY]),
        Some("fetch") => (include_str!("../../node/adapters/fetch.ts"), &[]),
        _ => (include_str!("../../node/adapters/express.ts"), &[REPLY]),
    };
    let modules = SERVER_RUNTIME.iter().chain(SHARED_RUNTIME).map(|(_, text)| text);
    let runtime = Vec::from_iter(helpers.iter().chain(modules).copied());
    let join::Joined { imports, body } =
        join::join(&[EXPORTS, adapter], &runtime, &USED_BY_CATALOG);
    let data = CatalogModule { catalog, view: &ClientView::whole(catalog) }
        .render()
        .expect("the template only prints");
    let text = format!("/* eslint-disable */\n{imports}\n{data}\n{body}");
    vec![Output { path: target.out.to_path_buf(), text }]
}
