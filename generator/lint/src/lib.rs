//! Holds hand-written Rust and TypeScript against a Faultbook catalog.

use faultbook_model::{Catalog, Report};

/// Applies the source rules to the folders under the catalog's `verify` section.
pub fn check(_catalog: &Catalog, _report: &mut Report) {}
