//! What a client is sent. Nothing here can hold private detail.

use std::{error::Error, fmt};

use serde::{Serialize, Serializer, ser::SerializeStruct};

use crate::{__private::Context, ApiError, ContextValue, ErrorDescriptor, RequestId};

/// The body of every response with status 200.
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
        envelope.serialize_field("ok", &matches!(self, Self::Success(_)))?;
        match self {
            Self::Success(data) => envelope.serialize_field("data", data)?,
            Self::Failure(error) => envelope.serialize_field("error", error)?,
        }
        envelope.end()
    }
}

/// The `error` of a failed response. It always agrees with its descriptor.
#[derive(Debug, Clone, PartialEq)]
pub struct ErrorData {
    pub(crate) descriptor: &'static ErrorDescriptor,
    pub(crate) context: Context,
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
    ErrorData {
        descriptor: E::descriptor(),
        context: error.into_context(),
        request_id: RequestId::for_response(),
    }
}

impl ErrorData {
    /// Whether this is the error `E`.
    pub fn is<E: ApiError>(&self) -> bool {
        self.code() == E::CODE
    }

    /// The `error_code`.
    pub fn code(&self) -> &'static str {
        self.descriptor.code
    }

    /// The `error_source`.
    pub fn source(&self) -> &'static str {
        self.descriptor.source
    }

    /// The `error_action`.
    pub fn action(&self) -> &'static str {
        self.descriptor.action
    }

    /// The value in `error_context` for `key`, which is spelled as on the wire.
    pub fn context(&self, key: &str) -> Option<&ContextValue> {
        self.entries().find_map(|(name, value)| (name == key).then_some(value))
    }

    /// The `request_id`.
    pub fn request_id(&self) -> RequestId {
        self.request_id
    }

    /// The catalog's entry for the code.
    pub fn descriptor(&self) -> &'static ErrorDescriptor {
        self.descriptor
    }

    fn entries(&self) -> impl Iterator<Item = (&'static str, &ContextValue)> {
        self.descriptor.context.iter().map(|key| key.name).zip(&self.context)
    }
}

impl Serialize for ErrorData {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut error = serializer.serialize_struct("ErrorData", 5)?;
        error.serialize_field("error_code", self.code())?;
        error.serialize_field("error_source", self.source())?;
        error.serialize_field("error_action", self.action())?;
        error.serialize_field("error_context", &ContextOf(self))?;
        error.serialize_field("request_id", &self.request_id)?;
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
