//! Reads a Faultbook catalog, applies its rules, and says what each client gets.
//!
//! Data flows one way: [`Files`] become a spanned syntax tree, the rules add what they find to a
//! [`Report`], and only a catalog without errors becomes a [`Catalog`] with its [`ClientView`]s.

mod by_wire_code;
mod catalog;
mod change_kind;
pub mod checkout;
mod checks;
mod draft;
pub mod limits;
mod load;
pub mod markdown;
pub mod message;
pub mod names;
mod report;
mod route;
mod rule;
mod settings;
mod source;
mod syntax;
pub mod target;
mod view;
pub mod words;
pub mod yaml;

pub use by_wire_code::ByWireCode;
pub use catalog::{
    Boundary, Catalog, ContextKey, Descriptor, ErrorId, ErrorSet, Locale, Operation, Reach, Shown,
    Surface, Term,
};
pub use change_kind::ChangeKind;
pub use draft::defaults::{
    DEFAULT_ACTIONS, DEFAULT_FALLBACK_KEY, DEFAULT_SURFACES, SHARED_SURFACE, default_action,
};
pub use faultbook_wire::{self as wire, ContextKind};
pub use load::{Loaded, load, load_baseline, load_for_server};
pub use report::{Colors, Finding, Report};
pub use route::{METHODS, Route, path_parameters, path_shape};
pub use rule::{Level, Rule, RuleInfo};
pub use settings::{Acceptance, Release, Settings, Verify};
pub use source::{
    Disk, FileId, Files, Location, Sources, Span, Spanned, count_chars, read_text,
    relative_segments, resolve_path,
};
#[cfg(feature = "schema")]
pub use syntax::schema::{catalog_schema, included_file_schema};
pub use target::{Output, Target, TargetKind};
pub use view::{ClientView, Predicate, Texts, Translation};
