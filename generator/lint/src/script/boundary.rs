//! Knows the calls of the `node` target's file, and finds a handler's failures that go around them.

use std::{mem, path::Path};

use foldhash::HashSet;
use oxc_ast::ast::*;
use oxc_span::GetSpan;

use super::Walker;
use crate::naming::{self, DESCRIPTOR_TABLE};

/// What the walk has learnt of the boundary so far.
#[derive(Default)]
pub(super) struct Boundary<'a> {
    /// The local names of what was imported from it. `fail` and `route` are common names elsewhere.
    imports: HashSet<&'a str>,
    /// The local names of NestJS's exceptions.
    exceptions: HashSet<&'a str>,
    /// The objects that it takes as an error's values, whatever their keys.
    values: HashSet<Span>,
    is_in_handler: bool,
}

impl Boundary<'_> {
    pub fn takes_as_values(&mut self, object: &ObjectExpression<'_>) -> bool {
        self.values.remove(&object.span)
    }
}

impl<'a> Walker<'a, '_, '_> {
    pub(super) fn note_boundary_import(&mut self, import: &ImportDeclaration<'a>) {
        let source = import.source.value.as_str();
        let module = Path::new(source).file_name().and_then(|name| name.to_str());
        let is_boundary = self.judge.vocabulary.boundary_module.is_some_and(|own| {
            let ending = module.and_then(|module| module.strip_prefix(own));
            matches!(ending, Some("" | ".js" | ".ts" | ".mjs" | ".mts"))
        });
        for specifier in import.specifiers.iter().flatten() {
            let name = specifier.local().name.as_str();
            if is_boundary {
                self.boundary.imports.insert(name);
            } else if source == "@nestjs/common" && name.ends_with("Exception") {
                self.boundary.exceptions.insert(name);
            }
        }
    }

    /// `const { ORDER_OUT_OF_STOCK } = ERROR_CATALOG`.
    pub(super) fn note_destructured_descriptors(&mut self, declarator: &VariableDeclarator<'a>) {
        if let (BindingPattern::ObjectPattern(pattern), Some(table)) =
            (&declarator.id, &declarator.init)
            && self.name_of(table) == Some(DESCRIPTOR_TABLE)
        {
            let catalog = self.judge.vocabulary.catalog;
            let keys = pattern.properties.iter().filter_map(|it| it.key.static_name());
            self.judge.observed.raised.extend(keys.filter_map(|key| catalog.find_error(&key)));
        }
    }

    /// Judges `call`, and then has `walk` visit its parts.
    pub(super) fn in_boundary_call(
        &mut self,
        call: &CallExpression<'a>,
        walk: impl FnOnce(&mut Self),
    ) {
        let argument = |index: usize| call.arguments.get(index).and_then(Argument::as_expression);
        let own = self.boundary_function(&call.callee);
        let (descriptor, values) = match (own, self.name_of(&call.callee).unwrap_or_default()) {
            (Some("fail"), _) => (argument(0), argument(1)),
            (_, "withPrivate") => (None, argument(0)),
            (_, "withField") => (None, argument(2)),
            (_, "buildErrorData") => (None, argument(1)),
            (_, name) if naming::is_response_boundary(name) => (None, argument(2)),
            _ => (None, None),
        };
        if let Some(descriptor) = descriptor {
            self.judge.boundary_argument("fail", self.value(descriptor), descriptor.span());
        }
        if let Some(Expression::ObjectExpression(object)) = values {
            self.boundary.values.insert(object.span);
        }
        self.chained_status_by_hand(call);
        self.in_handler(matches!(own, Some("route" | "rawRoute")), walk);
    }

    /// Has `walk` visit `method`, which is a handler if NestJS's decorator says so.
    pub(super) fn in_method(
        &mut self,
        method: &MethodDefinition<'a>,
        walk: impl FnOnce(&mut Self),
    ) {
        let is_handler = method.decorators.iter().any(|decorator| {
            matches!(&decorator.expression, Expression::CallExpression(call)
                if matches!(self.boundary_function(&call.callee), Some("Route" | "RawRoute")))
        });
        self.in_handler(is_handler, walk);
    }

    /// Judges a call or a `new`, such as `c.json(body, 409)` or `new NotFoundException()`.
    pub(super) fn status_by_hand(
        &mut self,
        callee: &Expression<'a>,
        arguments: &[Argument<'a>],
        place: Span,
    ) {
        if !self.boundary.is_in_handler {
            return;
        }
        let name = self.name_of(callee).unwrap_or_default();
        let status = match name {
            "status" | "code" | "sendStatus" | "writeHead" | "createError" | "HTTPException" => {
                arguments.first()
            }
            "json" | "text" | "Response" => arguments.get(1),
            _ => None,
        };
        if self.boundary.exceptions.contains(name)
            || status.and_then(Argument::as_expression).is_some_and(is_failing_status)
        {
            self.judge.status_by_hand(place);
        }
    }

    /// `res.status(409).json(body)` is one mistake, and its place is the whole.
    fn chained_status_by_hand(&mut self, call: &CallExpression<'a>) {
        self.status_by_hand(&call.callee, &call.arguments, call.span);
        if let Some(method) = call.callee.get_member_expr()
            && let Expression::CallExpression(receiver) = method.object()
        {
            self.status_by_hand(&receiver.callee, &receiver.arguments, call.span);
        }
    }

    fn in_handler(&mut self, is_handler: bool, walk: impl FnOnce(&mut Self)) {
        let is_inside = self.boundary.is_in_handler || is_handler;
        let was_inside = mem::replace(&mut self.boundary.is_in_handler, is_inside);
        walk(self);
        self.boundary.is_in_handler = was_inside;
    }

    /// The name under which the boundary exports `callee`, if that is where it comes from.
    fn boundary_function(&self, callee: &Expression<'a>) -> Option<&'a str> {
        let root = callee.get_member_expr().map_or(callee, |member| member.object());
        let local = root.get_identifier_reference()?.name.as_str();
        self.name_of(callee).filter(|_| self.boundary.imports.contains(local))
    }
}

/// `409`, or `{ status: 409 }`.
fn is_failing_status(status: &Expression<'_>) -> bool {
    match status.get_inner_expression() {
        Expression::NumericLiteral(number) => (400.0..600.0).contains(&number.value),
        Expression::ObjectExpression(init) => {
            let mut properties = init.properties.iter().filter_map(ObjectPropertyKind::as_property);
            properties
                .any(|it| it.key.is_specific_static_name("status") && is_failing_status(&it.value))
        }
        _ => false,
    }
}
