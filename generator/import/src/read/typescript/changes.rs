//! Finds where a file changes its constants: `a.b = ...`, `delete a.b`, `a.push(...)` and
//! `Object.assign(a, ...)`.

use faultbook_model::Span;
use foldhash::{HashMap, HashSet};
use oxc_ast::ast::{self, Expression as Js, Statement};
use oxc_ast_visit::{Visit, walk};

use super::expression::Lowering;

/// The places at which each name is changed, inside functions too, since they may be called.
pub(super) fn find(statements: &[Statement<'_>], lower: Lowering) -> HashMap<String, Vec<Span>> {
    let mut changes = HashMap::<_, Vec<_>>::default();
    for statement in statements {
        let mut finder = Finder { lower, changed: Vec::new(), declared: HashSet::default() };
        finder.visit_statement(statement);
        // A name that the statement declares, such as a parameter, hides the file's own.
        for (name, span) in finder.changed {
            if !finder.declared.contains(name) {
                changes.entry(name.to_owned()).or_default().push(span);
            }
        }
    }
    changes
}

struct Finder<'a> {
    lower: Lowering,
    changed: Vec<(&'a str, Span)>,
    declared: HashSet<&'a str>,
}

impl<'a> Finder<'a> {
    fn note(&mut self, mut target: &Js<'a>, span: Span) {
        while let Some(member) = target.get_member_expr() {
            target = member.object();
        }
        if let Js::Identifier(name) = target.get_inner_expression() {
            self.changed.push((name.name.as_str(), span));
        }
    }
}

impl<'a> Visit<'a> for Finder<'a> {
    fn visit_binding_identifier(&mut self, name: &ast::BindingIdentifier<'a>) {
        self.declared.insert(name.name.as_str());
    }

    fn visit_simple_assignment_target(&mut self, target: &ast::SimpleAssignmentTarget<'a>) {
        let span = self.lower.span(target);
        if let Some(member) = target.as_member_expression() {
            self.note(member.object(), span);
        } else if let Some(name) = target.get_identifier_name() {
            self.changed.push((name, span));
        }
    }

    fn visit_unary_expression(&mut self, unary: &ast::UnaryExpression<'a>) {
        if unary.operator.is_delete() {
            self.note(&unary.argument, self.lower.span(unary));
        }
        walk::walk_unary_expression(self, unary);
    }

    fn visit_call_expression(&mut self, call: &ast::CallExpression<'a>) {
        let method = call.callee.get_member_expr().and_then(|it| it.static_property_name());
        let target = match method {
            Some("assign") => call.arguments.first().and_then(ast::Argument::as_expression),
            Some("push" | "unshift" | "splice") => Some(&call.callee),
            _ => None,
        };
        if let Some(target) = target {
            self.note(target, self.lower.span(target.get_inner_expression()));
        }
        walk::walk_call_expression(self, call);
    }
}
