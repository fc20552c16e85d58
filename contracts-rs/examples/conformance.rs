//! The Rust side of the suite that holds Rust, TypeScript and OpenAPI to one wire format.
//!
//! `write` prints a failure envelope on each line. `read` takes lines of
//! `{"status": 200, "body": "..."}` and prints the outcome of each.

use std::{env, error::Error, io};

use faultbook::{
    ApiOutcome, ContextValue, Envelope, ErrorData, Number, build_error_data, read_api_result,
};
use serde::{Deserialize, de::IgnoredAny};

use crate::contract::errors;

mod contract {
    faultbook::catalog!("tests/fixtures/awkward/catalog.yaml");
}

const TEXTS: [&str; 7] =
    ["", "0", "$& {b} $$", "\"\\\n\r\t\0", "</script>\u{2028}", "한도 😀", "\u{2068}שם\u{2069}"];

const NUMBERS: [f64; 9] =
    [0.0, -0.0, -1.0, 0.1, 9.99, 9_007_199_254_740_991.0, 1e21, f64::MAX, 5e-324];

#[derive(Deserialize)]
struct Response {
    status: u16,
    body: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    match env::args().nth(1).as_deref() {
        Some("write") => write(),
        Some("read") => read(),
        _ => Err("usage: conformance write|read".into()),
    }
}

fn write() -> Result<(), Box<dyn Error>> {
    let numbers = NUMBERS.map(Number::try_from).into_iter().collect::<Result<Vec<_>, _>>()?;
    let mut values = Vec::from(TEXTS.map(ContextValue::from));
    values.extend(NUMBERS.map(ContextValue::from));
    values.extend([f64::NAN, f64::INFINITY].map(ContextValue::from));
    values.extend([9_007_199_254_740_993, i128::MIN].map(ContextValue::from));

    print(build_error_data(errors::ApiError))?;
    print(build_error_data(errors::ServerUnexpected))?;
    let fields = values.into_iter().zip(TEXTS.into_iter().cycle()).zip(numbers.into_iter().cycle());
    for ((value, title), count) in fields {
        print(build_error_data(errors::ApiResult { count }))?;
        print(build_error_data(errors::ErrorDescriptor {
            r#type: value.clone(),
            self_: title.into(),
            crate_: count.into(),
            r#gen: value.clone(),
            class: value.clone(),
            arguments: value.clone(),
        }))?;
        print(build_error_data(errors::ResultV33 {
            title: title.into(),
            count,
            decided_on: value,
        }))?;
    }
    Ok(())
}

fn print(error: ErrorData) -> serde_json::Result<()> {
    println!("{}", serde_json::to_string(&Envelope::<()>::Failure(error))?);
    Ok(())
}

fn read() -> Result<(), Box<dyn Error>> {
    for line in io::stdin().lines() {
        let Response { status, body } = serde_json::from_str(&line?)?;
        let outcome = match read_api_result(contract::ERROR_CATALOG, status, body) {
            ApiOutcome::Success(IgnoredAny) => "success",
            ApiOutcome::Failure(_) => "failure",
            ApiOutcome::Unrecognized(_) => "unrecognized",
            ApiOutcome::Transport(_) => "transport",
        };
        println!("{outcome}");
    }
    Ok(())
}
