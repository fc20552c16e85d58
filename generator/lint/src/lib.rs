//! Holds hand-written Rust and TypeScript against a Faultbook catalog.
