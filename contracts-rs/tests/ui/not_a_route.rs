use faultbook::prelude::*;

include!("../../../snapshots/rust/reviews.snap.rs");

async fn plain() -> String {
    String::new()
}

async fn unlisted() -> ApiResult<(), operations::Any> {
    Ok(())
}

fn main() {
    let _: axum::Router = faultbook::route(plain);
    let _: axum::Router = faultbook::route(unlisted);
}
