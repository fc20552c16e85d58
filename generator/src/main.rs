//! Runs the faultbook command line from this checkout.
fn main() {}
