//! Turns a Faultbook catalog into TypeScript and reference pages.

pub mod docs;
mod folder;
pub mod locale_facts;
pub mod native;
pub mod node;
pub mod typescript;
