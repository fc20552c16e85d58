//! The names in the envelope. Client code sees those of its `error` on every wire.
#![allow(missing_docs)]

pub const OK: &str = "ok";
pub const DATA: &str = "data";
pub const ERROR: &str = "error";

pub const CODE: &str = "error_code";
pub const SOURCE: &str = "error_source";
pub const ACTION: &str = "error_action";
pub const CONTEXT: &str = "error_context";
pub const REQUEST_ID: &str = "request_id";

/// The status of success and failure alike.
pub const STATUS: u16 = 200;

/// `req_` and a UUID v4.
pub const REQUEST_ID_PATTERN: &str =
    "^req_[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$";

/// A request id for examples and tests.
pub const SAMPLE_REQUEST_ID: &str = "req_123e4567-e89b-42d3-a456-426614174000";

/// Whether `text` matches [`REQUEST_ID_PATTERN`].
pub fn is_request_id(text: &str) -> bool {
    const FORM: &str = "req_xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx";
    let fits = |(form, byte): (u8, u8)| match form {
        b'x' => matches!(byte, b'0'..=b'9' | b'a'..=b'f'),
        b'y' => matches!(byte, b'8' | b'9' | b'a' | b'b'),
        _ => form == byte,
    };
    text.len() == FORM.len() && FORM.bytes().zip(text.bytes()).all(fits)
}
