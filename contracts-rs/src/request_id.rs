//! The id that joins a response to its lines in the log.

use std::fmt;

use faultbook_wire::envelope;
use serde::{Serialize, Serializer};
use uuid::{Uuid, fmt::Hyphenated};

const PREFIX: &str = "req_";

/// `req_` and a random UUID in lower case.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RequestId([u8; PREFIX.len() + Hyphenated::LENGTH]);

impl RequestId {
    /// A new id.
    pub fn random() -> Self {
        Self::from_uuid(Uuid::new_v4())
    }

    /// The id that `text` spells, if it is exactly as a server would send one.
    ///
    /// ```
    /// use faultbook::RequestId;
    ///
    /// assert!(RequestId::parse("req_123e4567-e89b-42d3-a456-426614174000").is_some());
    /// assert!(RequestId::parse("req_123E4567-E89B-42D3-A456-426614174000").is_none());
    /// ```
    pub fn parse(text: &str) -> Option<Self> {
        envelope::is_request_id(text).then(|| text.as_bytes().try_into().ok().map(Self))?
    }

    /// The id as it is sent.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).expect("the prefix and a UUID are ASCII")
    }

    /// The id of the request being served, or else a new one.
    pub(crate) fn for_response() -> Self {
        #[cfg(feature = "axum")]
        if let Some(id) = Self::current() {
            return id;
        }
        Self::random()
    }

    fn from_uuid(uuid: Uuid) -> Self {
        let mut id = Self([0; _]);
        let (prefix, rest) = id.0.split_at_mut(PREFIX.len());
        prefix.copy_from_slice(PREFIX.as_bytes());
        uuid.hyphenated().encode_lower(rest);
        id
    }
}

impl fmt::Display for RequestId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

impl fmt::Debug for RequestId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl Serialize for RequestId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}
