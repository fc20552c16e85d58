use faultbook::prelude::*;

include!("../../../snapshots/rust/awkward.snap.rs");

async fn cancel() -> ApiResult<(), operations::E> {
    Ok(())
}

fn main() {
    let _: axum::Router = faultbook::route(cancel);
    let _: axum::Router =
        axum::Router::new().route("/e/{call}", axum::routing::post(faultbook::enveloped(cancel)));
}
