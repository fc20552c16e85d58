//! Steps through JSON that is too large to hold, one sign or one whole value at a time.

use std::{
    io::{self, BufRead, Read},
    ops::Range,
};

use faultbook_model::count_chars;
use serde::de::IgnoredAny;

use super::{BUFFER_BYTES, Place};

const MAX_VALUE_BYTES: usize = 128 << 20;
pub(super) const TOO_LONG: &str = "this is over the limit of 128 MiB; the rest is not read";

/// Why reading cannot go on.
pub(super) enum Stop {
    Malformed,
    TooLong,
    Io(io::Error),
}

pub(super) struct Stream<R> {
    input: R,
    /// Ends after a `}` or with the input, so that it cuts no number in two.
    window: Vec<u8>,
    /// How much of the window has been stepped over.
    passed: usize,
    place: Place,
}

impl<R: BufRead> Stream<R> {
    pub fn new(input: R) -> Self {
        Self { input, window: Vec::new(), passed: 0, place: Place { line: 1, column: 1 } }
    }

    /// Where the next step starts or, after one has failed, where the fault is.
    pub fn place(&self) -> Place {
        self.place
    }

    /// Calls `visit` at each member or item of the collection between the two brackets.
    pub fn each(
        &mut self,
        [opening, closing]: [u8; 2],
        mut visit: impl FnMut(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.expect(opening)?;
        if self.peek()? != Some(closing) {
            visit(self)?;
            while self.peek()? == Some(b',') {
                self.pass(1);
                visit(self)?;
            }
        }
        self.expect(closing)
    }

    /// Steps over a member's key and its colon.
    pub fn key(&mut self) -> Result<String, Stop> {
        let key = serde_json::from_slice(self.value()?.1).or(Err(Stop::Malformed))?;
        self.expect(b':').map(|()| key)
    }

    /// Steps over a value, and gives where it starts and its text.
    pub fn value(&mut self) -> Result<(Place, &[u8]), Stop> {
        self.peek()?;
        let place = self.place;
        loop {
            let mut values = serde_json::Deserializer::from_slice(self.ahead()).into_iter();
            let (value, length) = (values.next(), values.byte_offset());
            match value {
                Some(Ok(IgnoredAny)) => {
                    let text = self.pass(length);
                    return Ok((place, &self.window[text]));
                }
                Some(Err(error)) if error.is_eof() && self.widen()? => {}
                Some(Err(error)) => {
                    let lines = self.ahead().split_inclusive(|&byte| byte == b'\n');
                    let line_start: usize = lines.take(error.line() - 1).map(<[u8]>::len).sum();
                    self.pass(line_start + error.column().saturating_sub(1));
                    return Err(Stop::Malformed);
                }
                None => return Err(Stop::Malformed),
            }
        }
    }

    /// Fails unless nothing but space is left.
    pub fn end(&mut self) -> Result<(), Stop> {
        self.peek()?.map_or(Ok(()), |_| Err(Stop::Malformed))
    }

    fn expect(&mut self, sign: u8) -> Result<(), Stop> {
        if self.peek()? != Some(sign) {
            return Err(Stop::Malformed);
        }
        self.pass(1);
        Ok(())
    }

    /// Steps over space, and gives the byte after it.
    fn peek(&mut self) -> Result<Option<u8>, Stop> {
        loop {
            self.pass(self.ahead().len() - self.ahead().trim_ascii_start().len());
            if !self.ahead().is_empty() || !self.widen()? {
                return Ok(self.ahead().first().copied());
            }
        }
    }

    fn ahead(&self) -> &[u8] {
        &self.window[self.passed..]
    }

    fn pass(&mut self, length: usize) -> Range<usize> {
        let range = self.passed..self.passed + length;
        let (bytes, Place { line, column }) = (&self.window[range.clone()], self.place);
        self.place = match bytes.iter().filter(|&&byte| byte == b'\n').count() {
            0 => Place { line, column: column + count_chars(bytes) },
            breaks => {
                let last_line = bytes.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
                Place { line: line + breaks, column: 1 + count_chars(last_line) }
            }
        };
        self.passed = range.end;
        range
    }

    /// At least doubles what is ahead, so that a long value is tried few times. False at the end.
    fn widen(&mut self) -> Result<bool, Stop> {
        self.window.drain(..self.passed);
        self.passed = 0;
        let kept = self.window.len();
        if kept >= MAX_VALUE_BYTES {
            return Err(Stop::TooLong);
        }
        let mut allowed = self.input.by_ref().take((MAX_VALUE_BYTES - kept) as u64);
        let mut more = allowed.by_ref().take(kept.max(BUFFER_BYTES) as u64);
        more.read_to_end(&mut self.window).map_err(Stop::Io)?;
        allowed.read_until(b'}', &mut self.window).map_err(Stop::Io)?;
        Ok(self.window.len() > kept)
    }
}
