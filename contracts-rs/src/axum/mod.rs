//! Serves handlers that return [`ApiResult`](crate::ApiResult).
//!
//! ```
//! # mod contract { faultbook::catalog!("examples/catalog.yaml"); }
//! # use contract::{errors::MemberReviewAlreadyDecided, operations::DecideAuthReview};
//! use axum::{Router, extract::Path};
//! use faultbook::{ApiLayer, ApiResult, route};
//!
//! async fn decide(Path(_review): Path<u64>) -> ApiResult<(), DecideAuthReview> {
//!     Err(MemberReviewAlreadyDecided { decided_on: "2026-05-01".into() }.into())
//! }
//!
//! # #[tokio::main(flavor = "current_thread")] async fn main() {
//! let app = Router::new().merge(route(decide)).layer(ApiLayer::new());
//!
//! let request = axum::http::Request::put("/admin/auth-reviews/7").body(String::new()).unwrap();
//! let response = tower::ServiceExt::oneshot(app, request).await.unwrap();
//! assert_eq!(response.status(), 200);
//! assert_eq!(response.headers()["cache-control"], "no-store");
//! # }
//! ```

mod counts;
mod handler;
mod layer;
mod rejection;
mod response;
mod success;

use axum::{
    Router,
    handler::Handler,
    http::Method,
    routing::{MethodFilter, on},
};

use self::handler::Enveloped;
pub use self::{
    counts::FailureCounts,
    layer::{ApiLayer, ApiService},
    response::refuse,
    success::{Raw, Reply},
};
#[cfg(feature = "utoipa")]
pub(crate) use self::{handler::for_each_arity, response::Reader};
pub(crate) use self::{
    handler::{ApiHandler, Extractors},
    success::Success,
};
use crate::{
    __private::{AxumPath, Boundary, Listed},
    Operation,
};

/// A router that serves `handler` at the method and path of its operation.
///
/// The handler is an async function of up to 12 extractors that returns
/// [`ApiResult`](crate::ApiResult). It is answered for as [`enveloped`] says.
pub fn route<H, Args, Via, S>(handler: H) -> Router<S>
where
    H: ApiHandler<
            Args,
            Data: Success,
            Operation: Listed<Path: AxumPath> + Operation<Catalog: Boundary>,
        >,
    Args: Extractors<H::Operation, S, Via>,
    Via: 'static,
    S: Clone + Send + Sync + 'static,
{
    let operation = H::Operation::ENTRY;
    let method = operation.method.parse::<Method>().ok();
    let filter = method.and_then(|method| MethodFilter::try_from(method).ok());
    let filter = filter.expect("a catalog has only standard methods");
    Router::new().route(operation.path, on(filter, enveloped(handler)))
}

/// Makes `handler` an axum handler, for a route that the catalog does not list.
///
/// `Ok` and `Err` are both sent on the catalog's wire. A request that an extractor of
/// axum's cannot parse gets the catalog's `boundary.invalidRequest` code, and a panic gets
/// `boundary.unexpected`. Any other extractor must reject with a [`Raised`](crate::Raised) whose
/// whole set the operation declares.
///
/// ```
/// # mod contract { faultbook::catalog!("examples/catalog.yaml"); }
/// use axum::{Router, routing::get};
/// use faultbook::{ApiResult, enveloped};
///
/// async fn version() -> ApiResult<&'static str, contract::operations::Any> {
///     Ok(contract::VERSION)
/// }
///
/// # fn main() {
/// let app: Router = Router::new().route("/version", get(enveloped(version)));
/// # }
/// ```
pub fn enveloped<H, Args, Via, S>(handler: H) -> impl Handler<(Args, Via), S>
where
    H: ApiHandler<Args, Data: Success, Operation: Operation<Catalog: Boundary>>,
    Args: Extractors<H::Operation, S, Via>,
    Via: 'static,
    S: Send + Sync + 'static,
{
    Enveloped(handler)
}
