//! What happens around every request.

use std::time::{Duration, Instant};

use axum::{
    body::Body,
    extract::{Request, State},
    http::StatusCode,
    middleware::Next,
    response::{IntoResponse, Response},
};
use futures_util::TryStreamExt;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

const MAX_BODY_BYTES: usize = 128 * 1024;
const MAX_DISCARDED_BYTES: usize = 64 * 1024 * 1024;
const BODY_TIMEOUT: Duration = Duration::from_secs(20);

/// Reads the body before anything else, so the limits hold for every route and every caller.
pub async fn limit_body(request: Request, next: Next) -> Result<Response, StatusCode> {
    let (head, body) = request.into_parts();
    let body =
        timeout(BODY_TIMEOUT, read(body)).await.unwrap_or(Err(StatusCode::REQUEST_TIMEOUT))?;
    Ok(next.run(Request::from_parts(head, body.into())).await)
}

/// An oversized body is read on and discarded: a client that is cut off while it sends sees a
/// broken connection, not the 413.
async fn read(body: Body) -> Result<Vec<u8>, StatusCode> {
    let (mut chunks, mut kept, mut length) = (body.into_data_stream(), Vec::new(), 0);
    while length <= MAX_DISCARDED_BYTES
        && let Some(chunk) = chunks.try_next().await.map_err(|_| StatusCode::BAD_REQUEST)?
    {
        length += chunk.len();
        if length <= MAX_BODY_BYTES {
            kept.extend_from_slice(&chunk);
        }
    }
    if length <= MAX_BODY_BYTES { Ok(kept) } else { Err(StatusCode::PAYLOAD_TOO_LARGE) }
}

pub async fn log_request(request: Request, next: Next) -> Response {
    let (method, uri, started) = (request.method().clone(), request.uri().clone(), Instant::now());
    let response = next.run(request).await;
    let (status, millis) = (response.status().as_u16(), started.elapsed().as_millis() as u64);
    tracing::info!(%method, path = uri.path(), status, millis, "answered");
    response
}

/// A handler is dropped when its client hangs up, which could be between a commit and what follows
/// it. In a task of its own, it is not.
pub async fn run_to_the_end(
    State(tasks): State<TaskTracker>,
    request: Request,
    next: Next,
) -> Response {
    let answered = tasks.spawn(next.run(request)).await;
    answered.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}
