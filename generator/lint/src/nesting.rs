//! Runs a parser on a stack that its file cannot overflow.
//!
//! oxc and syn recurse without a limit, and an overflow cannot be caught. But no level of nesting
//! opens without a token, so a count of tokens bounds the depth, and the stack is sized from that.
//! A count that is far too high does no harm: a stack takes memory only as far as it is used.

use std::{cell::Cell, ops::Range, panic, sync::Mutex, thread};

use rayon::prelude::*;

/// Why a file has no syntax tree.
#[derive(Debug, Clone)]
pub struct Unparsed {
    /// Where reading it stopped.
    pub bytes: Range<usize>,
    /// What is wrong, as in "it nests brackets over 256 deep".
    pub reason: String,
}

/// Stack for all that does not grow with a file.
const BASE_BYTES: usize = 1 << 20;

/// What a worker has for its files. Enough for nearly all, as a thread of their own costs time.
const WORKER_BYTES: usize = 32 << 20;

/// With these two, stacks take little enough address space for a `ulimit -v` of 2 GiB.
const MAX_WORKERS: usize = 8;
const ONE_AT_A_TIME_BYTES: usize = 64 << 20;

thread_local! {
    /// The stack that this thread is known to have to spare.
    static SPARE_BYTES: Cell<usize> = const { Cell::new(0) };
}

/// Maps `items` in parallel, on threads with the stack that most files need.
pub fn map_on_workers<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    let workers = rayon::ThreadPoolBuilder::new()
        .num_threads(thread::available_parallelism().map_or(1, usize::from).min(MAX_WORKERS))
        .stack_size(BASE_BYTES + WORKER_BYTES)
        .start_handler(|_| SPARE_BYTES.set(WORKER_BYTES));
    match workers.build() {
        Ok(pool) => pool.install(|| items.par_iter().map(&work).collect()),
        Err(_) => items.iter().map(work).collect(),
    }
}

/// Whether the calling thread has `bytes` of stack to spare.
pub fn has_stack(bytes: usize) -> bool {
    bytes <= SPARE_BYTES.get()
}

/// Runs `work` with `bytes` of stack, on a thread of its own if this one has less.
pub fn with_stack<T: Send>(
    bytes: usize,
    work: impl FnOnce() -> Result<T, Unparsed> + Send,
) -> Result<T, Unparsed> {
    static LARGE_STACK: Mutex<()> = Mutex::new(());
    if has_stack(bytes) {
        return work();
    }
    let _turn = (bytes > ONE_AT_A_TIME_BYTES).then(|| LARGE_STACK.lock());
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(bytes.saturating_add(BASE_BYTES));
        let thread = builder.spawn_scoped(scope, work).map_err(|_| Unparsed {
            bytes: 0..0,
            reason: format!("the system refuses the {} MiB of stack that it may need", bytes >> 20),
        })?;
        thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}
