//! Prints the seconds that `faultbook` or `json` takes to build and serialize one failure.

use std::{env, hint::black_box, time::Instant};

use anyhow::{Result, bail, ensure};
use faultbook::{ApiOutcome, read_api_result};
use faultbook_benchmarks::{contract::ERROR_CATALOG, failure_body};
use serde_json::json;
use uuid::Uuid;

const REPEATS: u32 = 500_000;

fn hand_built_body(limit: u32) -> serde_json::Result<Vec<u8>> {
    serde_json::to_vec(&json!({
        "ok": false,
        "error": {
            "error_code": "MEMBER_REVIEW_LIMIT_EXCEEDED",
            "error_source": "MEMBER",
            "error_action": "CONTACT_SUPPORT",
            "error_context": { "limit": limit },
            "request_id": format!("req_{}", Uuid::new_v4()),
        },
    }))
}

fn main() -> Result<()> {
    let build = match env::args().nth(1).as_deref() {
        Some("faultbook") => failure_body,
        Some("json") => hand_built_body,
        _ => bail!("usage: failure faultbook|json"),
    };
    let outcome = read_api_result::<()>(ERROR_CATALOG, 200, build(3)?);
    ensure!(matches!(outcome, ApiOutcome::Failure(_)), "the body is not a valid failure");

    let started = Instant::now();
    for _ in 0..REPEATS {
        black_box(build(black_box(3))?);
    }
    println!("{}", started.elapsed().as_secs_f64() / f64::from(REPEATS));
    Ok(())
}
