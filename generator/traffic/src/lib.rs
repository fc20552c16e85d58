//! Compares recorded HTTP responses with a Faultbook catalog.
//!
//! A [`recording`] is read one response at a time, and a [`Judge`] keeps only counts. Recordings hold
//! tokens and personal data, so nothing of one reaches a finding but what [`Names`] lets through.

mod fault;
mod judge;
mod names;
pub mod recording;
mod routes;
mod summary;

pub use judge::{Judge, Options};
pub use names::Names;
pub use summary::{Skip, Summary};
