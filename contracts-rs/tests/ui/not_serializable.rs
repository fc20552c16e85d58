use faultbook::prelude::*;

include!("../../../snapshots/rust/reviews.snap.rs");

struct Kind;

async fn handler() -> ApiResult<Kind, operations::ListReviewKinds> {
    Ok(Kind)
}

fn main() {
    let _: axum::Router = faultbook::route(handler);
}
