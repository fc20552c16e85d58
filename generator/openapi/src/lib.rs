//! Writes, reads and verifies the OpenAPI side of a Faultbook catalog.

mod document;

pub use document::{Body, Dialect, Document, Endpoint, Referent, Response};
