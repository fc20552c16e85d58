//! What a client is sent. Nothing here can hold private detail.

use std::{error::Error, fmt};

use faultbook_wire::envelope;
use serde::{Serialize, Serializer, ser::SerializeStruct};

use crate::{
    ApiError, ContextValue, ErrorDescriptor, RequestId, WireResponse,
    public::{Exchange, Public},
    value::Value,
};

/// The body of every response with status 200, on the default wire.
///
/// ```
/// use faultbook::Envelope;
///
/// let body = serde_json::to_string(&Envelope::Success(())).unwrap();
/// assert_eq!(body, r#"{"ok":true,"data":null}"#);
/// ```
#[derive(Debug, Clone, PartialEq)]
pub enum Envelope<T = ()> {
    /// `{"ok": true, "data": ...}`
    Success(T),
    /// `{"ok": false, "error": ...}`
    Failure(ErrorData),
}

impl<T: Serialize> Serialize for Envelope<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut envelope = serializer.serialize_struct("Envelope", 2)?;
        envelope.serialize_field(envelope::OK, &matches!(self, Self::Success(_)))?;
        match self {
            Self::Success(data) => envelope.serialize_field(envelope::DATA, data)?,
            Self::Failure(error) => envelope.serialize_field(envelope::ERROR, error)?,
        }
        envelope.end()
    }
}

/// What a client sees of a failure. It always agrees with its descriptor, and serializes as the envelope's `error`.
#[derive(Debug, Clone, PartialEq)]
pub struct ErrorData {
    pub(crate) public: Public,
    pub(crate) request_id: RequestId,
}

/// What a client is sent for `error`, under the current request's id or else a new one.
///
/// ```
/// # mod contract { faultbook::catalog!("examples/catalog.yaml"); }
/// # use contract::errors::MemberAuthReviewLimitExceeded;
/// # fn main() {
/// let data = faultbook::build_error_data(MemberAuthReviewLimitExceeded { limit: 3.into() });
/// assert_eq!(data.action(), "CONTACT_SUPPORT");
/// assert_eq!(data.context("limit"), Some(&3.into()));
/// # }
/// ```
pub fn build_error_data<E: ApiError>(error: E) -> ErrorData {
    ErrorData { public: Public::of(error), request_id: RequestId::for_response() }
}

impl ErrorData {
    /// Whether this is the error `E`.
    pub fn is<E: ApiError>(&self) -> bool {
        self.code() == E::CODE
    }

    /// The `error_code`.
    pub fn code(&self) -> &'static str {
        self.public.descriptor.code
    }

    /// The `error_source`.
    pub fn source(&self) -> &'static str {
        self.public.descriptor.source
    }

    /// The `error_action`.
    pub fn action(&self) -> &'static str {
        self.public.descriptor.action
    }

    /// The string or number in `error_context` for `key`, which is spelled as on the wire.
    pub fn context(&self, key: &str) -> Option<&ContextValue> {
        self.entries().find_map(|(name, value)| match value {
            Value::Scalar(value) if name == key => Some(value),
            _ => None,
        })
    }

    /// The `request_id`.
    pub fn request_id(&self) -> RequestId {
        self.request_id
    }

    /// The catalog's entry for the code.
    pub fn descriptor(&self) -> &'static ErrorDescriptor {
        self.public.descriptor
    }

    /// The HTTP status that it is sent with.
    pub fn status(&self) -> u16 {
        self.public.declared().status.unwrap_or(envelope::STATUS)
    }

    /// The response that gives this error to a request for `path`, on the catalog's wire.
    pub fn to_response(&self, path: &str) -> WireResponse {
        self.public.response(self.status(), &Exchange { id: Some(&self.request_id), path })
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        let entries =
            self.public.descriptor.context.iter().map(|key| key.name).zip(&self.public.context);
        entries.filter(|(_, value)| **value != Value::Absent)
    }
}

impl Serialize for ErrorData {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut error = serializer.serialize_struct("ErrorData", 5)?;
        error.serialize_field(envelope::CODE, self.code())?;
        error.serialize_field(envelope::SOURCE, self.source())?;
        error.serialize_field(envelope::ACTION, self.action())?;
        error.serialize_field(envelope::CONTEXT, &ContextOf(self))?;
        error.serialize_field(envelope::REQUEST_ID, &self.request_id)?;
        error.end()
    }
}

struct ContextOf<'a>(&'a ErrorData);

impl Serialize for ContextOf<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.entries())
    }
}

impl fmt::Display for ErrorData {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} ({})", self.code(), self.request_id)
    }
}

impl Error for ErrorData {}
