//! The queues' health, for Prometheus. Gauges are read from the tables; counters are per process.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use faultbook::Unexpected;

use super::Queue;
use crate::clock::Timestamp;

#[derive(Debug, Default)]
pub struct Counters {
    attempts: AtomicU64,
    deliveries: AtomicU64,
    latency_millis: AtomicU64,
}

impl Counters {
    pub fn count_attempt(&self) {
        self.attempts.fetch_add(1, Relaxed);
    }

    /// `latency` runs from the job's commit to its delivery.
    pub fn count_delivery(&self, latency: Duration) {
        self.deliveries.fetch_add(1, Relaxed);
        self.latency_millis.fetch_add(latency.as_millis() as u64, Relaxed);
    }
}

pub async fn to_prometheus(queues: &[Arc<Queue>]) -> Result<String, Unexpected> {
    let mut age = String::from("# TYPE jobs_oldest_pending_age_seconds gauge\n");
    let mut review = String::from("# TYPE jobs_review_required gauge\n");
    let mut attempts = String::from("# TYPE jobs_attempts_total counter\n");
    let mut latency = String::from("# TYPE jobs_delivery_latency_seconds summary\n");
    for queue in queues {
        let Queue { name, table, context, counters, .. } = &**queue;
        let gauges = format!(
            "SELECT
                 (SELECT MIN(created_at) FROM {table}
                  WHERE status IN ('pending', 'processing', 'retry_wait')),
                 (SELECT COUNT(*) FROM {table} WHERE status = 'review_required')"
        );
        let (oldest, in_review): (Option<Timestamp>, i64) = context.db.sql(&gauges).one().await?;
        let oldest = oldest.map_or(Duration::ZERO, |oldest| context.clock.now().since(oldest));
        let total_latency = Duration::from_millis(counters.latency_millis.load(Relaxed));

        let sample =
            |metric: &str, value: f64| format!("jobs_{metric}{{queue=\"{name}\"}} {value}\n");
        age += &sample("oldest_pending_age_seconds", oldest.as_secs_f64());
        review += &sample("review_required", in_review as f64);
        attempts += &sample("attempts_total", counters.attempts.load(Relaxed) as f64);
        latency += &sample("delivery_latency_seconds_sum", total_latency.as_secs_f64());
        latency +=
            &sample("delivery_latency_seconds_count", counters.deliveries.load(Relaxed) as f64);
    }
    Ok([age, review, attempts, latency].concat())
}
