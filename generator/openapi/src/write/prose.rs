//! The descriptions, which OpenAPI's readers render as CommonMark.

use faultbook_model::{Catalog, Descriptor, Operation};

pub const ENVELOPE: &str =
    "The body of every response with status 200. `ok` tells success from failure.";

pub const ERROR_DATA: &str = "Why a request failed. It comes only with status 200: a status outside 2xx is a failure of transport, and has no code.";

pub const REQUEST_ID: &str = "`req_` and a UUID v4, new for each request. The server logs the failure under it, so clients keep it and quote it to support.";

/// Who shows `error`, and with which words.
pub fn error(catalog: &Catalog, error: &Descriptor) -> String {
    let mut text = displayed_by(catalog, &error.surfaces);
    if let Some(message) =
        catalog.default_locale().and_then(|locale| locale.messages.get(&error.message_key))
    {
        let longest_run = message.source.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run.max(2) + 1);
        text.extend(["\n\n", &fence, "text\n", &message.source, "\n", &fence]);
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
            None => ("The action's default: ", default_handling(catalog, error)),
        };
        text.extend(["| `", &error.code, "` | `", &error.action, "` | ", who]);
        push_literal(&mut text, how);
        text.push_str(" |\n");
    }
    let tracing = "Keep a failure's `request_id`: the server's log has the cause under it.";
    text.extend(["\n", &displayed_by(catalog, &operation.surfaces), " ", tracing]);
    text
}

fn displayed_by(catalog: &Catalog, surfaces: &[String]) -> String {
    let clients = catalog.clients().filter(|client| catalog.reaches(surfaces, client));
    let names: Vec<_> = clients.map(|client| client.name.as_str()).collect();
    if names.is_empty() {
        "Server to server: no client displays it.".to_owned()
    } else {
        ["Displayed by `", &names.join("`, `"), "`."].concat()
    }
}

fn default_handling<'a>(catalog: &'a Catalog, error: &Descriptor) -> &'a str {
    let index = catalog.actions.binary_search_by(|action| action.name.cmp(&error.action));
    index.map_or("", |index| &catalog.actions[index].description)
}

/// Adds free text to a table cell so that none of it is read as markup.
fn push_literal(cell: &mut String, text: &str) {
    for character in text.trim().chars() {
        match character {
            '\\' | '`' | '*' | '_' | '~' | '[' | ']' | '<' | '>' | '&' | '|' => {
                cell.extend(['\\', character])
            }
            '\n' | '\r' => cell.push(' '),
            _ => cell.push(character),
        }
    }
}
