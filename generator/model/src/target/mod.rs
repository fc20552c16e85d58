//! The kinds of output, and a catalog's settings for each.

mod table;

use std::{collections::BTreeMap, fmt, path::PathBuf};

pub use table::{Named, Namespace, Out, Takes, TargetInfo, TargetKind, TargetOption};

use crate::Spanned;

/// The key that holds the marker in JSON, which has no comments.
pub const MARKER_KEY: &str = "x-generated";

/// One entry under a catalog's `targets`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Target {
    /// Its row in the table.
    pub kind: TargetKind,
    /// The file or folder to write.
    pub out: Spanned<PathBuf>,
    /// The OpenAPI document that it reads, if it names one.
    pub document: Option<Spanned<PathBuf>>,
    /// Each key that the catalog gives it, as written: `out` too, and those inside a [`Takes::Keys`].
    pub options: BTreeMap<&'static str, Spanned<String>>,
}

/// One file that a target wants on disk.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Output {
    /// Where it goes.
    pub path: PathBuf,
    /// All of its text, with `\n` line ends. An emitter leaves the marker to `faultbook-project`.
    pub text: String,
}

impl Target {
    /// The value that the catalog gives `key`.
    pub fn option(&self, key: &str) -> Option<&str> {
        Some(self.options.get(key)?)
    }
}

impl fmt::Display for TargetKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.info().key)
    }
}
