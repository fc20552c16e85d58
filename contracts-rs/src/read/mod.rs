//! Reads a response as a client, with the outcomes that the TypeScript package has.

mod json;

use std::{error::Error, fmt};

use serde::de::DeserializeOwned;

use self::json::Object;
use crate::{ErrorData, ErrorDescriptor, RequestId};

/// What a response means.
#[derive(Debug)]
#[must_use]
pub enum ApiOutcome<T> {
    /// The envelope's `data`.
    Success(T),
    /// An error that is exactly as this build's catalog has it.
    Failure(ErrorData),
    /// An error that this build does not know in that form, as from a newer server.
    Unrecognized(UnrecognizedError),
    /// Anything else. It has no code.
    Transport(TransportError),
}

/// What still serves of an error that this build does not know.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnrecognizedError {
    /// The `error_code`.
    pub code: String,
    /// The `error_source`.
    pub source: String,
    /// The `error_action`, which may be new as well.
    pub action: String,
    /// The `request_id`.
    pub request_id: String,
}

/// Why a response is neither a success nor an error of the API.
#[derive(Debug)]
#[non_exhaustive]
pub enum TransportError {
    /// The status is outside 2xx, whatever the body says.
    Status(u16),
    /// The body is not an envelope.
    NotAnEnvelope,
    /// The envelope's `data` is not of the type asked for.
    Data(serde_json::Error),
}

/// Reads a response against `catalog`, which is the generated `ERROR_CATALOG`.
///
/// ```
/// # mod contract { faultbook::catalog!("examples/catalog.yaml"); }
/// use contract::{ERROR_CATALOG, actions};
/// use faultbook::{ApiOutcome, read_api_result};
///
/// # fn main() {
/// let body = r#"{"ok": false, "error": {
///     "error_code": "AUTH_DEVICE_REVOKED", "error_source": "AUTH",
///     "error_action": "LOGIN_REQUIRED", "error_context": {},
///     "request_id": "req_123e4567-e89b-42d3-a456-426614174000"}}"#;
///
/// let must_sign_in = match read_api_result::<u32>(ERROR_CATALOG, 200, body) {
///     ApiOutcome::Failure(error) => error.action() == actions::LOGIN_REQUIRED,
///     ApiOutcome::Unrecognized(error) => error.action == actions::LOGIN_REQUIRED,
///     ApiOutcome::Success(_) | ApiOutcome::Transport(_) => false,
/// };
/// assert!(must_sign_in);
/// # }
/// ```
pub fn read_api_result<T: DeserializeOwned>(
    catalog: &'static [ErrorDescriptor],
    status: u16,
    body: impl AsRef<[u8]>,
) -> ApiOutcome<T> {
    if !(200..300).contains(&status) {
        return ApiOutcome::Transport(TransportError::Status(status));
    }
    // As `Response.text()` decodes a body for a TypeScript client.
    let text = String::from_utf8_lossy(body.as_ref());
    let text = text.strip_prefix('\u{feff}').unwrap_or(&text);
    read_envelope(catalog, text).unwrap_or(ApiOutcome::Transport(TransportError::NotAnEnvelope))
}

fn read_envelope<T: DeserializeOwned>(
    catalog: &'static [ErrorDescriptor],
    text: &str,
) -> Option<ApiOutcome<T>> {
    let envelope = Object::parse(serde_json::from_str(text).ok()?)?;
    if envelope.boolean("ok")? {
        return Some(match serde_json::from_str(envelope.get("data")?.get()) {
            Ok(data) => ApiOutcome::Success(data),
            Err(error) => ApiOutcome::Transport(TransportError::Data(error)),
        });
    }
    let error = envelope.object("error")?;
    let fields = UnrecognizedError {
        code: error.string("error_code")?,
        source: error.string("error_source")?,
        action: error.string("error_action")?,
        request_id: error.string("request_id")?,
    };
    let has_other_keys = envelope.len() > 2 || error.len() > 5;
    Some(match recognize(catalog, &fields, &error) {
        Some(data) if !has_other_keys => ApiOutcome::Failure(data),
        _ => ApiOutcome::Unrecognized(fields),
    })
}

fn recognize(
    catalog: &'static [ErrorDescriptor],
    fields: &UnrecognizedError,
    error: &Object<'_>,
) -> Option<ErrorData> {
    let descriptor = catalog.iter().find(|descriptor| descriptor.code == fields.code)?;
    let sent = error.object("error_context")?;
    if descriptor.source != fields.source
        || descriptor.action != fields.action
        || descriptor.context.len() != sent.len()
    {
        return None;
    }
    let values = descriptor
        .context
        .iter()
        .map(|key| sent.context_value(key.name).filter(|value| key.kind.admits(value)));
    Some(ErrorData {
        descriptor,
        context: values.collect::<Option<_>>()?,
        request_id: RequestId::parse(&fields.request_id)?,
    })
}

impl fmt::Display for UnrecognizedError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} ({})", self.code.escape_debug(), self.request_id.escape_debug())
    }
}

impl Error for UnrecognizedError {}

impl fmt::Display for TransportError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Status(status) => write!(formatter, "the response has status {status}"),
            Self::NotAnEnvelope => formatter.write_str("the response is not an envelope"),
            Self::Data(_) => formatter.write_str("the response's data is not of the expected type"),
        }
    }
}

impl Error for TransportError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match self {
            Self::Data(error) => Some(error),
            Self::Status(_) | Self::NotAnEnvelope => None,
        }
    }
}
