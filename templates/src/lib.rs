//! Turns a Faultbook catalog into TypeScript and reference pages.

pub mod docs;
pub mod locale_facts;
pub mod node;
pub mod typescript;
