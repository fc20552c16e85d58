use faultbook::Failure;

include!("../../../snapshots/rust/reviews.snap.rs");

fn main() {
    let failure = Failure::<operations::ListReviewKinds>::from(errors::RequestParamInvalid);
    let _ = failure.with_field("/token", errors::AuthTokenExpired);
}
