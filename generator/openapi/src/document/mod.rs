//! A hand-written OpenAPI document, with the files that it refers to.

mod contents;
mod endpoints;
mod link;
mod media;
mod numbers;
mod position;
mod quoted;
mod routes;
mod servers;

use std::{collections::BTreeSet, iter, path::PathBuf, sync::Arc};

pub(crate) use endpoints::{Endpoint, Response};
use faultbook_model::{
    FileId, Files, Finding, Report, Rule, Span, Spanned,
    yaml::{self, Node},
};
use foldhash::{HashMap, HashSet};
pub use link::unfetched;
pub(crate) use media::{includes, is_json};
pub(crate) use numbers::{Expected, scalar};
pub(crate) use position::Position;

/// An OpenAPI document in which every `$ref` leads somewhere, though in a schema perhaps to a URL.
#[derive(Debug)]
pub struct Document {
    version: SpecVersion,
    root: Arc<Node>,
    /// Each of its files.
    pub(crate) paths: HashMap<FileId, PathBuf>,
    /// By the place where the reference is written.
    links: HashMap<Span, Link>,
    /// By the place of the string that spells each.
    quoted_examples: HashMap<Span, Node>,
    /// Where a reference is a URL, which is an error only for one who needs what it leads to.
    remote: HashSet<Span>,
    /// Where a relative URL is no `$ref`, such as an example's `externalValue`.
    pub(crate) relative_urls: HashSet<Span>,
    /// What its servers put before every path, the longest first.
    prefixes: Vec<String>,
}

/// The versions of OpenAPI that can be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SpecVersion {
    /// Swagger 2.0.
    V2_0,
    /// OpenAPI 3.0.
    V3_0,
    /// OpenAPI 3.1.
    V3_1,
    /// OpenAPI 3.2.
    V3_2,
}

/// What a `$ref` points at.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Referent<'a> {
    /// The value, which may be a reference in turn. Its span identifies it.
    pub node: &'a Node,
    /// The pointer's last segment or, for a whole file, its stem. Free text, and not unique.
    pub name: &'a str,
    /// The JSON pointer to it within its file.
    pub pointer: &'a str,
}

/// The way from a file's root to one of its values.
#[derive(Debug, Clone)]
struct Link {
    root: Arc<Node>,
    steps: Vec<usize>,
    name: String,
    pointer: String,
}

impl Document {
    /// Reads the document at `path` and every file that it refers to, or reports why it cannot.
    pub fn load(path: &Spanned<PathBuf>, files: &dyn Files, report: &mut Report) -> Option<Self> {
        Self::from_root(yaml::read(path, files, report)?, files, report)
    }

    /// Like [`load`](Self::load), for a first file that has been parsed.
    pub fn from_root(root: Node, files: &dyn Files, report: &mut Report) -> Option<Self> {
        let root = Arc::new(root);
        let version = SpecVersion::of(&root).map_err(|finding| report.add(*finding)).ok()?;
        let document = link::resolve_all(root, version, files, report)?;
        let needed = BTreeSet::from_iter(document.remote_outside_schemas());
        report.extend(needed.iter().copied().map(unfetched));
        needed.is_empty().then(|| Self { prefixes: document.read_prefixes(), ..document })
    }

    /// The version of OpenAPI that it is written in.
    pub fn version(&self) -> SpecVersion {
        self.version
    }

    /// The top of its first file.
    pub fn root(&self) -> &Node {
        &self.root
    }

    /// What the `$ref` of `node` points at, if it has one.
    pub fn referent(&self, node: &Node) -> Option<Referent<'_>> {
        self.follow(node.get("$ref")?)
    }

    /// What the text of a `$ref`, or a value of a discriminator's `mapping`, points at.
    pub fn follow(&self, reference: &Node) -> Option<Referent<'_>> {
        let link = self.links.get(&reference.span)?;
        Some(Referent { node: link.node(), name: &link.name, pointer: &link.pointer })
    }

    /// The place of the `$ref` of `node`, if that is a URL.
    pub(crate) fn remote(&self, node: &Node) -> Option<Span> {
        Some(node.get("$ref")?.span).filter(|&span| self.is_remote(span))
    }

    /// Whether the text at `span` is a reference to a URL.
    pub(crate) fn is_remote(&self, span: Span) -> bool {
        self.remote.contains(&span)
    }

    /// `node`, or the end of the references that start at it. Their siblings are dropped.
    pub fn resolve<'a>(&'a self, node: &'a Node) -> &'a Node {
        let chain = iter::successors(Some(node), |node| Some(self.referent(node)?.node));
        chain.last().unwrap_or(node)
    }

    /// The value under `key`, following references before and after.
    pub fn get<'a>(&'a self, node: &'a Node, key: &str) -> Option<&'a Node> {
        Some(self.resolve(self.resolve(node).get(key)?))
    }
}

impl SpecVersion {
    /// Whether the keywords beside a schema's `$ref` apply. Before 3.1 they are ignored.
    pub fn honors_ref_siblings(self) -> bool {
        matches!(self, Self::V3_1 | Self::V3_2)
    }

    fn of(root: &Node) -> Result<Self, Box<Finding>> {
        let Some(version) = root.get("openapi").or_else(|| root.get("swagger")) else {
            let finding = Finding::new(Rule::OpenApiInvalid, root.span, "this is not an OpenAPI document")
                .with_help("name the file that has `openapi: 3.1.0` or `swagger: \"2.0\"` at its top; the files that it refers to are read with it");
            return Err(Box::new(finding));
        };
        let text = version.as_str().unwrap_or_default();
        match text.split('.').take(2).collect::<Vec<_>>()[..] {
            ["2", "0"] => Ok(Self::V2_0),
            ["3", "0"] => Ok(Self::V3_0),
            ["3", "1"] => Ok(Self::V3_1),
            ["3", "2"] => Ok(Self::V3_2),
            _ => {
                let message = format!("cannot read version `{text}` of OpenAPI");
                let finding = Finding::new(Rule::OpenApiInvalid, version.span, message);
                Err(Box::new(
                    finding.with_help("the versions that can be read are 2.0, 3.0, 3.1 and 3.2"),
                ))
            }
        }
    }
}

impl Link {
    fn node(&self) -> &Node {
        self.steps.iter().fold(&self.root, |node, &step| child(node, step))
    }
}

/// The item or the entry's value at a position that is known to exist.
fn child(node: &Node, step: usize) -> &Node {
    node.items().get(step).unwrap_or_else(|| &node.entries()[step].value)
}
