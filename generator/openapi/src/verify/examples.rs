//! Checks sample failures. One may leave a field out, but what it shows must be right.

use faultbook_model::{
    ContextKind, Descriptor,
    wire::envelope,
    yaml::{Entry, Node, Scalar, Value},
};

use super::{
    Verifier,
    context::has_key,
    findings::{Mismatch, drift, fixed_fields},
};
use crate::schema::Question;

impl<'a> Verifier<'a, '_> {
    /// Checks a mapping anywhere in an example, if it has a code.
    pub fn check_example(&mut self, sample: &'a Node) {
        let Some(code) = sample.get(envelope::CODE) else { return };
        if let Some(error) = code.as_str().and_then(|text| self.descriptor(text, code.span)) {
            self.check_fields(error, |field| sample.get(field));
        }
    }

    /// Checks the example that a schema's fields make together, and that its own examples have its codes.
    pub fn check_schema_examples(&mut self, schema: &'a Node) {
        let document = self.schemas.document;
        if let Some(code) = self.schemas.property(schema, envelope::CODE) {
            let fields = self.schemas.properties(schema);
            let example_of = |entry: &'a Entry| document.examples(&entry.value).next();
            let only = self
                .schemas
                .ask(&code.value, Question::Values(envelope::CODE))
                .and_then(|codes| codes.only());
            let error = match example_of(code) {
                Some(code) => code.as_str().and_then(|text| self.descriptor(text, code.span)),
                None => only.and_then(|(code, _)| self.catalog.descriptor(code)),
            };
            if let Some(error) = error {
                self.check_fields(error, |field| {
                    example_of(fields.iter().find(|entry| *entry.key == field)?)
                });
            }
        }
        for sample in document.examples(schema).filter_map(|example| example.get(envelope::CODE)) {
            let Some(code) = sample.as_str().filter(|code| self.catalog.find_error(code).is_some())
            else {
                continue;
            };
            if self.schemas.rules_out(schema, code) {
                let finding = drift(
                    sample.span,
                    format!("this example has `{code}`, which its schema does not list"),
                );
                self.report
                    .add(finding.with_help("show one of the schema's own codes").about(code));
            }
        }
    }

    fn check_fields(&mut self, error: &'a Descriptor, field: impl Fn(&str) -> Option<&'a Node>) {
        let wrong_values = fixed_fields(error).into_iter().filter_map(|(name, right)| {
            let value = field(name)?;
            let found = value.as_str().unwrap_or(value.shape());
            (found != right).then(|| Mismatch::wrong_value(error, (name, right), found, value.span))
        });
        let wrong_context = field(envelope::CONTEXT)
            .into_iter()
            .flat_map(|context| context_mismatches(error, context));
        self.blame(error, wrong_values.chain(wrong_context));
    }
}

fn context_mismatches<'a>(error: &'a Descriptor, context: &'a Node) -> Vec<Mismatch<'a>> {
    let Value::Mapping(entries) = &context.value else {
        let message =
            format!("the context of `{}` is an object, not {}", error.code, context.shape());
        return vec![Mismatch::new(
            envelope::CONTEXT,
            context.span,
            message,
            "a context without keys is `{}`".into(),
        )];
    };
    let extra = entries
        .iter()
        .filter(|entry| !has_key(error, &entry.key))
        .map(|entry| Mismatch::extra_key(error, &entry.key, entry.key.span));
    let missing_or_mistyped = error.context.iter().filter_map(|key| match context.get(&key.name) {
        None => Some(Mismatch::missing_key(error, key, context.span)),
        Some(value) => {
            (!fits(value, key.kind)).then(|| Mismatch::wrong_type(error, key, value.span))
        }
    });
    extra.chain(missing_or_mistyped).collect()
}

fn fits(value: &Node, kind: ContextKind) -> bool {
    match Scalar::of(value) {
        Some(Scalar::Text(_)) => kind != ContextKind::Number,
        Some(Scalar::Integer(_) | Scalar::Float(_)) => kind != ContextKind::String,
        Some(Scalar::Null | Scalar::Bool(_)) | None => false,
    }
}
