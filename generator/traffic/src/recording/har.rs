//! An HTTP Archive, as browsers and proxies save it. It is never in memory as a whole.

use std::{
    borrow::Cow,
    io::{self, BufRead},
};

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use faultbook_wire::{Atom, Json, json::Lazy};

use super::{
    Batch, Entry, RecordedBody, Response,
    batch::Batcher,
    media_type, status,
    stream::{Stop, Stream, TOO_LONG},
    text,
};

/// Whether a file that starts with `head` is a HAR.
pub(super) fn starts(head: &[u8]) -> bool {
    let unspaced = head.iter().filter(|byte| !byte.is_ascii_whitespace());
    let opening = br#"{"log":{"#;
    unspaced.take(opening.len()).eq(opening)
}

pub(super) fn read(input: impl BufRead, visit: &mut dyn FnMut(Batch)) -> io::Result<()> {
    let (mut json, mut entries) = (Stream::new(input), Batcher::new(response, visit));
    match collect(&mut json, &["log", "entries"], &mut entries).and_then(|()| json.end()) {
        Err(Stop::Io(error)) => return Err(error),
        Err(Stop::Malformed) => {
            entries.add(json.place(), Err("from here on, this file is not a HAR"));
        }
        Err(Stop::TooLong) => entries.add(json.place(), Err(TOO_LONG)),
        Ok(()) => {}
    }
    entries.flush();
    Ok(())
}

/// Follows `keys` down to a list, and adds its items to `entries`.
fn collect(
    json: &mut Stream<impl BufRead>,
    keys: &[&str],
    entries: &mut Batcher<'_>,
) -> Result<(), Stop> {
    let [wanted, below @ ..] = keys else {
        return json.each(*b"[]", |json| {
            let ((place, text), bytes) = (json.value()?, &mut entries.batch.bytes);
            let extent = bytes.len()..bytes.len() + text.len();
            bytes.extend_from_slice(text);
            entries.add(place, Ok(extent));
            Ok(())
        });
    };
    json.each(*b"{}", |json| {
        if json.key()? == *wanted { collect(json, below, entries) } else { json.value().map(drop) }
    })
}

fn response<'a>(entry: &'a Lazy<'_>) -> Entry<'a> {
    let at = |keys: &[&str]| keys.iter().try_fold(entry, |value, key| value.member(key));
    let content = |key| at(&["response", "content", key]);
    let body = match text(content("text")).filter(|text| !text.is_empty()) {
        Some(encoded) if text(content("encoding")).as_deref() == Some("base64") => {
            Some(decoded(&encoded).ok_or("this entry's body is not the base64 that it says")?)
        }
        Some(plain) => Some(plain),
        None => (content("size").and_then(Json::atom) == Some(Atom::Number(0.0)))
            .then_some(Cow::Borrowed("")),
    };
    // Some recorders give -1 to a request that got no answer.
    let is_unanswered = at(&["response", "status"]).is_some_and(|it| it.text == "-1");
    Ok(Response {
        method: text(at(&["request", "method"])).ok_or("this entry has no `request.method`")?,
        url: text(at(&["request", "url"])).ok_or("this entry has no `request.url`")?,
        status: (status(at(&["response", "status"])).or(is_unanswered.then_some(0)))
            .ok_or("this entry has no `response.status`")?,
        media_type: text(content("mimeType")).and_then(|header| media_type(&header)),
        body: body.map(RecordedBody::Text),
    })
}

/// Bytes that are not UTF-8 are replaced, as `fetch` does.
fn decoded(base64: &str) -> Option<Cow<'static, str>> {
    let digits: Vec<_> = base64.bytes().filter(|it| !matches!(it, b'=' | b'\r' | b'\n')).collect();
    Some(String::from_utf8_lossy(&STANDARD_NO_PAD.decode(digits).ok()?).into_owned().into())
}
