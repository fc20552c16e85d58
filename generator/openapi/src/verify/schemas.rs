//! Checks what a schema says about each code that it lists.
//!
//! A schema may say less than the catalog, as one `ErrorData` for all codes does. It may not rule
//! out what the server sends, nor say of a code what is untrue.

use faultbook_model::{Descriptor, wire::envelope, yaml::Node};

use super::{
    Verifier,
    findings::{Mismatch, fixed_fields, noun},
};
use crate::schema::{Case, Question};

impl<'a> Verifier<'a, '_> {
    pub fn check_schema(&mut self, schema: &'a Node) {
        // A `oneOf` by itself says no more than its members, and each of those gets its own turn.
        if self.schemas.describes_error(schema) || schema.get("allOf").is_some() {
            self.check_together(schema, &[schema]);
        }
        if let (Some(condition), Some(consequence)) = (schema.get("if"), schema.get("then")) {
            self.check_together(schema, &[schema, condition, consequence]);
        }
    }

    fn check_together(&mut self, schema: &'a Node, parts: &[&'a Node]) {
        let answer = parts.iter().fold(None, |answer, part| {
            let codes = self.schemas.ask(part, Question::Codes);
            self.schemas.both(schema, answer, codes)
        });
        let Some(codes) = answer else { return };
        for (code, cases) in &codes.listed {
            // An unknown code is reported later, where it is spelled.
            let Some(error) = self.catalog.descriptor(code) else { continue };
            let mismatches = closest(cases.iter().map(|case| self.mismatches_of(error, case)));
            self.blame(error, mismatches);
        }
    }

    fn mismatches_of(&mut self, error: &'a Descriptor, case: &Case<'a>) -> Vec<Mismatch<'a>> {
        let mut mismatches = self.context_mismatches(error, &case.parts);
        for part in &case.parts {
            mismatches.extend(
                fixed_fields(error)
                    .into_iter()
                    .filter_map(|field| self.value_mismatch(error, part, field)),
            );
        }
        mismatches
    }

    fn value_mismatch(
        &mut self,
        error: &Descriptor,
        part: &'a Node,
        (field, right): (&'static str, &str),
    ) -> Option<Mismatch<'a>> {
        let property = self.schemas.property(part, field)?;
        let values = self.schemas.ask(&property.value, Question::Values(field))?;
        let is_about_it_alone = values.allows(right)
            && property.value.get("enum").is_some()
            && self.is_about_one_code(part);
        if values.only().is_some() || is_about_it_alone {
            let (found, span) = values.sites().find(|(value, _)| *value != right)?;
            return Some(Mismatch::wrong_value(error, (field, right), found, span));
        }
        (!values.allows(right)).then(|| {
            let message = format!(
                "`{right}` is the {} of `{}`, but is not listed here",
                noun(field),
                error.code
            );
            Mismatch::new(
                field,
                property.key.span,
                message,
                format!("add `{right}` to the values of `{field}`"),
            )
        })
    }

    /// Whether `part` by itself allows a single code, so that all it says is said of that code.
    pub fn is_about_one_code(&mut self, part: &'a Node) -> bool {
        let codes =
            self.schemas.ask_property(part, envelope::CODE, Question::Values(envelope::CODE));
        codes.is_some_and(|codes| codes.only().is_some())
    }
}

/// The mismatches of the alternative that has the fewest: none, if any fits.
pub fn closest<'a>(alternatives: impl Iterator<Item = Vec<Mismatch<'a>>>) -> Vec<Mismatch<'a>> {
    let mut closest: Option<Vec<Mismatch>> = None;
    for mismatches in alternatives {
        if mismatches.is_empty() {
            return mismatches;
        }
        closest = closest.filter(|closest| closest.len() <= mismatches.len()).or(Some(mismatches));
    }
    closest.unwrap_or_default()
}
