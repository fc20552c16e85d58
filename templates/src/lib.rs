//! Turns a Faultbook catalog into TypeScript and reference pages.

pub mod docs;
pub mod typescript;
