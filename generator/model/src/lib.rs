//! Reads a Faultbook catalog, applies its rules and compares two of its versions.
//!
//! Data flows one way: [`Files`] become a spanned syntax tree, the rules add what they find to a
//! [`Report`], and only a catalog without errors becomes a [`Catalog`].

mod catalog;
mod checks;
pub mod compat;
mod draft;
pub mod limits;
mod load;
pub mod message;
pub mod names;
mod output;
mod report;
mod route;
mod rule;
mod settings;
mod source;
mod syntax;
pub mod yaml;

pub use catalog::{
    Boundary, Catalog, ContextKey, ContextKind, Descriptor, ErrorId, ErrorSet, Locale, Operation,
    Surface, Term,
};
pub use load::{Loaded, load, load_baseline};
pub use output::{MARKER_KEY, Output, Target};
pub use report::{Colors, Finding, Report};
pub use route::{Route, path_shape};
pub use rule::{Level, Rule, RuleInfo};
pub use settings::{
    OpenApiTarget, OpenApiVersion, Release, Settings, Targets, TypeScriptTarget, Verify,
};
pub use source::{Disk, FileId, Files, Location, Sources, Span, Spanned, read_text, resolve_path};
#[cfg(feature = "schema")]
pub use syntax::schema::{catalog_schema, included_file_schema};
