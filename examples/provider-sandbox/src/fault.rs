//! The ways in which a provider can be told to fail.

use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::extract::{OriginalUri, Request, State};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{Html, IntoResponse, Redirect, Response};

use crate::ledger::Ledger;
use crate::{Forgery, Gateway};

const PADDING_BYTES: usize = 4 << 20;
const REDIRECTED: &str = "redirected";

/// A way for a provider to fail.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Fault {
    /// It never answers.
    Timeout,
    /// It answers 500.
    ServerError,
    /// It answers 429.
    RateLimited,
    /// It answers 200 with a web page.
    Garbage,
    /// It answers 200 with `{}`.
    EmptyObject,
    /// It answers 404 with a web page, as a misconfigured proxy would.
    WrongAddress,
    /// It gives the right answer, padded with megabytes of white space.
    Oversized,
    /// It redirects to an address that gives the right answer.
    Redirect,
    /// Google Play only: lookups work, and consuming answers 503.
    ConsumeFails,
    /// Apple only: its transactions are not properly signed.
    Forged(Forgery),
}

/// Counts the request, then answers it as the provider's present fault demands.
pub(crate) async fn inject(
    State((ledger, gateway)): State<(Arc<Ledger>, Gateway)>,
    OriginalUri(uri): OriginalUri,
    request: Request,
    next: Next,
) -> Response {
    *ledger.notes().calls.entry(gateway).or_default() += 1;
    match ledger.fault(gateway) {
        Some(Fault::Timeout) => std::future::pending().await,
        Some(Fault::ServerError) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
        Some(Fault::RateLimited) => StatusCode::TOO_MANY_REQUESTS.into_response(),
        Some(Fault::Garbage) => Html("<h1>Down for maintenance</h1>").into_response(),
        Some(Fault::EmptyObject) => "{}".into_response(),
        Some(Fault::WrongAddress) => {
            (StatusCode::NOT_FOUND, Html("<h1>Not found</h1>")).into_response()
        }
        Some(Fault::Oversized) => padded(next.run(request).await).await,
        Some(Fault::Redirect) if uri.query() != Some(REDIRECTED) => {
            Redirect::temporary(&format!("{}?{REDIRECTED}", uri.path())).into_response()
        }
        Some(Fault::ConsumeFails)
            if request.method() == Method::POST && uri.path().ends_with(":consume") =>
        {
            StatusCode::SERVICE_UNAVAILABLE.into_response()
        }
        _ => next.run(request).await,
    }
}

async fn padded(response: Response) -> Response {
    let status = response.status();
    let mut body = to_bytes(response.into_body(), usize::MAX).await.unwrap_or_default().to_vec();
    body.resize(body.len() + PADDING_BYTES, b' ');
    (status, Body::from(body)).into_response()
}
