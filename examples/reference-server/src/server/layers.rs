//! What happens around every request.

use std::time::Duration;

use axum::{
    Router,
    body::Bytes,
    extract::{FromRequest, Request, State},
    http::StatusCode,
    middleware::{Next, from_fn, from_fn_with_state},
    response::{IntoResponse, Response},
};
use faultbook::{ApiLayer, RequestId};
use tokio_util::task::TaskTracker;
use tower_http::{
    limit::RequestBodyLimitLayer,
    trace::{DefaultOnResponse, TraceLayer},
};
use tracing::{Level, Span, field::display};

use crate::http::MAX_BODY_BYTES;

const BODY_TIMEOUT: Duration = Duration::from_secs(20);

/// The last layer is the outermost.
pub fn around(router: Router, api: ApiLayer, tasks: TaskTracker) -> Router {
    let log = TraceLayer::new_for_http()
        .make_span_with(span)
        .on_response(DefaultOnResponse::new().level(Level::INFO))
        .on_failure(());
    router
        .layer(from_fn(read_body_first))
        .layer(RequestBodyLimitLayer::new(MAX_BODY_BYTES))
        .layer(log)
        .layer(api)
        .layer(from_fn_with_state(tasks, run_to_the_end))
}

fn span(request: &Request) -> Span {
    let request_id = RequestId::current().map(display);
    tracing::info_span!("http", request_id, method = %request.method(), path = request.uri().path())
}

/// To an extractor, a body that is too slow is an invalid request, which no client sends again.
async fn read_body_first(request: Request, next: Next) -> Result<Response, StatusCode> {
    let (head, body) = request.into_parts();
    let read = tokio::time::timeout(BODY_TIMEOUT, Bytes::from_request(Request::new(body), &()));
    let read = read.await.map_err(|_| StatusCode::REQUEST_TIMEOUT)?;
    let body = read.map_err(|refusal| refusal.status())?;
    Ok(next.run(Request::from_parts(head, body.into())).await)
}

/// A handler is dropped when its client hangs up, which could be between a commit and what follows
/// it. In a task of its own, it is not.
async fn run_to_the_end(
    State(tasks): State<TaskTracker>,
    request: Request,
    next: Next,
) -> Response {
    let answered = tasks.spawn(next.run(request)).await;
    answered.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}
