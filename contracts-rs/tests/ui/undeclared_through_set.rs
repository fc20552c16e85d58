use faultbook::prelude::*;

include!("../../../snapshots/rust/reviews.snap.rs");

fn decide() -> Result<(), Raised<sets::Deciding>> {
    Ok(())
}

fn handler() -> ApiResult<(), operations::RequestAuthReview> {
    decide()?;
    Ok(())
}

fn narrower() -> Result<(), Raised<sets::Authenticated>> {
    decide().widen()?;
    Ok(())
}

fn outside_the_set() -> Result<(), Raised<sets::Authenticated>> {
    Err(errors::RequestParamInvalid.into())
}

fn main() {}
