//! The loop that runs a queue's jobs.

use std::{sync::Arc, time::Duration};

use anyhow::anyhow;
use faultbook::Unexpected;
use futures_util::future::join_all;
use tokio::{sync::Semaphore, time::timeout};
use tokio_util::sync::CancellationToken;

use super::{Claim, Handler, Job, JobError, MAX_ATTEMPTS, Queue, queue::BATCH};

/// Several batches, so that a slow job does not hold up the queue.
const MAX_IN_FLIGHT: usize = 4 * BATCH;

/// A queue and the handler of its jobs. Any number of processes can run one for the same table.
#[derive(Clone)]
pub struct Worker {
    /// Where the jobs come from.
    pub queue: Arc<Queue>,
    pub(crate) handler: Arc<dyn Handler>,
    /// The longest sleep. A commit in this process ends it at once.
    pub(crate) poll: Duration,
}

impl Worker {
    /// Runs jobs until `stop`, and then finishes those under way.
    pub async fn run(self, stop: CancellationToken) {
        let slots = Arc::new(Semaphore::new(MAX_IN_FLIGHT));
        let room_for_a_batch = || slots.clone().acquire_many_owned(BATCH as u32);
        while let Some(Ok(mut room)) = stop.run_until_cancelled(room_for_a_batch()).await {
            let mut claimed = 0;
            match self.queue.claim().await {
                Ok(claim) => {
                    claimed = claim.jobs.len();
                    let (worker, slots_in_use) = (self.clone(), room.split(claimed));
                    tokio::spawn(async move {
                        if let Err(error) = worker.work(claim).await {
                            tracing::error!(worker.queue.name, ?error, "cannot record results");
                        }
                        drop(slots_in_use);
                    });
                }
                Err(error) => tracing::error!(self.queue.name, ?error, "cannot claim jobs"),
            }
            if claimed < BATCH {
                stop.run_until_cancelled(timeout(self.poll, self.queue.woken.notified())).await;
            }
        }
        let _all_done = slots.acquire_many(MAX_IN_FLIGHT as u32).await;
    }

    /// Runs jobs until none is due, and counts them.
    pub async fn drain(&self) -> Result<usize, Unexpected> {
        let mut count = 0;
        loop {
            let claim = self.queue.claim().await?;
            if claim.jobs.is_empty() {
                return Ok(count);
            }
            count += claim.jobs.len();
            self.work(claim).await?;
        }
    }

    async fn work(&self, claim: Claim) -> Result<(), Unexpected> {
        let results = join_all(claim.jobs.iter().map(|job| self.attempt(job))).await;
        self.queue.record(&claim, results).await
    }

    async fn attempt(&self, job: &Job) -> Result<(), JobError> {
        if job.attempt_count > MAX_ATTEMPTS {
            return Err(JobError::retry(anyhow!("the last one never recorded a result")));
        }
        self.queue.counters.count_attempt();
        // The lease is twice this long, so an attempt ends while the job is still ours.
        let attempt = timeout(self.queue.timeout, self.handler.handle(job));
        attempt.await.unwrap_or_else(|_| Err(JobError::retry(anyhow!("timed out"))))
    }
}
