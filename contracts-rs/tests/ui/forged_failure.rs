use faultbook::prelude::*;

include!("../../../snapshots/rust/reviews.snap.rs");

fn forward(parsed: faultbook::ErrorData) -> ApiResult<(), operations::Any> {
    Err(parsed.into())
}

mod other_api {
    include!("../../../snapshots/rust/awkward.snap.rs");
}

fn from_another_catalog() -> ApiResult<(), operations::Any> {
    Err(other_api::errors::ServerUnexpected.into())
}

fn main() {}
