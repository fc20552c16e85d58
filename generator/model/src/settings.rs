//! What the command line does with a catalog.
//!
//! Every path is resolved already, so it opens from the working directory.

use std::path::PathBuf;

use semver::Version;

use crate::{ChangeKind, Spanned, Target};

/// The `targets`, `verify`, `shipped` and `accepted` sections.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The outputs to write, in the order of the table of targets.
    pub targets: Vec<Target>,
    /// The hand-written things to compare with the catalog.
    pub verify: Verify,
    /// The releases still installed, by surface and version.
    pub shipped: Vec<Release>,
    /// The breaking changes that the team has chosen to make.
    pub accepted: Vec<Acceptance>,
}

/// The hand-written things to compare with the catalog.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Verify {
    /// OpenAPI documents.
    pub openapi: Vec<Spanned<PathBuf>>,
    /// Folders of server code.
    pub server: Vec<Spanned<PathBuf>>,
    /// Folders of client code, each with its surface.
    pub clients: Vec<(String, Spanned<PathBuf>)>,
    /// The clients' API boundaries, where codes may be touched.
    pub facades: Vec<Spanned<PathBuf>>,
    /// The keys that ask for a check and name no path, as in `server: []`.
    pub empty_keys: Vec<Spanned<String>>,
}

/// One installed version of a client.
#[derive(Debug)]
#[non_exhaustive]
pub struct Release {
    /// The client.
    pub surface: String,
    /// The app's own version, as free text.
    pub version: String,
    /// The git revision whose catalog it was built from, as free text.
    pub revision: Spanned<String>,
}

/// One breaking change that `diff` lets pass.
#[derive(Debug)]
#[non_exhaustive]
pub struct Acceptance {
    /// What sort of change it is.
    pub kind: ChangeKind,
    /// The code that it is about.
    pub code: Option<String>,
    /// The operation that it is about.
    pub operation: Option<String>,
    /// The action, locale, surface or target that it is about.
    pub name: Option<String>,
    /// The version that makes it. It passes only against older ones.
    pub version: Spanned<Version>,
    /// Why that is fine, as free text.
    pub reason: String,
}
