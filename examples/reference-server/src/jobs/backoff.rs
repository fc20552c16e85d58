//! When to try again.

use std::time::Duration;

/// After this many attempts, which take 10 to 21 hours, a job goes to review.
pub const MAX_ATTEMPTS: i64 = 32;

const LONGEST_BACKOFF: Duration = Duration::from_hours(1);
const LONGEST_REQUESTED_WAIT: Duration = Duration::from_hours(24);

/// The wait after `attempts` failures. It doubles from one second, and is cut at random by up to
/// half, so that jobs which failed together do not come back together.
pub fn delay(attempts: i64, not_before: Duration) -> Duration {
    let doubled = Duration::from_secs(1 << (attempts - 1).clamp(0, 31));
    let jittered = doubled.min(LONGEST_BACKOFF).mul_f64(rand::random_range(0.5..=1.0));
    jittered.max(not_before.min(LONGEST_REQUESTED_WAIT))
}
