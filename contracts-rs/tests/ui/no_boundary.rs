use faultbook::prelude::*;

include!("../../../snapshots/rust/no_boundary.snap.rs");

async fn handler() -> ApiResult<(), operations::SignIn> {
    Ok(())
}

fn main() {
    let _: axum::Router = faultbook::route(handler);
}
