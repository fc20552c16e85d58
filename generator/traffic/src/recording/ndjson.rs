//! A response on each line: `{"method", "url", "status", "body"}`, and perhaps `headers`.

use std::io::{self, BufRead, Read};

use faultbook_wire::{Json, json::Lazy};

use super::{
    Batch, Entry, Place, RecordedBody, Response, batch::Batcher, media_type, status, text,
};

const MAX_LINE_BYTES: u64 = 16 << 20;
const TOO_LONG: &str = "this line is over the limit of 16 MiB";

pub(super) fn read(mut input: impl BufRead, visit: &mut dyn FnMut(Batch)) -> io::Result<()> {
    let mut lines = Batcher::new(response, visit);
    for line in 1.. {
        let (bytes, place) = (&mut lines.batch.bytes, Place { line, column: 1 });
        let start = bytes.len();
        let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', bytes)?;
        if length == 0 {
            break;
        } else if length as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            lines.add(place, Err(TOO_LONG));
        } else if bytes[start..].trim_ascii().is_empty() {
            bytes.truncate(start);
        } else {
            lines.add(place, Ok(start..start + length));
        }
    }
    lines.flush();
    Ok(())
}

fn response<'a>(line: &'a Lazy<'_>) -> Entry<'a> {
    let body = line.member("body");
    Ok(Response {
        method: text(line.member("method")).ok_or("this line has no `method`")?,
        url: text(line.member("url")).ok_or("this line has no `url`")?,
        status: status(line.member("status")).ok_or("this line has no HTTP `status`")?,
        media_type: line.member("headers").and_then(content_type),
        body: body.map(|json| {
            text(body).map_or_else(|| RecordedBody::Json(json.text), RecordedBody::Text)
        }),
    })
}

/// Headers are a map, whose values may be lists, or a list as HAR has it.
fn content_type(headers: &Lazy<'_>) -> Option<String> {
    let is_wanted = |name: &str| name.eq_ignore_ascii_case("content-type");
    let value = match headers.items() {
        Some(items) => {
            let is_it =
                |item: &&Lazy<'_>| text(item.member("name")).is_some_and(|it| is_wanted(&it));
            items.iter().find(is_it)?.member("value")?
        }
        None => headers.members()?.find(|(name, _)| is_wanted(name))?.1,
    };
    media_type(&text(value.items().map_or(Some(value), <[_]>::first))?)
}
