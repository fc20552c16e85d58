//! The `openapi-drift` rule: compares hand-written documents with the catalog.

mod context;
mod discriminator;
mod examples;
mod findings;
mod operations;
mod schemas;

use std::{path::PathBuf, rc::Rc};

use faultbook_model::{Catalog, Files, Finding, Report, Rule, Span, Spanned, limits::MAX_DEPTH};
use foldhash::{HashMap, HashSet};

use crate::{
    Document,
    document::Position,
    schema::{MAX_COMBINATIONS, Schemas},
};

/// Reports where the documents under the catalog's `verify.openapi` disagree with it.
pub fn verify(catalog: &Catalog, files: &dyn Files, report: &mut Report) {
    if !report.is_active(Rule::OpenApiDrift, None) {
        return;
    }
    for path in &catalog.settings.verify.openapi {
        if let Some(document) = Document::load(path, files, report) {
            let schemas = Schemas::new(&document);
            Verifier {
                catalog,
                schemas,
                report,
                reported: HashSet::default(),
                context_keys: HashMap::default(),
                has_seen_code: false,
            }
            .run(path);
        }
    }
}

struct Verifier<'a, 'r> {
    catalog: &'a Catalog,
    schemas: Schemas<'a>,
    report: &'r mut Report,
    /// The places that have a finding, each with the field or key that it is about.
    reported: HashSet<(Span, &'a str)>,
    /// By the schema that lists their codes, or under `None` for the whole catalog.
    context_keys: HashMap<Option<Span>, Rc<HashSet<&'a str>>>,
    has_seen_code: bool,
}

impl Verifier<'_, '_> {
    fn run(mut self, path: &Spanned<PathBuf>) {
        for (node, position) in self.schemas.document.mappings() {
            match position {
                Position::Keywords => {
                    self.check_schema(node);
                    self.check_schema_examples(node);
                    self.check_discriminator(node);
                }
                Position::Example => self.check_example(node),
                _ => {}
            }
        }
        self.check_operations();
        self.check_stated_names();

        if let Some(span) = self.schemas.too_complex {
            let message = format!(
                "this schema is past the limit of {MAX_DEPTH} levels or {MAX_COMBINATIONS} combinations, so the document was not checked in full"
            );
            self.report.add(findings::drift(span, message).with_help(
                "nest fewer `allOf`s and `oneOf`s, and give each operation only its own codes",
            ));
        } else if !self.has_seen_code {
            self.report.add(nothing_to_check(path));
        }
    }
}

fn nothing_to_check(path: &Spanned<PathBuf>) -> Finding {
    findings::drift(path.span, format!("`{}` holds nothing to check", path.display()))
        .with_detail("it states no `error_code` in an `enum`, a `const` or an example")
        .with_help("document its failures, have them merged in with `targets.openapi.base`, or take it out of `verify.openapi`")
}
