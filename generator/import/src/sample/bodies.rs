//! The bodies of a sample: a few of each kind, cut down to what a wire can describe.

use std::{
    fs::File,
    hash::{BuildHasher, Hash, Hasher},
    io::{self, Read},
    path::Path,
};

use faultbook_model::wire::{Atom, Json, Reading, Template, Wire, json::Lazy, status};
use faultbook_traffic::recording::{self, Place};
use foldhash::{HashMap, HashSet, quality::FixedState};

use super::{UNKNOWN, prefix::split_code};
use crate::{
    read::Record,
    way::{Way, code_rank, walk},
};

/// A larger file is a recording.
const MAX_BODY_BYTES: u64 = 1 << 20;

const MAX_DEPTH: usize = 5;
const MAX_KEYS: usize = 48;
const MAX_TEXT_BYTES: usize = 1024;
/// Enough to see which values vary.
const MAX_OF_A_KIND: usize = 3;
/// For 2xx and for the rest, each.
const MAX_BODIES: usize = 20_000;

pub(crate) struct Body {
    pub json: Template<'static>,
    /// `None` for a failure's body that came without its response.
    pub status: Option<u16>,
    /// A hash of the request's method and path. `None` for a document's body, which is no secret.
    pub(super) request: Option<u64>,
    pub(super) origin: String,
    pub(super) media_type: Option<String>,
}

impl Body {
    /// One that a document describes.
    pub fn described(json: Template<'static>, status: Option<u16>) -> Self {
        Self { json, status, request: None, origin: String::new(), media_type: None }
    }

    pub(super) fn is_2xx(&self) -> bool {
        self.status.is_some_and(status::is_success)
    }
}

#[derive(Default)]
pub(crate) struct Sample {
    pub bodies: Vec<Body>,
    /// The first line or entry that is no response, and why.
    pub fault: Option<(Place, &'static str)>,
}

impl Sample {
    /// Reads a recording, or one body. Bodies that differ in a text that `records` have are not alike.
    pub fn read(path: &Path, records: &[Record]) -> io::Result<Self> {
        let (mut file, mut head) = (File::open(path)?, Vec::new());
        file.by_ref().take(MAX_BODY_BYTES).read_to_end(&mut head)?;
        let whole = str::from_utf8(&head).ok().filter(|_| (head.len() as u64) < MAX_BODY_BYTES);
        if let Some(json) = whole.and_then(Lazy::of_body).filter(|it| !recording::is_recording(it))
        {
            let body = Body { request: Some(0), ..Body::described(pruned(&json, 0), None) };
            return Ok(Self { bodies: vec![body], fault: None });
        }

        let values = records
            .iter()
            .flat_map(|it| it.fields.iter().flatten().filter_map(|(_, it)| it.scalar()));
        let keys = records.iter().filter_map(|record| record.key.as_ref());
        let listed: HashSet<_> = keys.chain(values).map(|text| text.as_str()).collect();
        let (mut sample, mut kinds, mut kept) = (Self::default(), HashMap::default(), [0; 2]);
        recording::read(head.as_slice().chain(file), |place, entry| {
            let Ok(response) = entry.map_err(|why| _ = sample.fault.get_or_insert((place, why)))
            else {
                return;
            };
            let kept = &mut kept[usize::from(status::is_success(response.status))];
            let body = response.body.as_ref().filter(|it| !it.is_empty() && *kept < MAX_BODIES);
            let Some(json) = body.and_then(|it| it.json()).map(|json| pruned(&json, 0)) else {
                return;
            };

            let (origin, path) = response.origin_and_path();
            let request = FixedState::default().hash_one((&response.method, path));
            let mut kind = FixedState::default().build_hasher();
            (origin, response.status).hash(&mut kind);
            hash_kind(&json, &listed, &mut kind);
            let requests: &mut Vec<u64> = kinds.entry(kind.finish()).or_default();
            let is_first_to_differ = requests.iter().all(|&it| it == requests[0] && it != request);
            if requests.len() < MAX_OF_A_KIND || is_first_to_differ {
                requests.push(request);
                *kept += 1;
                let (origin, media_type) = (origin.to_owned(), response.media_type.clone());
                sample.bodies.push(Body {
                    json,
                    status: Some(response.status),
                    request: Some(request),
                    origin,
                    media_type,
                });
            }
        })?;
        Ok(sample)
    }

    /// The values that its bodies have under a key such as `code`.
    pub fn possible_codes(&self) -> HashSet<String> {
        let mut codes = HashSet::default();
        for body in &self.bodies {
            walk(&body.json, &mut Way::new(), &mut |way, value| {
                let text = value.atom().and_then(Atom::into_text).filter(|_| code_rank(way) > 1);
                codes.extend(text.map(String::from));
            });
        }
        codes
    }

    pub fn shows_envelope(&self) -> bool {
        let envelope = Wire::envelope();
        self.bodies.iter().any(|body| {
            matches!(envelope.read(body.status.unwrap_or(200), &body.json), Reading::Failure(_))
        })
    }
}

/// Of a list, only the first item is kept.
fn pruned(json: &Lazy<'_>, depth: usize) -> Template<'static> {
    match (json.atom(), json.members()) {
        (Some(Atom::Text(text)), _) => {
            Template::text(text[..text.floor_char_boundary(MAX_TEXT_BYTES)].to_owned())
        }
        (Some(Atom::Number(number)), _) => Template::Constant(Atom::Number(number)),
        (Some(Atom::Bool(value)), _) => Template::Constant(Atom::Bool(value)),
        (Some(Atom::Null), _) => Template::Constant(Atom::Null),
        _ if depth == MAX_DEPTH => UNKNOWN,
        (None, Some(members)) => {
            let member =
                |(key, value): (&str, _)| (key.to_owned().into(), pruned(value, depth + 1));
            Template::Object(members.take(MAX_KEYS).map(member).collect(), None)
        }
        (None, None) => json.items().map_or(UNKNOWN, |items| {
            Template::List(items.iter().take(1).map(|item| pruned(item, depth + 1)).collect())
        }),
    }
}

fn hash_kind(json: &Template<'_>, listed: &HashSet<&str>, kind: &mut impl Hasher) {
    json.atom().map(|atom| (atom.json_type(), atom == Atom::Bool(true))).hash(kind);
    if let Some(text) = json.atom().and_then(Atom::into_text) {
        split_code(&text, |code| listed.contains(code)).hash(kind);
    }
    json.members().into_iter().flatten().for_each(|(key, _)| key.hash(kind));
    json.children().for_each(|child| hash_kind(child, listed, kind));
}
