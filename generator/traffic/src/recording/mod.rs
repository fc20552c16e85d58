//! Reads a recording, HAR or NDJSON, a few responses at a time.

mod batch;
mod har;
mod ndjson;
mod stream;

use std::{
    borrow::Cow,
    io::{self, BufReader, Cursor, Read},
};

use faultbook_wire::{Atom, Json, json::Lazy};

pub(crate) use self::batch::Batch;

/// Enough to see how a file starts, whatever its indentation.
const HEAD_BYTES: u64 = 1024;
const BUFFER_BYTES: usize = 64 << 10;

/// One recorded response.
#[derive(Debug)]
pub struct Response<'a> {
    /// The request's method.
    pub method: Cow<'a, str>,
    /// The request's URL, or only its path.
    pub url: Cow<'a, str>,
    /// The HTTP status. A browser gives 0 to a request that got no answer.
    pub status: u16,
    /// Its `Content-Type` in lower case and without parameters, if that was recorded.
    pub media_type: Option<String>,
    /// Its body, if that was recorded.
    pub body: Option<RecordedBody<'a>>,
}

/// A body, as the recording has it.
#[derive(Debug)]
pub enum RecordedBody<'a> {
    /// What was sent, which may or may not be JSON.
    Text(Cow<'a, str>),
    /// A part of the recording's own JSON.
    Json(&'a str),
}

/// Where a response starts in its file, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

/// A response, or why a line or an entry is none. The reason quotes nothing of it.
pub type Entry<'a> = Result<Response<'a>, &'static str>;

/// Gives each entry of `input` to `visit`. Fails only if `input` does.
pub fn read(input: impl Read, mut visit: impl FnMut(Place, Entry<'_>)) -> io::Result<()> {
    read_batches(input, &mut |batch| {
        (0..batch.len()).for_each(|it| batch.parse(it, |entry| visit(batch.place(it), entry)));
    })
}

pub(crate) fn read_batches(mut input: impl Read, visit: &mut dyn FnMut(Batch)) -> io::Result<()> {
    let mut head = Vec::new();
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let head = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&head);
    let whole = BufReader::with_capacity(BUFFER_BYTES, Cursor::new(head).chain(input));
    if har::starts(head) { har::read(whole, visit) } else { ndjson::read(whole, visit) }
}

/// Whether `json`, which is a whole file, is a recording.
pub fn is_recording(json: &Lazy<'_>) -> bool {
    json.member("log").is_some_and(|log| log.member("entries").is_some())
        || ["method", "url", "status", "body"].iter().all(|key| json.member(key).is_some())
}

impl RecordedBody<'_> {
    /// Its JSON, if it is JSON. An empty body is `null`.
    pub fn json(&self) -> Option<Lazy<'_>> {
        match self {
            Self::Text(text) => Lazy::of_body(text),
            Self::Json(text) => Some(Lazy::of_valid(text)),
        }
    }

    /// Whether nothing was sent.
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Text(text) if text.is_empty())
    }
}

impl Response<'_> {
    /// The scheme and host of its URL, and its path without the query.
    pub fn origin_and_path(&self) -> (&str, &str) {
        split_url(&self.url)
    }

    /// Whether its media type is JSON, if that is known.
    pub fn claims_json(&self) -> Option<bool> {
        self.media_type.as_ref().map(|it| it.ends_with("/json") || it.ends_with("+json"))
    }
}

pub(crate) fn split_url(url: &str) -> (&str, &str) {
    let url = url.split(['?', '#']).next().unwrap_or_default();
    match url.split_once("://").filter(|(scheme, _)| !scheme.contains('/')) {
        Some((_, rest)) => {
            url.split_at(url.len() - rest.len() + rest.find('/').unwrap_or(rest.len()))
        }
        None => ("", url),
    }
}

/// A `Content-Type` as [`Response::media_type`] has it.
pub(crate) fn media_type(header: &str) -> Option<String> {
    let essence = header.split(';').next()?.trim();
    essence.contains('/').then(|| essence.to_ascii_lowercase())
}

fn text<'a>(value: Option<&'a Lazy<'_>>) -> Option<Cow<'a, str>> {
    match value?.atom()? {
        Atom::Text(text) => Some(text),
        _ => None,
    }
}

/// Loggers write a status as a number or as text.
fn status(value: Option<&Lazy<'_>>) -> Option<u16> {
    value?.atom()?.into_text()?.parse().ok().filter(|&status| status < 1000)
}
