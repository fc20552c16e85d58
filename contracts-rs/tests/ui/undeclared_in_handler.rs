use faultbook::prelude::*;

include!("../../../snapshots/rust/reviews.snap.rs");

fn with_into() -> ApiResult<(), operations::ListReviewKinds> {
    Err(errors::AuthTokenExpired.into())
}

fn with_question_mark(token: Option<()>) -> ApiResult<(), operations::ListReviewKinds> {
    token.ok_or(errors::AuthTokenExpired)?;
    Ok(())
}

fn with_detail() -> ApiResult<(), operations::ListReviewKinds> {
    Err(response_error(errors::AuthTokenExpired.with_private("session", 7)))
}

fn main() {}
