//! The part of a failure that a client may see, and the response that it makes.

use std::{
    borrow::Cow,
    time::{Duration, SystemTime},
};

use faultbook_wire::{Atom, Declared, Slot, Template, json::Body};
use serde::Serialize;

use crate::{
    __private::{Catalog, Context},
    ApiError, CatalogWire, ErrorDescriptor, RequestId,
};

/// Room for most bodies, so that the buffer seldom grows.
const BODY_CAPACITY: usize = 320;

#[derive(Debug, Clone)]
pub struct Public {
    pub wire: &'static CatalogWire,
    pub descriptor: &'static ErrorDescriptor,
    pub context: Context,
    pub retry_after: Option<Duration>,
    /// Each with its JSON pointer.
    pub fields: Vec<(String, Self)>,
}

/// A response on the catalog's wire, for any HTTP server to send.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct WireResponse {
    /// The HTTP status.
    pub status: u16,
    /// Names in lower case, and their values.
    pub headers: Vec<(&'static str, Cow<'static, str>)>,
    /// JSON.
    pub body: Vec<u8>,
}

/// What a body can show of the request that it answers.
pub(crate) struct Exchange<'a> {
    /// A success has none of its own, and takes the current request's if it shows one.
    pub id: Option<&'a RequestId>,
    pub path: &'a str,
}

impl Exchange<'_> {
    fn value(&self, slot: Slot) -> Option<Template<'_>> {
        match slot {
            Slot::RequestId => Some(match self.id {
                Some(id) => Template::text(id.as_str()),
                None => Template::text(RequestId::for_response().to_string()),
            }),
            Slot::Path => Some(Template::text(self.path)),
            Slot::Timestamp => Some(Template::text(
                humantime::format_rfc3339_millis(SystemTime::now()).to_string(),
            )),
            _ => None,
        }
    }
}

impl Public {
    pub fn of<E: ApiError>(error: E) -> Self {
        Self::new(E::Catalog::wire(), E::descriptor(), error.into_context())
    }

    pub fn new(
        wire: &'static CatalogWire,
        descriptor: &'static ErrorDescriptor,
        context: Context,
    ) -> Self {
        Self { wire, descriptor, context, retry_after: None, fields: Vec::new() }
    }

    pub fn declared(&self) -> Declared<'static, &'static str> {
        self.wire.declared(self.descriptor)
    }

    /// The failure, sent with `status`.
    pub(crate) fn response(&self, status: u16, exchange: &Exchange<'_>) -> WireResponse {
        let bodies = &self.wire.bodies;
        // A cache could hand one request's failure to another, and takes a 200 for a success.
        let mut headers = vec![
            ("content-type", bodies.content_type.as_str().into()),
            ("cache-control", "no-store".into()),
        ];
        if status == 401 {
            headers.push(("www-authenticate", "Bearer".into()));
        }
        if let Some(delay) = self.retry_after {
            // Rounded up, since a client that comes back early is refused again.
            let seconds = delay.as_secs().saturating_add(u64::from(delay.subsec_nanos() > 0));
            headers.push(("retry-after", seconds.to_string().into()));
        }
        let body = self.fill(&bodies.failure, Some(status), "", exchange);
        let body = body
            .and_then(|body| json(&body, &()).ok())
            .expect("a failure is a mapping or a list of plain values");
        WireResponse { status, headers, body }
    }

    fn fill<'a>(
        &'a self,
        template: &'a Template<'_>,
        status: Option<u16>,
        pointer: &'a str,
        exchange: &'a Exchange<'_>,
    ) -> Option<Template<'a>> {
        let own = self.declared();
        let error = Declared { status: status.or(own.status), ..own };
        let field = |(pointer, field): &'a (String, Self)| {
            field.fill(self.wire.bodies.field.as_ref()?, None, pointer, exchange)
        };
        template.fill(&|slot| match slot {
            Slot::Context => {
                let values = error.context.iter().zip(&self.context);
                Some(Template::object(
                    values.filter_map(|(key, value)| Some((key.name, value.as_json()?))),
                ))
            }
            Slot::Message => Some(Template::text(
                self.wire.language.format(self.wire.row(self.descriptor)?.message, &self.context),
            )),
            Slot::Fields if !self.fields.is_empty() => {
                Some(Template::List(self.fields.iter().filter_map(field).collect()))
            }
            Slot::Pointer => Some(Template::text(pointer)),
            _ => error.value(slot).map(Template::Constant).or_else(|| exchange.value(slot)),
        })
    }
}

/// Two catalogs that both have an error agree on it, whatever their wires.
impl PartialEq for Public {
    fn eq(&self, other: &Self) -> bool {
        (self.descriptor, &self.context, self.retry_after, &self.fields)
            == (other.descriptor, &other.context, other.retry_after, &other.fields)
    }
}

impl CatalogWire {
    /// The response that gives `data` to a request for `path`.
    ///
    /// # Errors
    ///
    /// If `data` does not serialize, or cannot be spread where the wire spreads it.
    pub fn success(
        &self,
        status: u16,
        data: &impl Serialize,
        path: &str,
    ) -> serde_json::Result<WireResponse> {
        let (status, exchange) = (self.bodies.success_status(status), Exchange { id: None, path });
        let value_of = |slot| match slot {
            Slot::Status => Some(Template::Constant(Atom::Number(status.into()))),
            _ => exchange.value(slot),
        };
        let body = self
            .bodies
            .success
            .fill(&value_of)
            .filter(|_| faultbook_wire::status::has_body(status));
        Ok(match body {
            Some(body) => WireResponse {
                status,
                headers: vec![("content-type", "application/json".into())],
                body: json(&body, data)?,
            },
            None => WireResponse { status, headers: Vec::new(), body: Vec::new() },
        })
    }
}

fn json(body: &Template<'_>, data: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(BODY_CAPACITY);
    serde_json::to_writer(&mut bytes, &Body(body, data))?;
    Ok(bytes)
}
