//! Writes, reads and verifies the OpenAPI side of a Faultbook catalog.

mod document;
mod scalar;
mod schema;
mod verify;
mod wire;
mod write;

pub use document::{Body, Dialect, Document, Endpoint, Referent, Response};
pub use verify::verify;
pub use write::Emitter;
