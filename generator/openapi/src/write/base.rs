//! The hand-written document that the errors are merged into.

use std::path::{self, Component, Path, PathBuf};

use faultbook_model::{
    Catalog, FileId, Files, Finding, OpenApiTarget, OpenApiVersion, Report, Rule, Span, Spanned,
    resolve_path,
    yaml::{Entry, Node, Value},
};
use foldhash::HashMap;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{
    json::{Json, Object},
    schemas,
};
use crate::{Dialect, Document, scalar::Scalar};

/// What a segment of a URL's path may not hold as it is.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// A document that is known to merge with its catalog.
#[derive(Debug)]
pub struct Base {
    pub document: Document,
    pub version: OpenApiVersion,
    /// How the output refers to each of the document's files.
    urls: HashMap<FileId, String>,
}

impl Base {
    pub fn load(
        catalog: &Catalog,
        target: &OpenApiTarget,
        path: &Spanned<PathBuf>,
        files: &dyn Files,
        report: &mut Report,
    ) -> Option<Self> {
        let document = Document::load(path, files, report)?;
        let version =
            version_of(&document, target, path).map_err(|finding| report.add(*finding)).ok()?;
        let routes = document.endpoints_in(catalog).filter_map(|(endpoint, operation)| {
            document.route_conflict(&endpoint, operation?, Rule::Syntax)
        });
        let conflicts: Vec<_> = routes
            .chain(shared_routes(catalog, &document))
            .chain(taken_names(catalog, &document))
            .collect();
        if !conflicts.is_empty() {
            report.extend(conflicts);
            return None;
        }
        let urls = document
            .files()
            .map(|file| (file, relative_url(&target.out, report.sources.path(file))))
            .collect();
        Some(Self { document, version, urls })
    }

    /// `node` as it is written, except that its references lead from the output's folder.
    pub fn copy<'a>(&'a self, node: &'a Node) -> Json<'a> {
        match Scalar::of(node) {
            Some(Scalar::Null) => Json::Null,
            Some(Scalar::Bool(value)) => Json::Bool(value),
            Some(Scalar::Integer(value)) => Json::Integer(value),
            Some(Scalar::Float(value)) => Json::Float(value),
            Some(Scalar::Text(text)) => self.redirect(node, text).map_or(text.into(), Json::from),
            None if matches!(node.value, Value::Sequence(_)) => {
                Json::list(node.items().iter().map(|item| self.copy(item)))
            }
            None => self.copy_entries(node.entries()).into(),
        }
    }

    pub fn copy_entries<'a>(&'a self, entries: impl IntoIterator<Item = &'a Entry>) -> Object<'a> {
        entries.into_iter().map(|entry| (entry.key.as_str(), self.copy(&entry.value))).collect()
    }

    /// The new text of a reference, if `node` is one and needs any.
    fn redirect(&self, node: &Node, text: &str) -> Option<String> {
        let file = self.document.follow(node)?.node.span.file;
        let fragment = text.find('#').map(|start| &text[start..]);
        // The output has all of the first file, but not its responses as they were.
        let is_response = fragment.is_some_and(|pointer| {
            pointer.starts_with("#/paths/") && pointer.contains("/responses")
        });
        if file == self.document.root().span.file && !is_response {
            return fragment.map(str::to_owned);
        }
        Some([self.urls.get(&file)?, fragment.unwrap_or_default()].concat())
    }
}

/// Whether a schema is `{}`, which stands for the generated one of its name.
pub fn is_placeholder(schema: &Node) -> bool {
    matches!(&schema.value, Value::Mapping(entries) if entries.is_empty())
}

fn version_of(
    document: &Document,
    target: &OpenApiTarget,
    path: &Spanned<PathBuf>,
) -> Result<OpenApiVersion, Box<Finding>> {
    let (version, name) = match document.dialect() {
        Dialect::V3_0 => (OpenApiVersion::V3_0, "3.0"),
        Dialect::V3_1 => (OpenApiVersion::V3_1, "3.1"),
        Dialect::V2_0 => {
            let message = format!(
                "`{}` is Swagger 2.0, which has no `oneOf` to list an operation's errors with",
                path.display()
            );
            return Err(Box::new(refusal(
                path.span,
                message,
                "convert it to OpenAPI 3, or have it checked under `verify.openapi`",
            )));
        }
    };
    match &target.version {
        Some(wanted) if wanted.value != version => {
            let message = format!("the base is OpenAPI {name}, and merging does not convert it");
            Err(Box::new(refusal(
                wanted.span,
                message,
                "leave `version` out: the output has the version of its base",
            )))
        }
        _ => Ok(version),
    }
}

/// Operations such as `/v1/a` and `/a`, which are one endpoint under a server at `/v1`.
fn shared_routes<'a>(
    catalog: &'a Catalog,
    document: &'a Document,
) -> impl Iterator<Item = Finding> {
    let mut seen = HashMap::default();
    catalog.operations.iter().filter_map(move |operation| {
        let route = &operation.route;
        let first = seen.insert(document.route_key(route.method, &route.path), operation.span)?;
        let what = format!(
            "under the base's server, `{} {}`",
            route.method,
            document.below_prefix(&route.path)
        );
        Some(Finding::duplicate(what, first, operation.span))
    })
}

fn taken_names<'a>(catalog: &'a Catalog, document: &'a Document) -> impl Iterator<Item = Finding> {
    let defined = document
        .get(document.root(), "components")
        .and_then(|components| document.get(components, "schemas"));
    let entries = defined.into_iter().flat_map(Node::entries);
    entries
        .filter(|entry| schemas::is_component(catalog, &entry.key) && !is_placeholder(&entry.value))
        .map(|Entry { key, .. }| {
            Finding::new(
                Rule::NameCollision,
                key.span,
                format!("the base defines `{key}`, which is also the name of a generated schema"),
            )
            .with_help(format!(
                "rename it, or write `{key}: {{}}` to have the generated one put in its place"
            ))
        })
}

/// The URL of the file `to`, relative to the file `from`.
fn relative_url(from: &Path, to: &Path) -> String {
    // Paths that climb out of the working directory can only be compared from the root.
    let [from, to] = [from, to]
        .map(|path| resolve_path(Path::new(""), path::absolute(path).unwrap_or(path.into())));
    let shared = from.components().zip(to.components()).take_while(|(from, to)| from == to).count();
    let up = from.components().skip(shared + 1).map(|_| Component::ParentDir);
    let segments = up.chain(to.components().skip(shared)).map(|segment| {
        utf8_percent_encode(&segment.as_os_str().to_string_lossy(), RESERVED).to_string()
    });
    segments.collect::<Vec<_>>().join("/")
}

fn refusal(span: Span, message: String, help: &str) -> Finding {
    Finding::new(Rule::Syntax, span, message).with_help(help)
}
