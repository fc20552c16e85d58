//! A TypeScript server's one file: the catalog as data, a framework's adapter, and the runtime.

mod catalog;
mod join;

use askama::Template;
use faultbook_model::{Catalog, ClientView, Output, Target};

use self::catalog::CatalogModule;

macro_rules! modules {
    ($folder:literal: $($name:literal),*) => {
        [$(include_str!(concat!("../../", $folder, "/", $name, ".ts"))),*]
    };
}

const EXPORTS: &str = include_str!("../../node/runtime/exports.ts");

const SERVER_RUNTIME: [&str; 7] = modules!("node/runtime":
    "descriptor", "fault", "failure", "success", "log", "serving", "paths");

/// For the frameworks that write to Node's own response.
const REPLY: &str = include_str!("../../node/runtime/reply.ts");

/// The part of the clients' runtime that writes a failure.
const SHARED_RUNTIME: [&str; 7] = modules!("typescript/runtime":
    "write", "template", "wire", "messages", "numbers", "definitions", "objects");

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
    let runtime = [helpers, &SERVER_RUNTIME, &SHARED_RUNTIME].concat();
    let join::Joined { imports, body } =
        join::join(&[EXPORTS, adapter], &runtime, &USED_BY_CATALOG);
    let data = CatalogModule { catalog, view: &ClientView::whole(catalog) }
        .render()
        .expect("the template only prints");
    let text = format!("/* eslint-disable */\n{imports}\n{data}\n{body}");
    vec![Output { path: target.out.to_path_buf(), text }]
}
