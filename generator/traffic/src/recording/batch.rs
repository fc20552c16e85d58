//! Entries as they are written, kept together so that they can be parsed side by side.

use std::{mem, ops::Range};

use faultbook_wire::json::Lazy;

use super::{Entry, Place};

/// Enough work to be worth sharing between threads, and little enough to stay in the cache.
const FULL_BYTES: usize = 1 << 20;

/// Reads one entry of a format.
pub(super) type Format = for<'a> fn(&'a Lazy<'_>) -> Entry<'a>;

/// Where an entry's text is among a batch's bytes, or why it is not kept.
pub(super) type Extent = Result<Range<usize>, &'static str>;

/// Consecutive entries of one recording.
pub(crate) struct Batch {
    format: Format,
    pub(super) bytes: Vec<u8>,
    entries: Vec<(Place, Extent)>,
}

/// Collects entries, and hands each full batch on.
pub(super) struct Batcher<'a> {
    pub batch: Batch,
    visit: &'a mut dyn FnMut(Batch),
}

impl Batch {
    fn new(format: Format) -> Self {
        // The last entry runs past the mark.
        Self { format, bytes: Vec::with_capacity(2 * FULL_BYTES), entries: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn place(&self, index: usize) -> Place {
        self.entries[index].0
    }

    /// Parses one entry, and gives it to `visit`.
    pub fn parse<T>(&self, index: usize, visit: impl FnOnce(Entry<'_>) -> T) -> T {
        let json = self.entries[index].1.clone().and_then(|extent| {
            let text = str::from_utf8(&self.bytes[extent])
                .or(Err("this response is not recorded in UTF-8"))?;
            Lazy::of_body(text).ok_or("this line is not JSON")
        });
        visit(json.as_ref().map_err(|reason| *reason).and_then(self.format))
    }
}

impl<'a> Batcher<'a> {
    pub fn new(format: Format, visit: &'a mut dyn FnMut(Batch)) -> Self {
        Self { batch: Batch::new(format), visit }
    }

    pub fn add(&mut self, place: Place, extent: Extent) {
        self.batch.entries.push((place, extent));
        if self.batch.bytes.len() >= FULL_BYTES {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        let next = Batch::new(self.batch.format);
        (self.visit)(mem::replace(&mut self.batch, next));
    }
}
