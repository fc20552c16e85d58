//! Captures what the current thread logs.

use std::{cell::RefCell, io, sync::Once};

thread_local! {
    static LOGGED: RefCell<Vec<u8>> = RefCell::default();
}

struct ThreadLog;

impl io::Write for ThreadLog {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        LOGGED.with_borrow_mut(|logged| logged.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Every test that can log calls this first, since `tracing` remembers a call site that ran unheard.
pub fn start() {
    static SUBSCRIBER: Once = Once::new();
    SUBSCRIBER.call_once(|| {
        tracing_subscriber::fmt().with_ansi(false).with_writer(|| ThreadLog).init();
    });
    LOGGED.take();
}

pub fn lines() -> Vec<String> {
    String::from_utf8(LOGGED.take()).unwrap().lines().map(Into::into).collect()
}

#[track_caller]
pub fn only_line() -> String {
    let [line] = lines().try_into().unwrap();
    line
}
