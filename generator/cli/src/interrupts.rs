//! Makes Ctrl-C wait for a job that must not be left half done.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
};

use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag, low_level,
};

pub(crate) struct Interrupts {
    may_stop: Arc<AtomicBool>,
    /// The signal that is waiting, or 0.
    received: Arc<AtomicUsize>,
}

impl Interrupts {
    /// Outside [`Self::deferred`], the signals end the process at once, as they did before.
    pub fn catch() -> io::Result<Self> {
        let (may_stop, received) = (Arc::new(AtomicBool::new(true)), Arc::default());
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, Arc::clone(&received), signal as usize)?;
            flag::register_conditional_default(signal, Arc::clone(&may_stop))?;
        }
        Ok(Self { may_stop, received })
    }

    /// Runs `job` to its end, and only then acts on a signal that came meanwhile.
    pub fn deferred<T>(&self, job: impl FnOnce() -> T) -> T {
        self.may_stop.store(false, SeqCst);
        let result = job();
        self.may_stop.store(true, SeqCst);
        match self.received.load(SeqCst) {
            0 => {}
            signal => _ = low_level::emulate_default_handler(signal as i32),
        }
        result
    }
}
