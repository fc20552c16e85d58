//! Finds the functions that return a code, or test for whichever code they are given.

use std::mem;

use foldhash::{HashMap, HashSet};
use oxc_ast::ast::*;

use super::Walker;
use crate::{naming, value::Value};

/// A file's functions, each known by its span.
#[derive(Default)]
pub(super) struct Functions<'a> {
    /// The one being visited, with the names of its parameters.
    current: (Span, Vec<&'a str>),
    generic: HashSet<Span>,
    top_level: HashMap<&'a str, Span>,
}

impl<'a> Functions<'a> {
    /// Whether the top-level function `name` is generic, or `None` if there is no such function.
    pub fn is_generic(&self, name: &str) -> Option<bool> {
        self.top_level.get(name).map(|span| self.generic.contains(span))
    }

    pub fn declare(&mut self, declaration: &Declaration<'a>) {
        match declaration {
            Declaration::FunctionDeclaration(function) => self.declare_function(function),
            Declaration::VariableDeclaration(variables) => {
                self.top_level.extend(variables.declarations.iter().filter_map(|declarator| {
                    let span = match declarator.init.as_ref()?.get_inner_expression() {
                        Expression::ArrowFunctionExpression(arrow) => arrow.span,
                        Expression::FunctionExpression(function) => function.span,
                        _ => return None,
                    };
                    Some((declarator.id.get_binding_identifier()?.name.as_str(), span))
                }));
            }
            _ => {}
        }
    }

    pub fn declare_function(&mut self, function: &Function<'a>) {
        self.top_level.extend(function.id.iter().map(|id| (id.name.as_str(), function.span)));
    }
}

impl<'a> Walker<'a, '_, '_> {
    pub(super) fn in_function(
        &mut self,
        span: Span,
        parameters: &FormalParameters<'a>,
        visit: impl FnOnce(&mut Self),
    ) {
        let names = parameters.iter_bindings().filter_map(BindingPattern::get_binding_identifier);
        let function = (span, names.map(|id| id.name.as_str()).collect());
        let outer = mem::replace(&mut self.functions.current, function);
        visit(self);
        self.functions.current = outer;
    }

    /// Notes a value that the current function returns.
    pub(super) fn returns(&mut self, result: &Expression<'a>) {
        if self.value(result) == Value::Code || self.tests_for_parameter(result) {
            self.functions.generic.insert(self.functions.current.0);
        }
    }

    fn tests_for_parameter(&self, test: &Expression<'a>) -> bool {
        let (_, parameters) = &self.functions.current;
        let tests = |code: &Expression<'a>, wanted: &Expression<'a>| {
            self.value(code) == Value::Code
                && parameters.iter().any(|name| wanted.is_specific_id(name))
        };
        let either = |a, b| tests(a, b) || tests(b, a);
        match test.get_inner_expression() {
            Expression::BinaryExpression(test) if test.operator.is_equality() => {
                either(&test.left, &test.right)
            }
            Expression::CallExpression(call) => {
                let argument = call.arguments.first().and_then(Argument::as_expression);
                self.name_of(&call.callee).is_some_and(naming::is_test_method)
                    && (call.callee.get_member_expr().zip(argument))
                        .is_some_and(|(method, argument)| either(method.object(), argument))
            }
            Expression::LogicalExpression(guarded) if guarded.operator == LogicalOperator::And => {
                self.tests_for_parameter(&guarded.right)
            }
            _ => false,
        }
    }
}
