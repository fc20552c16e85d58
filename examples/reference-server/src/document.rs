//! What a reader of Swagger UI needs, beyond what the handlers' types say.

use serde_json::{Value, json};
use utoipa::openapi::{OpenApi, path::Operation};

use crate::contract::ERROR_CATALOG;

/// It has each error's message and an example, and each operation's table of recoveries.
const GENERATED: &str = include_str!("../../../generated/openapi.json");

const INTRODUCTION: &str = "A failure comes with status 200 and `ok: false`. An operation with a \
    padlock needs a bearer token: press **Authorize** to see where each kind comes from.";

const TOKENS: [(&str, &str); 4] = [
    ("member", "From `POST /admin/members`, or in the sandbox `POST /sandbox/members`."),
    ("admin", "The server's `ADMIN_TOKEN`, or in the sandbox from `POST /sandbox/admins`."),
    ("signerSession", "A `signerToken`, as from `POST /promotions/{promotionId}/signer-sessions`."),
    ("signApiKey", "The server's `SIGN_API_KEY`, or in the sandbox `sandbox-sign-api-key`."),
];

/// Gives an operation its group and its summary.
pub fn about(tag: &'static str, summary: &'static str) -> impl FnOnce(&mut Operation) {
    move |operation| {
        operation.tags = Some(vec![tag.to_owned()]);
        operation.summary = Some(summary.to_owned());
    }
}

/// Adds how to sign in, and what the generated document says of the errors.
pub fn explain(served: &OpenApi) -> serde_json::Result<Value> {
    let (mut document, generated) = (json!(served), serde_json::from_str::<Value>(GENERATED)?);
    document["info"]["description"] = INTRODUCTION.into();
    for (name, source) in TOKENS {
        if let Some(scheme) = document.pointer_mut(&format!("/components/securitySchemes/{name}")) {
            scheme["description"] = source.into();
        }
    }
    for code in ERROR_CATALOG.iter().map(|error| error.code) {
        if let Some(schema) = document.pointer_mut(&format!("/components/schemas/{code}")) {
            schema["title"] = code.into();
            for key in ["description", "examples"] {
                schema[key] = generated["components"]["schemas"][code][key].clone();
            }
        }
    }
    for (path, methods) in members(&mut document["paths"]) {
        for (method, operation) in members(methods) {
            let Some(listed) = generated["paths"][path].get(method) else { continue };
            let response = &mut operation["responses"]["200"];
            response["description"] = listed["responses"]["200"]["description"].clone();
            let outcomes = &mut response["content"]["application/json"]["schema"]["oneOf"];
            outcomes[0]["title"] = "Success".into();
            outcomes[1]["title"] = "Failure".into();
        }
    }
    // The order of keys would otherwise depend on serde_json's features.
    document.sort_all_objects();
    Ok(document)
}

fn members(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().into_iter().flatten()
}
