//! The failure that the runtime benchmarks send.

use faultbook::{Envelope, Failure};

/// The generated types.
pub mod contract {
    faultbook::catalog!("catalog.yaml");
}

/// Raises it as a handler would.
pub fn raise(limit: u32) -> Failure<contract::operations::Review> {
    contract::errors::MemberReviewLimitExceeded { limit: limit.into() }.into()
}

/// Raises it and gives the response's body.
pub fn failure_body(limit: u32) -> serde_json::Result<Vec<u8>> {
    serde_json::to_vec(&Envelope::<()>::Failure(raise(limit).into_error_data()))
}
