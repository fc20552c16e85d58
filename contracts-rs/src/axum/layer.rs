//! Gives each request its id, and keeps it at hand while the request is served.

use std::{
    convert::Infallible,
    sync::Arc,
    task::{Context, Poll},
};

use axum::{
    extract::{FromRequestParts, OriginalUri},
    http::{HeaderMap, HeaderName, HeaderValue, Request, Response, Uri, request::Parts},
};
use futures_util::{
    TryFutureExt,
    future::{BoxFuture, Either},
};
use tower_layer::Layer;
use tower_service::Service;
use tracing::Instrument;

use super::FailureCounts;
use crate::RequestId;

const X_REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

tokio::task_local! {
    static SERVING: Arc<Serving>;
}

/// Kept in the request too, for a middleware that moves the request to another task.
pub(super) struct Serving {
    request_id: RequestId,
    uri: Uri,
    counts: FailureCounts,
}

/// Gives each request a fresh [`RequestId`] and counts failures. Add it last, so that it is outermost.
///
/// The id is in the `x-request-id` header of every response, in the body of a failure, and on a
/// `tracing` span around the request. One that a client sends is never adopted.
#[derive(Debug, Clone, Default)]
pub struct ApiLayer {
    counts: FailureCounts,
    logged_headers: Arc<[HeaderName]>,
}

impl ApiLayer {
    /// A layer whose counts are all zero.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also puts this header of each request on its span, as `upstream`: a gateway's request or trace id.
    #[must_use]
    pub fn log_header(mut self, name: HeaderName) -> Self {
        self.logged_headers = self.logged_headers.iter().cloned().chain([name]).collect();
        self
    }

    /// The counts of the failures sent through this layer, now and later.
    pub fn failure_counts(&self) -> FailureCounts {
        self.counts.clone()
    }
}

impl<S> Layer<S> for ApiLayer {
    type Service = ApiService<S>;

    fn layer(&self, inner: S) -> ApiService<S> {
        ApiService { inner, layer: self.clone() }
    }
}

/// The service that [`ApiLayer`] makes.
#[derive(Debug, Clone)]
pub struct ApiService<S> {
    inner: S,
    layer: ApiLayer,
}

impl<S, In, Out> Service<Request<In>> for ApiService<S>
where
    S: Service<Request<In>, Response = Response<Out>, Future: Send + 'static>,
{
    type Response = S::Response;
    type Error = S::Error;
    type Future = BoxFuture<'static, Result<S::Response, S::Error>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.inner.poll_ready(context)
    }

    fn call(&mut self, mut request: Request<In>) -> Self::Future {
        // Under a second layer, the outer one's id stands, so that header and body still agree.
        let request_id = RequestId::for_response();
        let (uri, counts) = (original_uri(&request).clone(), self.layer.counts.clone());
        let serving = Arc::new(Serving { request_id, uri, counts });
        request.extensions_mut().insert(serving.clone());
        // At the highest level, so that no filter keeps an event and drops its id.
        let logged = self
            .layer
            .logged_headers
            .iter()
            .filter_map(|name| Some((name, request.headers().get(name)?)));
        let upstream = logged
            .map(|(name, value)| format!("{name}={value:?}"))
            .reduce(|all, next| all + " " + &next);
        let span = tracing::error_span!(target: "faultbook", "request", %request_id, upstream = upstream.map(tracing::field::display));
        let call = || SERVING.sync_scope(serving.clone(), || self.inner.call(request));
        let response = span.in_scope(call).map_ok(move |mut response| {
            set_request_id(response.headers_mut(), request_id);
            response
        });
        Box::pin(SERVING.scope(serving, response).instrument(span))
    }
}

impl RequestId {
    /// The id of the request that this task serves under an [`ApiLayer`].
    ///
    /// A spawned task has none: pass the id to it.
    pub fn current() -> Option<Self> {
        SERVING.try_with(|serving| serving.request_id).ok()
    }
}

/// Extracts the id that the [`ApiLayer`] gave, or a new id where there is no layer.
impl<S: Sync> FromRequestParts<S> for RequestId {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let serving = parts.extensions.get::<Arc<Serving>>();
        Ok(serving.map_or_else(Self::random, |serving| serving.request_id))
    }
}

/// Runs `future` as part of the request that `serving` was taken from.
pub(super) fn resume<F: Future>(
    serving: Option<Arc<Serving>>,
    future: F,
) -> impl Future<Output = F::Output> {
    match serving {
        Some(serving) => Either::Left(SERVING.scope(serving, future)),
        None => Either::Right(future),
    }
}

/// The URI as the client sent it, with the prefix that `nest` takes off.
pub(super) fn original_uri<B>(request: &Request<B>) -> &Uri {
    request.extensions().get::<OriginalUri>().map_or(request.uri(), |OriginalUri(uri)| uri)
}

/// The path of the request that this task serves, or nothing where there is no layer.
pub(super) fn current_path() -> String {
    SERVING.try_with(|serving| serving.uri.path().to_owned()).unwrap_or_default()
}

/// Returns whether there is a layer to count it.
pub(super) fn count_failure(code: &'static str) -> bool {
    SERVING.try_with(|serving| serving.counts.add(code)).is_ok()
}

pub(super) fn set_request_id(headers: &mut HeaderMap, request_id: RequestId) {
    let value = HeaderValue::from_str(request_id.as_str()).expect("an id is visible ASCII");
    headers.insert(X_REQUEST_ID, value);
}
