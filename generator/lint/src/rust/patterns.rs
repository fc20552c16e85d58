//! Rust's patterns, which both test a value and bind it.

use syn::{
    Pat,
    visit::{self, Visit},
};

use super::{Walker, member_name};
use crate::value::Value;

impl Walker<'_, '_> {
    /// Visits `pattern` as it is matched against `subject`.
    pub(super) fn match_pattern(&mut self, subject: Value, pattern: &Pat) {
        match pattern {
            Pat::Lit(literal) => {
                self.judge.comparison(subject, self.literal_value(&literal.lit), pattern)
            }
            Pat::Range(_) => self.judge.comparison(subject, Value::Number, pattern),
            Pat::Path(path) => self.judge.comparison(subject, self.path_value(&path.path), pattern),
            Pat::Ident(variable) => {
                return self.variables.bind(&variable.ident.to_string(), subject);
            }
            Pat::Guard(guarded) => {
                self.match_pattern(subject, &guarded.pat);
                return self.visit_expr(&guarded.guard);
            }
            Pat::Or(choice) => return self.match_patterns(subject, &choice.cases),
            Pat::TupleStruct(wrapper) => return self.match_patterns(subject, &wrapper.elems),
            Pat::Reference(reference) => return self.match_pattern(subject, &reference.pat),
            Pat::Type(typed) => return self.match_pattern(subject, &typed.pat),
            Pat::Struct(record) => {
                for field in &record.fields {
                    self.match_pattern(
                        self.judge.vocabulary.field(&member_name(&field.member)),
                        &field.pat,
                    );
                }
                return;
            }
            _ => {}
        }
        visit::visit_pat(self, pattern);
    }

    fn match_patterns<'p>(&mut self, subject: Value, patterns: impl IntoIterator<Item = &'p Pat>) {
        patterns.into_iter().for_each(|pattern| self.match_pattern(subject, pattern));
    }
}
