//! What the command line does with a catalog. The macro reads none of it.
//!
//! Every path is resolved already, so it opens from the working directory.

use std::path::PathBuf;

use crate::Spanned;

/// The `targets`, `verify` and `shipped` sections.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The outputs to write.
    pub targets: Targets,
    /// The hand-written things to hold against the catalog.
    pub verify: Verify,
    /// The releases still installed, by surface and version.
    pub shipped: Vec<Release>,
}

/// The outputs to write.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Targets {
    /// The file for the code that `catalog!` would expand to.
    pub rust: Option<Spanned<PathBuf>>,
    /// The clients' package.
    pub typescript: Option<TypeScriptTarget>,
    /// The OpenAPI document.
    pub openapi: Option<OpenApiTarget>,
    /// The folder for the reference pages.
    pub docs: Option<Spanned<PathBuf>>,
}

/// The `typescript` target.
#[derive(Debug)]
#[non_exhaustive]
pub struct TypeScriptTarget {
    /// The package's folder.
    pub out: Spanned<PathBuf>,
    /// A valid npm name. Without one, only the sources are written.
    pub package: Option<String>,
    /// The document that gives each operation's success type.
    pub openapi: Option<Spanned<PathBuf>>,
}

/// The `openapi` target.
#[derive(Debug)]
#[non_exhaustive]
pub struct OpenApiTarget {
    /// The document's path, which ends in `.json`, `.yaml` or `.yml`.
    pub out: Spanned<PathBuf>,
    /// The version to write, where the catalog names one.
    pub version: Option<Spanned<OpenApiVersion>>,
    /// The hand-written document to merge the errors into.
    pub base: Option<Spanned<PathBuf>>,
}

/// The versions of OpenAPI that can be written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum OpenApiVersion {
    /// OpenAPI 3.0.
    V3_0,
    /// OpenAPI 3.1.
    #[default]
    V3_1,
}

/// The hand-written things to hold against the catalog.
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
