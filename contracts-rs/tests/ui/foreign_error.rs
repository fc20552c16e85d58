use faultbook::prelude::*;

include!("../../../snapshots/rust/reviews.snap.rs");

fn handler() -> ApiResult<String, operations::RequestAuthReview> {
    Ok(std::fs::read_to_string("review")?)
}

fn authenticate() -> Result<(), Raised<sets::Authenticated>> {
    Ok(())
}

fn without_widen() -> Result<(), Raised<sets::Deciding>> {
    authenticate()?;
    Ok(())
}

fn main() {}
