//! The crate as the command line uses it, on files held in memory.

mod corruption;
mod drift;
mod merging;
mod operations;
mod reading;
mod support;
mod wires;
mod writing;
