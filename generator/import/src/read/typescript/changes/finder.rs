//! Walks a file, and notes what its declarations, assignments and loops do with objects.

use faultbook_model::limits::MAX_DEPTH;
use foldhash::HashMap;
use oxc_ast::ast::{self, BindingPattern, Expression as Js};
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::{ScopeFlags, Scoping, SymbolId};
use oxc_span::GetSpan;

use super::{
    How, Lowering,
    flow::{Alias, Flow, Function, Holder, Site},
};

/// The arguments that a `...rest` parameter is taken to gather.
const REST_ARGUMENTS: usize = 8;

pub(super) struct Finder<'a, 's> {
    pub scoping: &'s Scoping,
    pub lower: Lowering,
    pub flow: Flow<'a>,
    /// The function being visited.
    pub current: Option<Function>,
    /// The variable that each function is declared as, by where the function starts.
    names: HashMap<u32, SymbolId>,
}

impl<'a, 's> Finder<'a, 's> {
    pub fn new(scoping: &'s Scoping, lower: Lowering) -> Self {
        Self { scoping, lower, flow: Flow::default(), current: None, names: HashMap::default() }
    }

    pub fn variable(&self, name: &ast::IdentifierReference<'a>) -> Option<SymbolId> {
        self.scoping.get_reference(name.reference_id.get()?).symbol_id()
    }

    /// What `js` may be, or hold.
    pub fn aliases(&self, js: &Js<'a>) -> Vec<Alias<'a>> {
        self.aliases_within(js, MAX_DEPTH)
    }

    pub fn aliases_within(&self, js: &Js<'a>, levels: usize) -> Vec<Alias<'a>> {
        let Some(levels) = levels.checked_sub(1) else { return Vec::new() };
        let of = |js: &Js<'a>| self.aliases_within(js, levels).into_iter();
        let member = |member: &ast::MemberExpression<'a>| {
            of(member.object()).map(|it| it.member(member.static_property_name())).collect()
        };
        match js.get_inner_expression() {
            Js::Identifier(name) => {
                self.variable(name).map(Holder::Variable).map(Alias::of).into_iter().collect()
            }
            Js::ObjectExpression(object) => (object.properties.iter())
                .flat_map(|property| match property {
                    ast::ObjectPropertyKind::ObjectProperty(it) => {
                        of(&it.value).map(Alias::wrapped).collect::<Vec<_>>()
                    }
                    ast::ObjectPropertyKind::SpreadProperty(it) => {
                        of(&it.argument).map(Alias::copied).collect()
                    }
                })
                .collect(),
            Js::ArrayExpression(array) => (array.elements.iter())
                .flat_map(|element| match element {
                    ast::ArrayExpressionElement::SpreadElement(it) => {
                        of(&it.argument).map(Alias::copied).collect::<Vec<_>>()
                    }
                    _ => element
                        .as_expression()
                        .into_iter()
                        .flat_map(of)
                        .map(Alias::wrapped)
                        .collect(),
                })
                .collect(),
            Js::ConditionalExpression(it) => of(&it.consequent).chain(of(&it.alternate)).collect(),
            Js::LogicalExpression(it) => of(&it.left).chain(of(&it.right)).collect(),
            Js::SequenceExpression(it) => it.expressions.last().into_iter().flat_map(of).collect(),
            Js::AssignmentExpression(it) => of(&it.right).collect(),
            Js::AwaitExpression(it) => of(&it.argument).collect(),
            Js::CallExpression(it) => self.result(&it.callee, &it.arguments, levels),
            Js::NewExpression(it) => self.result(&it.callee, &it.arguments, levels),
            Js::ChainExpression(chain) => match &chain.expression {
                ast::ChainElement::CallExpression(it) => {
                    self.result(&it.callee, &it.arguments, levels)
                }
                other => other.member_expression().map(member).unwrap_or_default(),
            },
            other => other.as_member_expression().map(member).unwrap_or_default(),
        }
    }

    /// Notes that `object` is changed at `place`.
    pub fn write(&mut self, object: &Js<'a>, place: &impl GetSpan, how: How) {
        let span = self.lower.span(place);
        let sites = self.aliases(object).into_iter().map(|target| Site { target, span, how });
        self.flow.writes.extend(sites);
    }

    /// Notes that `object` now has `values` among its members.
    pub fn store(&mut self, object: &Js<'a>, values: &[Alias<'a>]) {
        for Alias { holder, depth, .. } in self.aliases(object) {
            let stored = |&it: &Alias<'a>| Alias { wrappers: it.wrappers + depth + 1, ..it };
            self.flow.put(holder, values.iter().map(stored));
        }
    }

    fn bind(&mut self, pattern: &BindingPattern<'a>, values: &[Alias<'a>]) {
        let each = |step: &dyn Fn(Alias<'a>) -> Alias<'a>| {
            values.iter().copied().map(step).collect::<Vec<_>>()
        };
        let rest = match pattern {
            BindingPattern::BindingIdentifier(name) => {
                return self.flow.put(Holder::Variable(name.symbol_id()), values.iter().copied());
            }
            BindingPattern::AssignmentPattern(it) => {
                return self.bind(&it.left, &[values, &self.aliases(&it.right)].concat());
            }
            BindingPattern::ObjectPattern(object) => {
                for property in &object.properties {
                    let key = match &property.key {
                        ast::PropertyKey::StaticIdentifier(key) => Some(key.name.as_str()),
                        _ => None,
                    };
                    self.bind(&property.value, &each(&|it| it.member(key)));
                }
                &object.rest
            }
            BindingPattern::ArrayPattern(array) => {
                let elements = each(&Alias::element);
                array.elements.iter().flatten().for_each(|it| self.bind(it, &elements));
                &array.rest
            }
        };
        if let Some(rest) = rest {
            self.bind(&rest.argument, &each(&Alias::copied));
        }
    }

    fn assign(&mut self, target: &ast::AssignmentTarget<'a>, values: &[Alias<'a>]) {
        let elements = || values.iter().map(|it| it.element()).collect::<Vec<_>>();
        match target {
            ast::AssignmentTarget::AssignmentTargetIdentifier(name) => {
                self.assign_name(name, values)
            }
            ast::AssignmentTarget::ArrayAssignmentTarget(array) => {
                for part in
                    array.elements.iter().flatten().filter_map(|it| it.as_assignment_target())
                {
                    self.assign(part, &elements());
                }
            }
            ast::AssignmentTarget::ObjectAssignmentTarget(object) => {
                for name in object.properties.iter().filter_map(assigned_name) {
                    self.assign_name(name, &elements());
                }
            }
            _ => {
                if let Some(member) = target.as_member_expression() {
                    self.store(member.object(), values);
                }
            }
        }
    }

    fn assign_name(&mut self, name: &ast::IdentifierReference<'a>, values: &[Alias<'a>]) {
        if let Some(variable) = self.variable(name) {
            self.flow.put(Holder::Variable(variable), values.iter().copied());
        }
    }

    fn in_function(
        &mut self,
        start: u32,
        parameters: &ast::FormalParameters<'a>,
        visit: impl FnOnce(&mut Self),
    ) {
        let function =
            self.names.get(&start).copied().map_or(Function::Inline(start), Function::Named);
        let argument = |index| Alias::of(Holder::Argument(function, index));
        self.flow.defined.insert(function);
        for (index, parameter) in parameters.items.iter().enumerate() {
            let mut values = vec![argument(index)];
            values.extend(parameter.initializer.iter().flat_map(|it| self.aliases(it)));
            self.bind(&parameter.pattern, &values);
        }
        if let Some(rest) = &parameters.rest {
            let indices = (parameters.items.len()..).take(REST_ARGUMENTS);
            let values: Vec<_> = indices.map(|index| argument(index).wrapped()).collect();
            self.bind(&rest.rest.argument, &values);
        }
        let outer = self.current.replace(function);
        visit(self);
        self.current = outer;
    }

    fn returns(&mut self, result: Option<&Js<'a>>) {
        if let Some((function, result)) = self.current.zip(result) {
            self.flow.put(Holder::Result(function), self.aliases(result));
        }
    }
}

fn assigned_name<'p, 'a>(
    property: &'p ast::AssignmentTargetProperty<'a>,
) -> Option<&'p ast::IdentifierReference<'a>> {
    match property {
        ast::AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(it) => Some(&it.binding),
        ast::AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) => {
            it.binding.identifier()
        }
    }
}

impl<'a> Visit<'a> for Finder<'a, '_> {
    fn visit_variable_declarator(&mut self, declarator: &ast::VariableDeclarator<'a>) {
        if let Some(value) = declarator.init.as_ref().map(Js::get_inner_expression) {
            if let Some(name) =
                declarator.id.get_binding_identifier().filter(|_| value.is_function())
            {
                self.names.insert(value.span().start, name.symbol_id());
            }
            self.bind(&declarator.id, &self.aliases(value));
        }
        walk::walk_variable_declarator(self, declarator);
    }

    fn visit_assignment_expression(&mut self, assignment: &ast::AssignmentExpression<'a>) {
        self.assign(&assignment.left, &self.aliases(&assignment.right));
        walk::walk_assignment_expression(self, assignment);
    }

    fn visit_for_of_statement(&mut self, each: &ast::ForOfStatement<'a>) {
        let elements: Vec<_> = self.aliases(&each.right).into_iter().map(Alias::element).collect();
        if let ast::ForStatementLeft::VariableDeclaration(variables) = &each.left {
            variables.declarations.iter().for_each(|it| self.bind(&it.id, &elements));
        } else if let Some(target) = each.left.as_assignment_target() {
            self.assign(target, &elements);
        }
        walk::walk_for_of_statement(self, each);
    }

    fn visit_function(&mut self, function: &ast::Function<'a>, flags: ScopeFlags) {
        let start = function.span.start;
        if function.body.is_none() {
            return;
        }
        if let Some(name) = function.id.as_ref().filter(|_| function.is_declaration()) {
            self.names.insert(start, name.symbol_id());
        }
        self.in_function(start, &function.params, |it| walk::walk_function(it, function, flags));
    }

    fn visit_arrow_function_expression(&mut self, arrow: &ast::ArrowFunctionExpression<'a>) {
        self.in_function(arrow.span.start, &arrow.params, |finder| {
            finder.returns(arrow.body.as_expression());
            walk::walk_arrow_function_expression(finder, arrow);
        });
    }

    fn visit_return_statement(&mut self, statement: &ast::ReturnStatement<'a>) {
        self.returns(statement.argument.as_ref());
        walk::walk_return_statement(self, statement);
    }

    fn visit_identifier_reference(&mut self, name: &ast::IdentifierReference<'a>) {
        let reference = name.reference_id.get().map(|id| self.scoping.get_reference(id));
        if let Some(variable) = reference.filter(|it| it.is_write()).and_then(|it| it.symbol_id()) {
            let (target, span) = (Alias::of(Holder::Variable(variable)), self.lower.span(name));
            self.flow.writes.push(Site { target, span, how: How::Replaced });
        }
    }

    fn visit_simple_assignment_target(&mut self, target: &ast::SimpleAssignmentTarget<'a>) {
        let behind_cast = || target.get_expression()?.get_member_expr();
        if let Some(member) = target.as_member_expression().or_else(behind_cast) {
            self.write(member.object(), target, How::Written);
        }
        walk::walk_simple_assignment_target(self, target);
    }

    fn visit_unary_expression(&mut self, unary: &ast::UnaryExpression<'a>) {
        if unary.operator.is_delete()
            && let Some(member) = unary.argument.get_member_expr()
        {
            self.write(member.object(), unary, How::Written);
        }
        walk::walk_unary_expression(self, unary);
    }

    fn visit_call_expression(&mut self, call: &ast::CallExpression<'a>) {
        self.call(&call.callee, &call.arguments);
        walk::walk_call_expression(self, call);
    }

    fn visit_new_expression(&mut self, call: &ast::NewExpression<'a>) {
        self.call(&call.callee, &call.arguments);
        walk::walk_new_expression(self, call);
    }
}
