//! The catalog! macro. Use it through the faultbook crate.
