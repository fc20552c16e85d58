//! What every service works with.

use tokio_util::task::TaskTracker;

use crate::{auth::Hash, clock::Clock, db::Database};

#[derive(Debug, Clone)]
pub struct Context {
    pub db: Database,
    pub clock: Clock,
    pub admin_token: Hash,
    /// Work that outlives its caller. Shutdown waits for it.
    pub tasks: TaskTracker,
}
