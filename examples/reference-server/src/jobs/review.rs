//! The admin's routes to the jobs in review.

use std::sync::Arc;

use axum::extract::{FromRef, Path, Query, State};
use faultbook::{ApiResult, ApiRouter};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Queue;
use crate::{
    auth::Admin,
    clock::Timestamp,
    context::Context,
    contract::{errors, operations},
    text::Id,
};

/// The queues of the services that this process runs.
#[derive(Clone)]
pub struct Queues {
    pub context: Context,
    pub all: Arc<[Arc<Queue>]>,
}

impl Queues {
    fn named(&self, name: &str) -> Option<&Arc<Queue>> {
        self.all.iter().find(|queue| queue.name == name)
    }
}

impl FromRef<Queues> for Context {
    fn from_ref(queues: &Queues) -> Self {
        queues.context.clone()
    }
}

pub fn routes() -> ApiRouter<Queues> {
    ApiRouter::new().route(list).route(requeue)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Page {
    /// The last id of the page before. A page has 100 jobs at most.
    after: Option<i64>,
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
#[serde(rename_all = "camelCase")]
struct JobInReview {
    id: i64,
    event_id: Id,
    /// JSON, as it was committed.
    payload: String,
    attempt_count: i64,
    last_error: String,
    updated_at: Timestamp,
}

async fn list(
    _: Admin,
    State(queues): State<Queues>,
    Path(name): Path<String>,
    Query(page): Query<Page>,
) -> ApiResult<Vec<JobInReview>, operations::ListJobsInReview> {
    let table = queues.named(&name).ok_or(errors::RequestParamInvalid)?.table;
    let select = format!(
        "SELECT id, event_id, payload, attempt_count, last_error, updated_at FROM {table}
         WHERE status = 'review_required' AND id > ? ORDER BY id LIMIT 100"
    );
    Ok(queues.context.db.sql(&select).bind(page.after.unwrap_or(0)).all().await?)
}

async fn requeue(
    _: Admin,
    State(queues): State<Queues>,
    Path((name, job_id)): Path<(String, i64)>,
) -> ApiResult<(), operations::RequeueJob> {
    let queue = queues.named(&name).ok_or(errors::RequestParamInvalid)?;
    if !queue.requeue(job_id).await? {
        return Err(errors::JobNotInReview.into());
    }
    tracing::info!(queue = name, job_id, "an admin requeued a job");
    Ok(())
}
