//! When to try again, and for how long.

use std::time::Duration;

const LONGEST_BACKOFF: Duration = Duration::from_hours(1);
const LONGEST_REQUESTED_WAIT: Duration = Duration::from_hours(24);
/// The waits that are shorter than the longest. Together they take over half an hour.
const SHORT_WAITS: i64 = 12;

/// The wait after `attempts` failures. It doubles from one second, and is cut at random by up to
/// half, so that jobs which failed together do not come back together.
pub fn delay(attempts: i64, not_before: Duration) -> Duration {
    let doubled = Duration::from_secs(1 << (attempts - 1).clamp(0, SHORT_WAITS));
    let jittered = doubled.min(LONGEST_BACKOFF).mul_f64(rand::random_range(0.5..=1.0));
    jittered.max(not_before.min(LONGEST_REQUESTED_WAIT))
}

/// How many attempts last for `patience`, even if every wait is cut by half.
pub fn attempts_to_last(patience: Duration) -> i64 {
    SHORT_WAITS + patience.div_duration_f64(LONGEST_BACKOFF / 2).ceil() as i64
}
