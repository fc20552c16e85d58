//! A clock that stands still until it is advanced.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use reference_server::clock::{Clock, Timestamp};

#[derive(Clone)]
pub struct ManualClock(Arc<Mutex<Timestamp>>);

impl ManualClock {
    pub fn at(time: Timestamp) -> Self {
        Self(Arc::new(Mutex::new(time)))
    }

    pub fn now(&self) -> Timestamp {
        *self.0.lock().unwrap()
    }

    pub fn advance(&self, duration: Duration) {
        let mut now = self.0.lock().unwrap();
        *now = *now + duration;
    }
}

impl Default for ManualClock {
    fn default() -> Self {
        Self::at(Clock::default().now())
    }
}

impl From<ManualClock> for Clock {
    fn from(clock: ManualClock) -> Self {
        Self::new(move || clock.now())
    }
}
