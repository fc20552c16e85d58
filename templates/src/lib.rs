//! Turns a Faultbook catalog into TypeScript and reference pages.

/// Each of the files in one of this crate's folders, with its name.
macro_rules! embedded {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $name)))),*]
    };
}

pub mod docs;
mod folder;
pub mod locale_facts;
pub mod native;
pub mod node;
pub mod typescript;
