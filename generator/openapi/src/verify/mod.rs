//! The `openapi-drift` rule: compares hand-written and served documents with the catalog.

mod context;
mod discriminator;
mod examples;
mod findings;
mod frame;
mod limits;
mod operations;
mod schemas;
mod stated;
mod statuses;

use std::{cell::LazyCell, collections::BTreeSet, path::PathBuf, rc::Rc};

use faultbook_model::{
    ByWireCode, Catalog, Files, Finding, Report, Rule, Span, Spanned, limits::MAX_DEPTH,
    wire::Step, yaml::Node,
};
use foldhash::{HashMap, HashSet};
use regex_lite::Regex;

use crate::{
    Document,
    document::{Position, unfetched},
    names,
    schema::{Layout, MAX_COMBINATIONS, Question, Schemas},
    shape::Forms,
};

/// Reports where the documents under the catalog's `verify.openapi` disagree with it.
pub fn verify(catalog: &Catalog, files: &dyn Files, report: &mut Report) {
    if !report.is_active(Rule::OpenApiDrift, None) {
        return;
    }
    let by_code = LazyCell::new(|| ByWireCode::of(&catalog.errors));
    for path in &catalog.settings.verify.openapi {
        if let Some(document) = Document::load(path, files, report)
            && !Verifier::new(catalog, &by_code, &document, Role::Verified, report).run()
        {
            report.add(nothing_to_check(catalog, path));
        }
    }
}

/// Reports what `base` says against the catalog, and a merged document would publish.
pub fn verify_base(catalog: &Catalog, base: &Document, report: &mut Report) {
    if report.is_active(Rule::OpenApiDrift, None) {
        Verifier::new(catalog, &ByWireCode::of(&catalog.errors), base, Role::Base, report).run();
    }
}

/// What a document is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Verified,
    /// The catalog's failures are merged into it, so it lacks none.
    Base,
}

struct Verifier<'a, 'r> {
    catalog: &'a Catalog,
    role: Role,
    schemas: Schemas<'a>,
    /// Where a 2xx body may be a failure, and data may have a key that is called like the code's.
    forms: Option<Forms<'a>>,
    report: &'r mut Report,
    by_code: &'a ByWireCode<'a>,
    /// The JSON types of the codes.
    code_types: BTreeSet<&'static str>,
    /// The places that have a finding, each with the field or key that it is about.
    reported: HashSet<(Span, &'a str)>,
    /// By the schema that lists their codes, or under `None` for the whole catalog.
    context_keys: HashMap<Option<Span>, Rc<HashSet<&'a str>>>,
    /// By their text. `None` is one that cannot be compiled.
    patterns: HashMap<&'a str, Option<Regex>>,
    has_seen_code: bool,
}

impl<'a, 'r> Verifier<'a, 'r> {
    fn new(
        catalog: &'a Catalog,
        by_code: &'a ByWireCode<'a>,
        document: &'a Document,
        role: Role,
        report: &'r mut Report,
    ) -> Self {
        let wire = &catalog.wire;
        let is_ambiguous = !wire.is_envelope && wire.success_marks.is_some();
        Self {
            catalog,
            role,
            schemas: Schemas::new(document, wire),
            forms: is_ambiguous.then(|| Forms::read(document, wire)),
            report,
            by_code,
            code_types: catalog
                .errors
                .iter()
                .map(|error| error.declared().code.json_type())
                .collect(),
            reported: HashSet::default(),
            context_keys: HashMap::default(),
            patterns: HashMap::default(),
            has_seen_code: false,
        }
    }

    /// Whether there was anything to check.
    fn run(mut self) -> bool {
        self.check_operations();
        if self.catalog.wire.is_envelope {
            self.reach_everything();
        } else {
            self.reach_components();
        }
        let mut checked = 0;
        while let Some(&(schema, depth)) = self.schemas.reached.get(checked) {
            self.check_schema(schema, depth);
            self.check_schema_examples(schema, depth);
            self.check_discriminator(schema, depth);
            checked += 1;
        }
        self.check_stated_names();

        let urls = BTreeSet::from_iter(self.schemas.unfetched.iter().copied());
        self.report.extend(urls.iter().copied().map(unfetched));
        if let Some(span) = self.schemas.too_complex {
            let message = format!(
                "this schema is past the limit of {MAX_DEPTH} levels or {MAX_COMBINATIONS} combinations, so the document was not checked in full"
            );
            self.report.add(findings::drift(span, message).with_help(
                "nest fewer `allOf`s and `oneOf`s, and give each operation only its own codes",
            ));
        }
        self.has_seen_code || self.schemas.too_complex.is_some() || !urls.is_empty()
    }

    /// The envelope's keys mean one thing wherever they stand.
    fn reach_everything(&mut self) {
        let depth = self.schemas.layout.error_depth;
        for (node, position) in self.schemas.document.mappings() {
            let may_state_codes = || {
                let keywords = ["allOf", "if", "discriminator", "example", "examples"];
                self.schemas.error_keys(node, depth) > 0
                    || keywords.iter().any(|it| node.get(it).is_some())
            };
            match position {
                Position::Keywords if may_state_codes() => self.reach(node, depth),
                Position::Example => self.check_example(node, depth, None),
                _ => {}
            }
        }
    }

    /// Elsewhere a `code` may be a coupon's. Outside a failure's response, only the name of a schema
    /// says that it is an error's, unless the document is nothing but a library of schemas.
    fn reach_components(&mut self) {
        let (document, depth) = (self.schemas.document, self.schemas.layout.error_depth);
        let is_library = document.endpoints().next().is_none();
        for entry in document.schemas() {
            if *entry.key == names::ERROR_DATA || self.catalog.find_error(&entry.key).is_some() {
                self.reach(&entry.value, depth);
            } else if is_library {
                BTreeSet::from([0, depth]).into_iter().for_each(|it| self.reach(&entry.value, it));
            }
        }
    }

    /// Has `schema` checked. A URL in it matters only if it proves to be about errors.
    fn reach(&mut self, schema: &'a Node, depth: usize) {
        let urls = self.schemas.unfetched.len();
        if self.schemas.ask(schema, Question::Codes(depth)).is_none() {
            self.schemas.unfetched.truncate(urls);
        }
    }
}

fn nothing_to_check(catalog: &Catalog, path: &Spanned<PathBuf>) -> Finding {
    let layout = Layout::of(&catalog.wire);
    let key = match layout.step(layout.code_depth() - 1) {
        Some(Step::Key(key)) => key,
        _ => "$code",
    };
    let place = if catalog.wire.is_envelope { "it" } else { "where it describes a failure, it" };
    findings::drift(path.span, format!("`{}` holds nothing to check", path.display()))
        .with_detail(format!("{place} states no `{key}` in an `enum`, a `const` or an example"))
        .with_help("document its failures, have them merged in with `targets.openapi.base`, or take it out of `verify.openapi`")
}
