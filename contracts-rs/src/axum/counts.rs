//! Counts failures by code, of which a load balancer sees at most the status.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

const METRIC: &str = "api_failures_total";

/// How often an [`ApiLayer`](super::ApiLayer) has sent each code. Clones share the counts.
#[derive(Debug, Clone, Default)]
pub struct FailureCounts(Arc<Mutex<BTreeMap<&'static str, u64>>>);

impl FailureCounts {
    /// How often `code` was sent.
    pub fn get(&self, code: &str) -> u64 {
        self.lock().get(code).copied().unwrap_or(0)
    }

    /// The count of each code that was sent.
    pub fn snapshot(&self) -> BTreeMap<&'static str, u64> {
        self.lock().clone()
    }

    /// The counter `api_failures_total`, labelled by `code`, in Prometheus's text format.
    pub fn to_prometheus(&self) -> String {
        let mut text =
            format!("# HELP {METRIC} Failures sent, by code.\n# TYPE {METRIC} counter\n");
        let line = |(code, count)| format!("{METRIC}{{code=\"{code}\"}} {count}\n");
        text.extend(self.snapshot().into_iter().map(line));
        text
    }

    pub(super) fn add(&self, code: &'static str) {
        *self.lock().entry(code).or_default() += 1;
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<&'static str, u64>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
