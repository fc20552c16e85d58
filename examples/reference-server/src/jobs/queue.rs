//! A table of jobs, and every change to a job's state.

use std::{sync::Arc, time::Duration};

use faultbook::Unexpected;
use tokio::sync::Notify;

use super::{Job, JobError, MAX_ATTEMPTS, backoff, metrics::Counters};
use crate::{context::Context, db::Query, text::Id};

/// The most jobs in one claim.
pub(super) const BATCH: usize = 32;
const MAX_ERROR_CHARS: usize = 1000;

/// A table of jobs.
#[derive(Debug)]
pub struct Queue {
    pub(crate) name: &'static str,
    pub(super) table: &'static str,
    pub(super) context: Context,
    /// How long one attempt may take.
    pub(super) timeout: Duration,
    pub(super) woken: Notify,
    pub(super) counters: Counters,
}

/// Jobs that are one worker's until their lease ends.
#[derive(Debug)]
pub struct Claim {
    id: Id,
    /// At most one batch.
    pub jobs: Vec<Job>,
}

impl Queue {
    pub(crate) fn new(
        name: &'static str,
        table: &'static str,
        context: Context,
        timeout: Duration,
    ) -> Arc<Self> {
        let (woken, counters) = Default::default();
        Arc::new(Self { name, table, context, timeout, woken, counters })
    }

    /// Adds a job to a table that has no columns of its own. `false`: it has this event already.
    ///
    /// `sql` is that of the caller's transaction, or of the database.
    pub(crate) async fn insert<'q>(
        &self,
        event_id: &Id,
        payload: &str,
        sql: impl FnOnce(&str) -> Query<'q>,
    ) -> Result<bool, Unexpected> {
        let now = self.context.clock.now();
        let insert = format!(
            "INSERT INTO {} (event_id, payload, available_at, created_at, updated_at)
             VALUES (?, ?, ?, ?, ?)",
            self.table
        );
        let insert = sql(&insert).bind(event_id).bind(payload).bind(now).bind(now).bind(now);
        insert.execute_unless_duplicate().await
    }

    /// Tells this process's worker that a job was committed. Other processes find it by polling.
    pub(crate) fn wake(&self) {
        self.woken.notify_one();
    }

    /// Takes the jobs that are due, passing over those that another worker is taking.
    ///
    /// The lease is `available_at`: a `processing` row falls due again if its worker dies.
    pub async fn claim(&self) -> Result<Claim, Unexpected> {
        let Self { table, context, .. } = self;
        let mut claim = Claim { id: Id::generate(), jobs: Vec::new() };
        let mut tx = context.db.begin_in_index_order().await?;
        let now = context.clock.now();
        // One status at a time reads the index in order. `IN` would sort the whole backlog.
        for status in ["processing", "retry_wait", "pending"] {
            let room = BATCH - claim.jobs.len();
            if room == 0 {
                break;
            }
            let due = format!(
                "SELECT id, event_id, payload, attempt_count + 1 AS attempt_count, created_at
                 FROM {table} WHERE status = '{status}' AND available_at <= ?
                 ORDER BY available_at LIMIT {room} FOR UPDATE SKIP LOCKED"
            );
            claim.jobs.extend(tx.sql(&due).bind(now).all::<Job>().await?);
        }
        if !claim.jobs.is_empty() {
            let lease = format!(
                "UPDATE {table} SET status = 'processing', attempt_count = attempt_count + 1,
                     claim_id = ?, available_at = ?, updated_at = ?
                 WHERE {}",
                id_in_batch()
            );
            let lease = tx.sql(&lease).bind(&claim.id).bind(now + 2 * self.timeout).bind(now);
            bind_batch(lease, claim.jobs.iter()).execute().await?;
        }
        tx.commit().await?;
        Ok(claim)
    }

    /// Records each job's result, unless another claim has taken the job since.
    pub async fn record(
        &self,
        claim: &Claim,
        results: Vec<Result<(), JobError>>,
    ) -> Result<(), Unexpected> {
        let mut delivered = Vec::new();
        let mut failed = Vec::new();
        for (job, result) in claim.jobs.iter().zip(results) {
            match result {
                Ok(()) => delivered.push(job),
                Err(error) => failed.push((job, error)),
            }
        }
        if !delivered.is_empty() {
            self.record_deliveries(claim, &delivered).await?;
        }
        for (job, error) in failed {
            self.record_failure(claim, job, error).await?;
        }
        Ok(())
    }

    async fn record_deliveries(&self, claim: &Claim, jobs: &[&Job]) -> Result<(), Unexpected> {
        let now = self.context.clock.now();
        let update = format!(
            "UPDATE {} SET status = 'delivered', claim_id = NULL, delivered_at = ?, updated_at = ?
             WHERE claim_id = ? AND {}",
            self.table,
            id_in_batch()
        );
        let update = self.context.db.sql(&update).bind(now).bind(now).bind(&claim.id);
        bind_batch(update, jobs.iter().copied()).execute().await?;
        for job in jobs {
            self.counters.count_delivery(now.since(job.created_at));
        }
        Ok(())
    }

    async fn record_failure(
        &self,
        claim: &Claim,
        job: &Job,
        error: JobError,
    ) -> Result<(), Unexpected> {
        let (status, wait, reason) = match error {
            JobError::Retry { reason, not_before } if job.attempt_count < MAX_ATTEMPTS => {
                ("retry_wait", backoff::delay(job.attempt_count, not_before), reason)
            }
            JobError::Retry { reason, .. } => {
                ("review_required", Duration::ZERO, format!("no attempts left: {reason}"))
            }
            JobError::Review(reason) => ("review_required", Duration::ZERO, reason),
        };
        // A reason may quote the other side, which can send anything.
        let reason: String = reason.chars().filter(|&c| c != '\0').take(MAX_ERROR_CHARS).collect();
        tracing::warn!(queue = self.name, event_id = %job.event_id, status, reason, "a job failed");

        let now = self.context.clock.now();
        let update = format!(
            "UPDATE {} SET status = ?, claim_id = NULL, last_error = ?, available_at = ?,
                 updated_at = ?
             WHERE id = ? AND claim_id = ?",
            self.table
        );
        let update = self.context.db.sql(&update).bind(status).bind(reason).bind(now + wait);
        update.bind(now).bind(job.id).bind(&claim.id).execute().await?;
        Ok(())
    }

    /// Gives a job in review a fresh set of attempts. `false`: there is no such job in review.
    pub(super) async fn requeue(&self, job_id: i64) -> Result<bool, Unexpected> {
        let now = self.context.clock.now();
        let update = format!(
            "UPDATE {} SET status = 'pending', attempt_count = 0, available_at = ?, updated_at = ?
             WHERE id = ? AND status = 'review_required'",
            self.table
        );
        let update = self.context.db.sql(&update).bind(now).bind(now).bind(job_id);
        let requeued = update.execute().await? > 0;
        self.wake();
        Ok(requeued)
    }
}

fn id_in_batch() -> String {
    format!("id IN ({})", ["?"; BATCH].join(", "))
}

/// Repeats the ids to fill a batch, so that one prepared statement serves every size.
fn bind_batch<'q, 'j>(query: Query<'q>, jobs: impl Iterator<Item = &'j Job> + Clone) -> Query<'q> {
    jobs.cycle().take(BATCH).fold(query, |query, job| query.bind(job.id))
}
