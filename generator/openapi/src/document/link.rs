//! Finds where every `$ref` leads, reading the files on the way.

use std::{
    iter,
    path::{Path, PathBuf},
    sync::Arc,
};

use faultbook_model::{
    Files, Finding, Report, Rule, Span,
    limits::MAX_DEPTH,
    resolve_path,
    yaml::{self, Node},
};
use foldhash::{HashMap, HashSet};
use percent_encoding::percent_decode_str;

use super::{Document, Link, SpecVersion, child, position::Position, quoted};

/// The document that starts at `root`, unless one of its references leads nowhere.
pub(super) fn resolve_all(
    root: Arc<Node>,
    version: SpecVersion,
    files: &dyn Files,
    report: &mut Report,
) -> Option<Document> {
    let (steps, name, pointer) = Default::default();
    let start = Link { root: Arc::clone(&root), steps, name, pointer };
    let root_path = report.sources.path(root.span.file).to_owned();
    let mut linker = Linker {
        version,
        files,
        report,
        roots: HashMap::from_iter([(root_path.clone(), Some(Arc::clone(&root)))]),
        root_path,
        key_positions: HashMap::default(),
        links: HashMap::default(),
        quoted_examples: HashMap::default(),
        remote: HashSet::default(),
        relative_urls: HashSet::default(),
        pending: vec![(start, Position::Keywords)],
        visited: HashSet::default(),
        is_broken: false,
    };
    while let Some((link, position)) = linker.pending.pop() {
        linker.visit(link.node(), position);
    }
    linker.refuse_loops();
    let Linker { roots, links, quoted_examples, remote, relative_urls, is_broken, .. } = linker;
    let paths =
        roots.into_iter().filter_map(|(path, root)| Some((root?.span.file, path))).collect();
    let prefixes = Vec::new();
    (!is_broken).then_some(Document {
        version,
        root,
        paths,
        links,
        quoted_examples,
        remote,
        relative_urls,
        prefixes,
    })
}

struct Linker<'a> {
    version: SpecVersion,
    files: &'a dyn Files,
    report: &'a mut Report,
    root_path: PathBuf,
    /// `None` for a file that could not be read, so that it is reported once.
    roots: HashMap<PathBuf, Option<Arc<Node>>>,
    /// For each mapping that a pointer has passed through, where its keys are.
    key_positions: HashMap<Span, HashMap<String, usize>>,
    links: HashMap<Span, Link>,
    quoted_examples: HashMap<Span, Node>,
    remote: HashSet<Span>,
    relative_urls: HashSet<Span>,
    pending: Vec<(Link, Position)>,
    visited: HashSet<(Span, Position)>,
    is_broken: bool,
}

/// Why a reference leads nowhere. `None` if that has been reported already.
type Unresolved = Option<Box<Finding>>;

impl Linker<'_> {
    fn visit(&mut self, node: &Node, position: Position) {
        if position == Position::Example {
            // `examples` is a list in 3.1 and a mapping in 2.0, so the string may be one level down.
            let inner = position.children(node, self.version).map(|(child, _)| child);
            let read = |text: &Node| Some((text.span, quoted::body(text, &self.report.sources)?));
            self.quoted_examples.extend(iter::once(node).chain(inner).filter_map(read));
        }
        let is_mapping = !node.entries().is_empty();
        if position.is_data() || is_mapping && !self.visited.insert((node.span, position)) {
            return;
        }
        if position == Position::Mapping {
            return node.entries().iter().for_each(|entry| self.link_variant(&entry.value));
        }
        if let Some(reference) = node.get("$ref") {
            self.link_reference(reference, position);
        }
        if position == Position::Keywords {
            let urls =
                ["externalValue", "operationRef"].into_iter().filter_map(|key| node.get(key));
            let is_relative = |text: &str| !text.starts_with(['/', '#']) && !is_url(text);
            let relative = urls.filter(|url| url.as_str().is_some_and(is_relative));
            self.relative_urls.extend(relative.map(|url| url.span));
        }
        for (child, position) in position.children(node, self.version) {
            self.visit(child, position);
        }
    }

    fn link_reference(&mut self, reference: &Node, position: Position) {
        let located = match reference.as_str() {
            Some(text) if is_url(text) => {
                self.remote.insert(reference.span);
                return;
            }
            Some(text) => self.locate(text, reference.span, None),
            // A property that is called `$ref`.
            None if !reference.is_null() => return,
            None => Err(unresolved(
                reference.span,
                "this `$ref` is empty".into(),
                "put the reference in quotes: in YAML, a bare `#` starts a comment",
            )),
        };
        match located {
            Ok(link) => self.add(reference.span, link, position),
            Err(finding) => self.fail(finding),
        }
    }

    /// Validators disregard a discriminator, so one that leads nowhere does not spoil the document.
    fn link_variant(&mut self, variant: &Node) {
        let Some(text) = variant.as_str() else { return };
        let root_path = self.root_path.clone();
        let by_name =
            self.locate(&format!("#/components/schemas/{text}"), variant.span, Some(root_path));
        let located = match by_name {
            Err(_) if text.contains(['/', '#', '.']) && !is_url(text) => {
                self.locate(text, variant.span, None)
            }
            located => located,
        };
        match located {
            Ok(link) => self.add(variant.span, link, Position::Keywords),
            Err(reported @ None) => self.fail(reported),
            Err(Some(_)) => {}
        }
    }

    fn add(&mut self, span: Span, link: Link, position: Position) {
        if !self.visited.contains(&(link.node().span, position)) {
            self.pending.push((link.clone(), position));
        }
        self.links.insert(span, link);
    }

    fn fail(&mut self, finding: Unresolved) {
        self.is_broken = true;
        self.report.extend(finding.map(|finding| *finding));
    }

    /// Resolves `text` from the file at `from`, which is otherwise the file of `span`.
    fn locate(
        &mut self,
        text: &str,
        span: Span,
        from: Option<PathBuf>,
    ) -> Result<Link, Unresolved> {
        let (file, fragment) = text.split_once('#').unwrap_or((text, ""));
        let mut path = from.unwrap_or_else(|| self.report.sources.path(span.file).to_owned());
        if !file.is_empty() {
            path = resolve_path(&path, &*percent_decode_str(file).decode_utf8_lossy());
        }
        let pointer = percent_decode_str(fragment).decode_utf8_lossy();
        if !pointer.is_empty() && !pointer.starts_with('/') {
            return Err(unresolved(
                span,
                format!("`#{pointer}` is not a JSON pointer"),
                "start it with `#/`, as in `#/components/schemas/Member`",
            ));
        }
        let root = self.read(&path, span).ok_or(None)?;

        let mut name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let (mut node, mut steps) = (&*root, Vec::new());
        for segment in pointer.split('/').skip(1) {
            name = segment.replace("~1", "/").replace("~0", "~");
            let step =
                self.step(node, &name).ok_or_else(|| self.dangling(text, span, node, &name))?;
            node = child(node, step);
            steps.push(step);
        }
        Ok(Link { root, steps, name, pointer: pointer.into_owned() })
    }

    fn read(&mut self, path: &Path, span: Span) -> Option<Arc<Node>> {
        if let Some(root) = self.roots.get(path) {
            return root.clone();
        }
        let root =
            yaml::read(&span.holding(path.to_owned()), self.files, self.report).map(Arc::new);
        self.roots.insert(path.to_owned(), root.clone());
        root
    }

    fn step(&mut self, node: &Node, segment: &str) -> Option<usize> {
        if node.entries().is_empty() {
            return segment.parse().ok().filter(|&index| index < node.items().len());
        }
        let keys = || node.entries().iter().map(|entry| entry.key.value.clone()).zip(0..).collect();
        self.key_positions.entry(node.span).or_insert_with(keys).get(segment).copied()
    }

    fn dangling(&self, text: &str, span: Span, parent: &Node, missing: &str) -> Unresolved {
        let keys = parent.entries().iter().map(|entry| entry.key.as_str());
        let suggestion = self.report.did_you_mean(missing, keys);
        let help =
            suggestion.unwrap_or_else(|| format!("define `{missing}`, or fix the reference"));
        unresolved(span, format!("`{text}` leads nowhere: there is no `{missing}`"), &help)
    }

    /// Afterwards, following references always ends, and soon.
    fn refuse_loops(&mut self) {
        let next = |link: &&Link| self.links.get(&link.node().get("$ref")?.span);
        let endless = self
            .links
            .iter()
            .filter(|(_, link)| iter::successors(Some(*link), next).nth(MAX_DEPTH).is_some());
        if let Some(span) = endless.map(|(span, _)| *span).min() {
            let message =
                format!("this `$ref` leads in a circle, or through more than {MAX_DEPTH} others");
            self.fail(unresolved(span, message, "make one of the references a definition"));
        }
    }
}

/// Whether a reference names a scheme or a host.
fn is_url(reference: &str) -> bool {
    reference.starts_with("//")
        || reference.split(['/', '#']).next().is_some_and(|first| first.contains(':'))
}

/// The finding for the reference at `span`, which is a URL and leads to something that is needed.
pub fn unfetched(span: Span) -> Finding {
    let message = "this `$ref` is a URL, and nothing is fetched over the network";
    Finding::new(Rule::OpenApiInvalid, span, message)
        .with_help("save that file beside this one, and refer to it by its path")
}

fn unresolved(span: Span, message: String, help: &str) -> Unresolved {
    Some(Box::new(Finding::new(Rule::OpenApiInvalid, span, message).with_help(help)))
}
