//! The descriptions, which OpenAPI's readers render as CommonMark.

use std::fmt::Write;

use faultbook_model::{
    Catalog, Descriptor, Operation, Reach, Term,
    markdown::{Literal, code_block},
    words::listed,
};

pub const ENVELOPE: &str =
    "The body of every response with status 200. `ok` tells success from failure.";

pub const ERROR_DATA: &str = "Why a request failed. It comes only with status 200: a status outside 2xx is a failure of transport, and has no code.";

pub const REQUEST_ID: &str = "`req_` and a UUID v4, new for each request. The server logs the failure under it, so clients keep it and quote it to support.";

/// Who shows `error`, and with which words.
pub fn error(catalog: &Catalog, error: &Descriptor) -> String {
    let mut text = displayed_by(&error.surfaces);
    if let Some(message) = catalog.default_message(&error.message_key) {
        text.extend(["\n\n", &code_block(&message.source)]);
    }
    text
}

/// What `operation` can fail with, who displays that and who recovers.
pub fn operation(catalog: &Catalog, operation: &Operation) -> String {
    if operation.errors.is_empty() {
        return "Success. This operation declares no failure.".to_owned();
    }
    let mut text =
        "Success or failure, as `ok` says.\n\n| Code | Action | Recovery |\n|---|---|---|\n"
            .to_owned();
    for id in &operation.errors {
        let error = &catalog[*id];
        let (who, how) = match operation.handles.get(id) {
            Some(recovery) => ("The calling feature: ", recovery.as_str()),
            None => ("The action's default: ", Term::describe(&catalog.actions, &error.action)),
        };
        _ = writeln!(
            text,
            "| `{}` | `{}` | {who}{} |",
            error.code,
            error.action,
            Literal(how.trim())
        );
    }
    let tracing = "Keep a failure's `request_id`: the server's log has the cause under it.";
    text.extend(["\n", &displayed_by(&operation.surfaces), " ", tracing]);
    text
}

fn displayed_by(surfaces: &Reach) -> String {
    if surfaces.clients.is_empty() {
        "Server to server: no client displays it.".to_owned()
    } else {
        format!("Displayed by {}.", listed(&surfaces.clients))
    }
}
