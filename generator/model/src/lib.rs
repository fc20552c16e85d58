//! Reads a Faultbook catalog, applies its rules and compares two of its versions.
//!
//! Data flows one way: [`Files`] become a spanned syntax tree, the rules add what they find to a
//! [`Report`], and only a catalog without errors becomes a [`Catalog`].

mod catalog;
pub mod compat;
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
pub mod yaml;

pub use catalog::{
    Boundary, Catalog, ContextKey, ContextKind, Descriptor, ErrorId, ErrorSet, Locale, Operation,
    Surface, Term,
};
pub use load::{Loaded, load};
pub use output::{MARKER_KEY, Output, Target};
pub use report::{Colors, Finding, Report};
pub use route::{Route, path_shape};
pub use rule::{Level, Rule, RuleInfo};
pub use settings::{
    OpenApiTarget, OpenApiVersion, Release, Settings, Targets, TypeScriptTarget, Verify,
};
pub use source::{Disk, FileId, Files, Location, Sources, Span, Spanned, read_text, resolve_path};
