//! A sheet for a translator, and its way back into the locale file.

mod cell;
mod export;
mod locale_file;
mod merge;
mod read;

pub use export::{Sheet, export};
pub use merge::{Merged, merge};

const KEY_COLUMN: &str = "key";
const ORIGINAL_COLUMN: &str = "original";
