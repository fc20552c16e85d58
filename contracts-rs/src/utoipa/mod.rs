//! Builds an OpenAPI document from the handlers that are served, so the two cannot disagree.
//!
//! ```
//! # mod contract { faultbook::catalog!("examples/catalog.yaml"); }
//! # use contract::operations::RequestAuthReview;
//! use faultbook::{ApiResult, ApiRouter};
//!
//! #[derive(serde::Serialize, utoipa::ToSchema)]
//! struct Review {
//!     id: u32,
//! }
//!
//! async fn request_review() -> ApiResult<Review, RequestAuthReview> {
//!     Ok(Review { id: 7 })
//! }
//!
//! # fn main() {
//! let (router, document): (axum::Router, _) = ApiRouter::new().route(request_review).into_parts();
//!
//! let schemas = document.components.unwrap().schemas;
//! assert!(schemas.contains_key("Review"));
//! assert!(schemas.contains_key("MEMBER_AUTH_REVIEW_LIMIT_EXCEEDED"));
//! assert!(!schemas.contains_key("MEMBER_REVIEW_ALREADY_DECIDED"));
//! # }
//! ```

mod envelope;
mod extractors;
mod operation;

use axum::Router;
use utoipa::{
    ToSchema,
    openapi::{self, Info, OpenApi},
};

pub use self::{extractors::Documented, operation::OperationDoc};
use crate::{
    __private::{AxumPath, Boundary, Catalog, Listed},
    Operation,
    axum::{ApiHandler, Extractors, route},
};

/// An axum router and its OpenAPI document, built together.
#[must_use]
pub struct ApiRouter<S = ()> {
    router: Router<S>,
    document: OpenApi,
}

impl<S: Clone + Send + Sync + 'static> ApiRouter<S> {
    /// A router without routes.
    pub fn new() -> Self {
        Self { router: Router::new(), document: OpenApi::default() }
    }

    /// Serves `handler` as [`route`] does, and documents its inputs, its success and its errors.
    ///
    /// # Panics
    ///
    /// If the operation has a handler already, or two different schemas have one name.
    #[track_caller]
    pub fn route<H, Args, Via>(self, handler: H) -> Self
    where
        H: ApiHandler<Args, Data: ToSchema>,
        H::Operation: Listed<Path: AxumPath> + Operation<Catalog: Boundary>,
        Args: Extractors<H::Operation, S, Via> + Documented,
        Via: 'static,
    {
        self.route_with(handler, |_| {})
    }

    /// Like [`route`](Self::route), and then lets `edit` add a summary, tags or anything else.
    #[track_caller]
    pub fn route_with<H, Args, Via>(
        self,
        handler: H,
        edit: impl FnOnce(&mut openapi::path::Operation),
    ) -> Self
    where
        H: ApiHandler<Args, Data: ToSchema>,
        H::Operation: Listed<Path: AxumPath> + Operation<Catalog: Boundary>,
        Args: Extractors<H::Operation, S, Via> + Documented,
        Via: 'static,
    {
        let mut doc = OperationDoc::new::<H::Operation, H::Data>();
        Args::document(&mut doc);
        edit(&mut doc.operation);
        let document = doc.into_document(info::<<H::Operation as Listed>::Catalog>());
        self.merge(Self { router: route(handler), document })
    }

    /// Adds the routes of `other`.
    ///
    /// # Panics
    ///
    /// If both have one route, or two different schemas have one name.
    #[track_caller]
    pub fn merge(self, other: Self) -> Self {
        let (mut document, added) = (self.document, other.document);
        if document.paths.paths.is_empty() {
            document.info = added.info;
        }
        document.paths.merge(added.paths);
        let components = document.components.get_or_insert_default();
        operation::merge_components(components, added.components.unwrap_or_default());
        Self { router: self.router.merge(other.router), document }
    }

    /// Gives the routes so far their state, so that routers of different states can be merged.
    pub fn with_state<Next>(self, state: S) -> ApiRouter<Next> {
        ApiRouter { router: self.router.with_state(state), document: self.document }
    }

    /// The router, and the document under the catalog's name and version.
    pub fn into_parts(self) -> (Router<S>, OpenApi) {
        (self.router, self.document)
    }
}

impl<S: Clone + Send + Sync + 'static> Default for ApiRouter<S> {
    fn default() -> Self {
        Self::new()
    }
}

fn info<C: Catalog>() -> Info {
    Info::new(C::NAME, C::VERSION)
}
