//! The source rules, on projects written to a temporary folder.

mod allow;
mod files;
mod nesting;
mod project;
mod rust;
mod script;
mod unused;
