//! The routes for a load balancer and for Prometheus.

use axum::{extract::State, http::StatusCode};
use faultbook::{FailureCounts, Unexpected};

use crate::{
    context::Context,
    jobs::{self, review::Queues},
};

/// Says whether the database answers.
#[utoipa::path(
    get,
    path = "/healthz",
    tag = "operations",
    operation_id = "getHealth",
    responses(
        (status = 200, description = "It does.", body = String),
        (status = 503, description = "It does not."),
    ),
)]
pub async fn healthz(State(context): State<Context>) -> Result<&'static str, StatusCode> {
    context.db.sql("SELECT 1").execute().await.map_err(unavailable)?;
    Ok("ok\n")
}

/// Failures by code, and the state of the queues, in Prometheus's text format.
#[utoipa::path(
    get,
    path = "/metrics",
    tag = "operations",
    operation_id = "getMetrics",
    responses(
        (status = 200, description = "The metrics.", body = String),
        (status = 503, description = "The database does not answer."),
    ),
)]
pub async fn metrics(
    State((queues, failures)): State<(Queues, FailureCounts)>,
) -> Result<String, StatusCode> {
    Ok(failures.to_prometheus() + &jobs::to_prometheus(&queues.all).await.map_err(unavailable)?)
}

fn unavailable(error: Unexpected) -> StatusCode {
    tracing::error!(?error, "the database does not answer");
    StatusCode::SERVICE_UNAVAILABLE
}
