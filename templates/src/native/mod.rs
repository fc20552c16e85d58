//! The packages for native apps.
//!
//! Each is three things: a runtime that is copied as it stands, the catalog as JSON tables that
//! are the same in every language, and a few declarations that spell one client.

mod client;
pub mod dart;
pub mod kotlin;
mod number_symbols;
pub mod swift;
mod tables;

use faultbook_model::Output;

/// Starts each source with `directive`, which tells an app's formatter to leave it alone. `check`
/// would take a reformatted file for an edited one.
fn keep_formatters_out(sources: &mut [Output], directive: &str) {
    for source in sources {
        source.text.insert_str(0, &format!("{directive}\n\n"));
    }
}
