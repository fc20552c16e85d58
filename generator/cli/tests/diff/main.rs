//! `faultbook diff`, and the CI files that run it.

mod accepted;
mod manual;
mod reports;
mod revisions;
mod shipped;
mod shop;
#[path = "../support/mod.rs"]
mod support;
mod types;
mod verdicts;
mod wires;
