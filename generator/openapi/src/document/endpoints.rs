//! A document's operations and responses, alike in every version of OpenAPI.

use std::{fmt, iter};

use faultbook_model::{
    Catalog, Finding, Operation, Rule, Span, Spanned, path_shape,
    yaml::{Entry, Node},
};
use foldhash::HashMap;

use super::{Dialect, Document};

const METHODS: [&str; 8] = ["get", "put", "post", "delete", "options", "head", "patch", "trace"];

/// One operation of a document. An [`Operation`] is the catalog's.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Endpoint<'a> {
    /// Its `operationId`, as free text.
    pub id: Option<&'a str>,
    /// Its method, in lower case.
    pub method: &'a str,
    /// Its key under `paths`.
    pub path: &'a str,
    /// Where its method is written.
    pub span: Span,
    /// The Operation Object.
    pub node: &'a Node,
}

/// One entry of an operation's `responses`.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Response<'a> {
    /// `200`, `2XX` or `default`, whether or not it is quoted.
    pub status: &'a Spanned<String>,
    /// The Response Object.
    pub node: &'a Node,
}

/// One JSON form of a response.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Body<'a> {
    /// Its schema as written, so perhaps a reference.
    pub schema: Option<&'a Node>,
    /// What holds the schema and the examples: a Media Type Object or, in 2.0, the response.
    pub node: &'a Node,
}

impl Endpoint<'_> {
    /// A finding of `rule` if `operation`, which has this endpoint's id, has another route.
    pub(crate) fn route_conflict(&self, operation: &Operation, rule: Rule) -> Option<Finding> {
        // A gateway or a server's URL may put more in front of either path.
        let (written, declared) = (path_shape(self.path), path_shape(&operation.route.path));
        let is_same_path = written.ends_with(&declared) || declared.ends_with(&written);
        if is_same_path && operation.route.method.eq_ignore_ascii_case(self.method) {
            return None;
        }
        let message =
            format!("`{}` is `{}` in the catalog, not `{self}`", operation.id, operation.route);
        let finding = Finding::new(rule, self.span, message)
            .with_related(operation.span, "the catalog declares it here");
        Some(finding.with_help("give it the same route in both"))
    }
}

impl fmt::Display for Endpoint<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.method.to_ascii_uppercase(), self.path)
    }
}

impl Document {
    /// The operations under `paths`, in the order written.
    pub fn endpoints(&self) -> impl Iterator<Item = Endpoint<'_>> {
        self.named(self.root(), "paths").flat_map(move |path| {
            let methods =
                self.path_item(&path.value).filter(|entry| METHODS.contains(&entry.key.as_str()));
            methods.map(move |method| {
                let node = self.resolve(&method.value);
                let id = node.get("operationId").and_then(Node::as_str);
                Endpoint { id, method: &method.key, path: &path.key, span: method.key.span, node }
            })
        })
    }

    /// Each endpoint with the catalog's operation of the same id or, failing that, the same route.
    pub fn endpoints_in<'c>(
        &self,
        catalog: &'c Catalog,
    ) -> impl Iterator<Item = (Endpoint<'_>, Option<&'c Operation>)> {
        let shape = |method: &str, path: &str| (method.to_ascii_lowercase(), path_shape(path));
        let operations = catalog.operations.iter();
        let by_route: HashMap<_, _> = operations
            .map(|operation| (shape(operation.route.method, &operation.route.path), operation))
            .collect();
        let prefix = self.path_prefix();
        self.endpoints().map(move |endpoint| {
            let under = |prefix| {
                by_route
                    .get(&shape(endpoint.method, &format!("{prefix}{}", endpoint.path)))
                    .copied()
            };
            let by_id = endpoint.id.and_then(|id| catalog.find_operation(id));
            (endpoint, by_id.or_else(|| under(prefix)).or_else(|| under("")))
        })
    }

    /// The responses of `endpoint`, in the order written.
    pub fn responses<'a>(
        &'a self,
        endpoint: &Endpoint<'a>,
    ) -> impl Iterator<Item = Response<'a>> + use<'a> {
        self.named(endpoint.node, "responses")
            .map(|entry| Response { status: &entry.key, node: self.resolve(&entry.value) })
    }

    /// The forms of `response` that are JSON.
    pub fn bodies<'a>(
        &'a self,
        response: &Response<'a>,
    ) -> impl Iterator<Item = Body<'a>> + use<'a> {
        let whole = (self.dialect == Dialect::V2_0).then_some(response.node);
        let by_media_type =
            self.named(response.node, "content").filter(|entry| is_json(&entry.key));
        let holders =
            whole.into_iter().chain(by_media_type.map(|entry| self.resolve(&entry.value)));
        holders.map(|node| Body { schema: node.get("schema"), node })
    }

    /// What stands before every path: `basePath`, or the path of the first server.
    pub(crate) fn path_prefix(&self) -> &str {
        let server_path = || {
            let url = self.get(self.root(), "servers")?.items().first()?.get("url")?.as_str()?;
            let from_host = url.split_once("//").map_or(url, |(_, rest)| rest);
            Some(&from_host[from_host.find('/')?..])
        };
        let base_path = self.root().get("basePath").and_then(Node::as_str);
        base_path.or_else(server_path).unwrap_or_default().trim_end_matches('/')
    }

    /// The fields of a Path Item Object, which unlike other objects adds those of its `$ref` to its own.
    pub(crate) fn path_item<'a>(&'a self, item: &'a Node) -> impl Iterator<Item = &'a Entry> {
        let chain = iter::successors(Some(item), |item| Some(self.referent(item)?.node));
        chain.flat_map(Node::entries).filter(|entry| *entry.key != "$ref")
    }

    /// The entries of the mapping under `key`, without its extensions.
    fn named<'a>(&'a self, node: &'a Node, key: &str) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let entries = self.get(node, key).map(Node::entries).unwrap_or_default();
        entries.iter().filter(|entry| !entry.key.starts_with("x-"))
    }
}

/// Whether a body of this media type, or range of them, can be JSON.
pub(crate) fn is_json(media_type: &str) -> bool {
    let essence = media_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase();
    ["/json", "+json", "*/*", "application/*"].iter().any(|end| essence.ends_with(end))
}
