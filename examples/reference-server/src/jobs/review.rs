//! The admin's routes to the jobs in review.

use axum::extract::FromRef;
use utoipa::IntoParams;

use super::Queue;
use crate::prelude::*;

/// The queues of the services that this process runs.
#[derive(Clone)]
pub struct Queues {
    pub context: Context,
    pub all: Arc<[Arc<Queue>]>,
}

impl Queues {
    fn named(&self, name: &str) -> Result<&Arc<Queue>, errors::RequestParamInvalid> {
        self.all.iter().find(|queue| queue.name == name).ok_or(errors::RequestParamInvalid)
    }
}

impl FromRef<Queues> for Context {
    fn from_ref(queues: &Queues) -> Self {
        queues.context.clone()
    }
}

pub fn routes() -> ApiRouter<Queues> {
    ApiRouter::new()
        .route_with(list, about("Review", "List the jobs of payments, consume, outbox or inbox"))
        .route_with(requeue, about("Review", "Give a job a fresh set of attempts"))
        .route_with(requeue_all, about("Review", "Give every job in review a fresh set"))
        .route_with(resolve, about("Review", "Close a job that was settled by hand"))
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
    let cases = queues.named(&name)?.cases_in_review();
    let select = format!(
        "SELECT id, event_id, payload, attempt_count, last_error, updated_at FROM {cases}
         AND id > ? ORDER BY id LIMIT 100"
    );
    Ok(queues.context.db.sql(&select, (page.after.unwrap_or(0),)).all().await?)
}

async fn requeue(
    _: Admin,
    State(queues): State<Queues>,
    Path((name, job_id)): Path<(String, i64)>,
) -> ApiResult<(), operations::RequeueJob> {
    if !release(queues.named(&name)?, job_id, "pending").await? {
        return Err(errors::JobNotInReview.into());
    }
    Ok(())
}

#[derive(Serialize, ToSchema)]
struct Requeued {
    count: u64,
}

async fn requeue_all(
    _: Admin,
    State(queues): State<Queues>,
    Path(name): Path<String>,
) -> ApiResult<Requeued, operations::RequeueAllJobs> {
    let queue = queues.named(&name)?;
    let (table, now) = (queue.table, queues.context.clock.now());
    let update = format!(
        "UPDATE {table} SET status = 'pending', attempt_count = 0, available_at = ?, updated_at = ?
         WHERE status = 'review_required'"
    );
    let count = queues.context.db.sql(&update, (now, now)).count().await?;
    queue.wake();
    tracing::info!(queue = queue.name, count, "an admin requeued every job in review");
    Ok(Requeued { count })
}

async fn resolve(
    _: Admin,
    State(queues): State<Queues>,
    Path((name, job_id)): Path<(String, i64)>,
) -> ApiResult<(), operations::ResolveJob> {
    if !release(queues.named(&name)?, job_id, "resolved").await? {
        return Err(errors::JobNotInReview.into());
    }
    Ok(())
}

/// Gives `status` to the unfinished jobs of the case that this job stands for.
async fn release(queue: &Queue, job_id: i64, status: &str) -> Result<bool, Unexpected> {
    let Queue { name, table, case_column, context, .. } = queue;
    let select =
        format!("SELECT {case_column} FROM {table} WHERE id = ? AND status = 'review_required'");
    let Some((case,)) = context.db.sql(&select, (job_id,)).optional::<(Option<String>,)>().await?
    else {
        return Ok(false);
    };
    let update = format!(
        "UPDATE {table}
         SET status = ?, claim_id = NULL, attempt_count = 0, available_at = ?, updated_at = ?
         WHERE (id = ? OR {case_column} = ?) AND status NOT IN ('delivered', 'resolved')"
    );
    let now = context.clock.now();
    let count = context.db.sql(&update, (status, now, now, job_id, case)).count().await?;
    queue.wake();
    tracing::info!(queue = name, job_id, status, count, "an admin took a case out of review");
    Ok(count > 0)
}
