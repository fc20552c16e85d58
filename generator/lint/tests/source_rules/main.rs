//! The source rules, on projects written to a temporary folder.

mod allow;
mod components;
mod files;
mod imports;
mod nesting;
mod node;
mod project;
mod rust;
mod script;
mod unused;
mod wires;
