//! The Rust runner. `tests/support/rust-runner.ts` adds a module for each catalog, and `WIRES`.
//!
//! `write` prints the responses that each module sends. `read` takes lines of
//! `[index of the wire, status, headers, body]`, and prints each result as the TypeScript package has it.

use std::{collections::BTreeMap, env, error::Error, io};

use faultbook::{ApiOutcome, CatalogWire, ReceivedError, WireResponse};
use serde_json::{Value, json};

type Wire = (&'static CatalogWire, fn() -> Vec<WireResponse>);

fn main() -> Result<(), Box<dyn Error>> {
    if env::args().nth(1).as_deref() == Some("write") {
        for (_, responses) in WIRES {
            println!("{}", Value::from_iter(responses().into_iter().map(response)));
        }
        return Ok(());
    }
    for line in io::stdin().lines() {
        let (wire, status, headers, body): (usize, u16, BTreeMap<String, String>, String) =
            serde_json::from_str(&line?)?;
        let result = match WIRES[wire].0.read::<Value>(status, body, headers) {
            ApiOutcome::Success(data) => json!({ "type": "success", "data": data }),
            ApiOutcome::Failure(it) => json!({ "type": "failure", "error": error(it, None) }),
            ApiOutcome::Unrecognized(it) => {
                json!({ "type": "unrecognized", "error": error(it, None) })
            }
            ApiOutcome::Transport(_) => json!({ "type": "transport", "status": status }),
        };
        println!("{result}");
    }
    Ok(())
}

fn response(WireResponse { status, headers, body, .. }: WireResponse) -> Value {
    let (headers, text) = (BTreeMap::from_iter(headers), String::from_utf8_lossy(&body));
    json!({ "status": status, "headers": headers, "text": text })
}

fn error(error: ReceivedError, pointer: Option<String>) -> Value {
    let fields = error.fields.into_iter().map(|(at, field)| self::error(field, Some(at)));
    let fields = Vec::from_iter(fields);
    let mut json = json!({
        "error_code": error.code,
        "error_source": error.source,
        "error_action": error.action,
        "error_context": error.context,
        "request_id": error.request_id,
        "message": error.message,
        "retry_after": error.retry_after.map(|delay| delay.as_secs()),
        "fields": (!fields.is_empty()).then_some(fields),
        "pointer": pointer,
    });
    json.as_object_mut().expect("it is an object").retain(|_, value| !value.is_null());
    json
}
