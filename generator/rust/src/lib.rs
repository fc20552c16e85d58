//! Turns a Faultbook catalog into Rust.
