//! Typed API failures from one catalog: a wrong error does not compile.
//!
//! [`catalog!`] turns a YAML catalog into a struct for each error and a type for each operation. A
//! function that returns [`ApiResult`] can raise only what its operation declares.
//!
//! ```
//! use faultbook::prelude::*;
//!
//! mod contract {
//!     faultbook::catalog!("examples/catalog.yaml");
//! }
//! use contract::{errors::MemberAuthReviewLimitExceeded, operations::RequestAuthReview};
//!
//! fn request_review(reviews: u32) -> ApiResult<u32, RequestAuthReview> {
//!     if reviews >= 3 {
//!         return Err(MemberAuthReviewLimitExceeded { limit: 3.into() }.into());
//!     }
//!     Ok(reviews + 1)
//! }
//!
//! # fn main() {
//! let sent = serde_json::to_value(request_review(3).unwrap_err().into_error_data()).unwrap();
//! assert_eq!(sent["error_code"], "MEMBER_AUTH_REVIEW_LIMIT_EXCEEDED");
//! assert_eq!(sent["error_context"]["limit"], 3);
//! # }
//! ```
//!
//! A client sees the [`ErrorData`]: the code, its source and action, the struct's fields and a
//! [`RequestId`]. An operator sees, in [`tracing`] under the same id, what was attached
//! [`with_cause`](ApiError::with_cause) or [`with_private`](ApiError::with_private).
//!
//! | To | Use |
//! |---|---|
//! | Fail in a domain function | [`Raised`] |
//! | Pass on a foreign error | [`ResultExt`] |
//! | Read a response as a client | [`CatalogWire::read`] |
//! | Serve handlers | `route` and `ApiLayer`, with the feature `axum` |
//! | Serve an OpenAPI document | `ApiRouter`, with the feature `utoipa` |

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
#[cfg(feature = "axum")]
pub mod axum;
mod catalog_wire;
mod context;
mod convert;
mod descriptor;
mod endpoint;
mod error;
mod error_data;
mod ext;
mod failure;
mod fault;
mod message;
mod public;
mod read;
mod received;
mod request_id;
#[cfg(feature = "utoipa")]
pub mod utoipa;
mod value;

/// | Item | Holds |
/// |---|---|
/// | `errors` | A struct for each code. Its fields are the public context, in snake case. |
/// | `operations` | A type for each operation, for [`ApiResult`], and `Any`, which declares every error. |
/// | `sets` | A type for each error set, for [`Raised`]. |
/// | `sources`, `actions` | A `&str` constant for each name. |
/// | `ERROR_CATALOG` | Every [`ErrorDescriptor`]. |
/// | `WIRE` | A [`CatalogWire`], which reads this API's responses. |
/// | `NAME`, `VERSION` | The catalog's `name` and `version`. |
///
/// The catalog's errors are compile errors, and Cargo expands the macro again when the catalog, an
/// included file or a locale file changes.
///
/// ```
/// mod contract {
///     faultbook::catalog!("examples/catalog.yaml");
/// }
///
/// # fn main() {
/// assert_eq!(contract::ERROR_CATALOG[0].code, "AUTH_TOKEN_EXPIRED");
/// assert_eq!(contract::ERROR_CATALOG[0].action, contract::actions::LOGIN_REQUIRED);
/// # }
/// ```
pub use faultbook_macros::catalog;

#[cfg(feature = "axum")]
pub use self::axum::{ApiLayer, FailureCounts, Raw, Reply, enveloped, refuse, route};
#[cfg(feature = "utoipa")]
pub use self::utoipa::{ApiRouter, Documented, Undocumented};
pub use self::{
    catalog_wire::CatalogWire,
    context::{ContextValue, Number, NumberError},
    descriptor::{ContextKey, ErrorDescriptor},
    endpoint::{Endpoint, PathError},
    error::{ApiError, Detailed, Unexpected},
    error_data::{Envelope, ErrorData, build_error_data},
    ext::{OptionExt, ResultExt},
    failure::{ApiResult, ErrorSet, Failure, Operation, Raised, response_error},
    public::WireResponse,
    read::{ApiOutcome, NO_HEADERS, TransportError, read_api_result},
    received::{ReceivedError, UnrecognizedError},
    request_id::RequestId,
};
pub use faultbook_wire::ContextKind;

/// Runs the samples of the README and the manual.
#[cfg(all(doctest, feature = "utoipa", feature = "multipart"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../../docs/rust.md")]
#[doc = include_str!("../../docs/rust-recipes.md")]
mod manual {}

/// What a module that raises errors needs.
pub mod prelude {
    pub use crate::{
        ApiError, ApiResult, OptionExt, Raised, ResultExt, Unexpected, response_error,
    };
}
