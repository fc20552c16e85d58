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

const SERVER_RUNTIME: [&str; 8] = modules!("node/runtime":
    "descriptor", "fault", "failure", "success", "log", "serving", "paths", "reply");

/// The part of the clients' runtime that writes a failure.
const SHARED_RUNTIME: [&str; 7] = modules!("typescript/runtime":
    "write", "template", "wire", "messages", "numbers", "definitions", "objects");

/// The functions that the catalog's template calls.
const CALLED_BY_CATALOG: [&str; 2] = ["definitionsOf", "frozen"];

/// The file that the target's `out` names.
pub fn emit(catalog: &Catalog, target: &Target) -> Vec<Output> {
    let adapter = match target.option("framework") {
        Some("fastify") => include_str!("../../node/adapters/fastify.ts"),
        Some("nestjs") => include_str!("../../node/adapters/nestjs.ts"),
        Some("fetch") => include_str!("../../node/adapters/fetch.ts"),
        _ => include_str!("../../node/adapters/express.ts"),
    };
    let runtime = [&SERVER_RUNTIME[..], &SHARED_RUNTIME].concat();
    let join::Joined { imports, body } =
        join::join(&[EXPORTS, adapter], &runtime, &CALLED_BY_CATALOG);
    let data = CatalogModule { catalog, view: &ClientView::whole(catalog) }
        .render()
        .expect("the template only prints");
    let text = format!("/* eslint-disable */\n{imports}\n{data}\n{body}");
    vec![Output { path: target.out.to_path_buf(), text }]
}
