use faultbook::prelude::*;

include!("../../../snapshots/rust/reviews.snap.rs");

fn handler() -> ApiResult<(), operations::RequestAuthReview> {
    Err("AUTH_TOKEN_EXPIRED".into())
}

fn main() {
    faultbook::build_error_data("AUTH_TOKEN_EXPIRED");
}
