//! The descriptions, which OpenAPI's readers render as CommonMark.

use std::fmt::Write;

use faultbook_model::{
    Catalog, Descriptor, Operation, Reach, Term,
    markdown::{Literal, code_block},
    wire::{Atom, Declared, Slot, Wire},
    words::listed,
};

pub const ENVELOPE: &str =
    "The body of every response with status 200. `ok` tells success from failure.";

pub const REQUEST_ID: &str = "`req_` and a UUID v4, new for each request. The server logs the failure under it, so clients keep it and quote it to support.";

/// What any error is.
pub fn error_data(wire: &Wire) -> &'static str {
    if wire.is_envelope {
        "Why a request failed. It comes only with status 200: a status outside 2xx is a failure of transport, and has no code."
    } else {
        "Why a request failed."
    }
}

/// Who shows `error`, and with which words.
pub fn error(catalog: &Catalog, error: &Descriptor) -> String {
    let mut text = displayed_by(&error.surfaces);
    if let Some(message) = catalog.default_message(error) {
        text.extend(["\n\n", &code_block(&message.source)]);
    }
    text
}

/// Which of the failures of `operation` one response has, who displays them and who recovers.
pub fn response(
    catalog: &Catalog,
    operation: &Operation,
    is_success: bool,
    errors: &[Declared<'_, String>],
) -> String {
    let wire = &catalog.wire;
    let opening = match errors {
        _ if operation.errors.is_empty() => {
            return "Success. This operation declares no failure.".to_owned();
        }
        [] => return "Success.".to_owned(),
        _ if !is_success => "Failure.",
        _ if wire.is_envelope => "Success or failure, as `ok` says.",
        _ => "Success or failure, as the body says.",
    };
    let mut text = format!("{opening}\n\n| Code | Action | Recovery |\n|---|---|---|\n");
    for id in errors.iter().filter_map(|error| catalog.find_error(error.name)) {
        let error = &catalog[id];
        let (who, how) = match operation.handles.get(&id) {
            Some(recovery) => ("The calling feature: ", recovery.as_str()),
            None => ("The action's default: ", Term::describe(&catalog.actions, &error.action)),
        };
        let (code, action, how) = (&error.code, &error.action, Literal(how.trim()));
        let sent_as = match &error.wire_code {
            None => String::new(),
            Some(Atom::Null) => ", sent without a code".to_owned(),
            Some(_) => format!(", sent as {}", Literal(&error.wire_text())),
        };
        _ = writeln!(text, "| `{code}`{sent_as} | `{action}` | {who}{how} |");
    }
    text.extend(["\n", &displayed_by(&operation.surfaces)]);
    if let Some(key) = wire.error_part().key_of(Slot::RequestId) {
        _ = write!(text, " Keep a failure's `{key}`: the server's log has the cause under it.");
    }
    text
}

fn displayed_by(surfaces: &Reach) -> String {
    if surfaces.clients.is_empty() {
        "Server to server: no client displays it.".to_owned()
    } else {
        format!("Displayed by {}.", listed(&surfaces.clients))
    }
}
