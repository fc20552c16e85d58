//! The names in the envelope.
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
pub const STATUS: &str = "200";

/// What stands for [`STATUS`] among responses that lack it.
pub const STATUS_RANGE: &str = "2XX";

/// `req_` and a UUID v4.
pub const REQUEST_ID_PATTERN: &str =
    "^req_[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$";
