//! Writes, reads and verifies the OpenAPI side of a Faultbook catalog.

mod document;
mod wire;
mod write;

pub use document::{Body, Dialect, Document, Endpoint, Referent, Response};
pub use write::Emitter;
