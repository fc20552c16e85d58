//! The clients' package.
