use faultbook::prelude::*;

include!("../../../snapshots/rust/reviews.snap.rs");

struct Member;

impl axum::extract::FromRequestParts<()> for Member {
    type Rejection = Raised<sets::Authenticated>;

    async fn from_request_parts(_: &mut axum::http::request::Parts, _: &()) -> Result<Self, Self::Rejection> {
        Ok(Self)
    }
}

async fn handler(_: Member) -> ApiResult<(), operations::ListReviewKinds> {
    Ok(())
}

fn main() {
    let _: axum::Router = faultbook::route(handler);
}
