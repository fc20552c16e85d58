//! Catalogs in memory, read as the command line and the macro read them.

mod files;
mod fixture;
mod limits;
mod rules;
mod sharing;
mod structure;
mod texts;
mod wires;
