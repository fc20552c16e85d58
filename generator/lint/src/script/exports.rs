//! Finds what a module lets other modules use, as an ES module or through CommonJS.

use oxc_ast::ast::*;
use oxc_span::GetSpan;

use super::Walker;
use crate::value::Value;

impl<'a> Walker<'a, '_, '_> {
    pub(super) fn exports(&mut self, program: &Program<'a>) {
        // A function may be exported above its declaration.
        for statement in &program.body {
            match statement {
                Statement::ExportDeclaration(export) => self.note_functions(&export.declaration),
                other => other.as_declaration().into_iter().for_each(|d| self.note_functions(d)),
            }
        }
        program.body.iter().for_each(|statement| self.export_statement(statement));
    }

    fn export_statement(&mut self, statement: &Statement<'a>) {
        match statement {
            Statement::ExportDeclaration(export) => self.export_declaration(&export.declaration),
            Statement::ExportNamedDeclaration(export) if export.export_kind.is_value() => {
                self.export_specifiers(&export.specifiers);
            }
            Statement::ExportFromDeclaration(export) if export.export_kind.is_value() => {
                self.export_specifiers(&export.specifiers);
            }
            Statement::ExportDefaultDeclaration(export) => match &export.declaration {
                ExportDefaultDeclarationKind::FunctionDeclaration(function) => {
                    function.id.iter().for_each(|id| self.export(&id.name, &id.name, id.span));
                }
                ExportDefaultDeclarationKind::ClassDeclaration(class) => self.export_class(class),
                other => other.as_expression().into_iter().for_each(|e| self.export_value(e)),
            },
            Statement::ExpressionStatement(statement) => {
                if let Expression::AssignmentExpression(assignment) = &statement.expression
                    && let Some(target) = assignment.left.as_member_expression()
                {
                    self.export_assignment(target, &assignment.right);
                }
            }
            _ => {}
        }
    }

    fn export_declaration(&mut self, declaration: &Declaration<'a>) {
        match declaration {
            Declaration::FunctionDeclaration(function) if function.body.is_some() => {
                function.id.iter().for_each(|id| self.export(&id.name, &id.name, id.span));
            }
            Declaration::VariableDeclaration(variables) if !variables.declare => {
                for declarator in &variables.declarations {
                    for id in declarator.id.get_binding_identifiers() {
                        self.export(&id.name, &id.name, id.span);
                    }
                    if let Some(Expression::ObjectExpression(object)) =
                        declarator.init.as_ref().map(Expression::get_inner_expression)
                    {
                        self.export_object(object);
                    }
                }
            }
            Declaration::ClassDeclaration(class) => self.export_class(class),
            Declaration::TSEnumDeclaration(codes) => {
                let vocabulary = self.judge.vocabulary;
                if codes
                    .body
                    .members
                    .iter()
                    .any(|member| vocabulary.names_error(&member.id.static_name()))
                {
                    self.judge.export(&codes.id.name, codes.id.span);
                }
            }
            _ => {}
        }
    }

    fn export_specifiers(&mut self, specifiers: &[ExportSpecifier<'a>]) {
        for specifier in specifiers.iter().filter(|specifier| specifier.export_kind.is_value()) {
            let name = specifier.exported.name();
            // Without `type` in front, only its casing tells a type from a value.
            let is_type = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
            if !is_type {
                self.export(&name, &specifier.local.name(), specifier.span);
            }
        }
    }

    /// `module.exports = value` or `exports.name = value`.
    fn export_assignment(&mut self, target: &MemberExpression<'a>, value: &Expression<'a>) {
        if target.is_specific_member_access("module", "exports") {
            self.export_value(value);
        } else if self.name_of(target.object()) == Some("exports")
            && let Some((span, name)) = target.static_property_info()
        {
            self.export(name, self.name_of(value).unwrap_or(name), span);
        }
    }

    fn export_value(&mut self, value: &Expression<'a>) {
        match value.get_inner_expression() {
            Expression::Identifier(id) => self.export(&id.name, &id.name, id.span),
            Expression::ObjectExpression(object) => self.export_object(object),
            _ => {}
        }
    }

    fn export_object(&mut self, object: &ObjectExpression<'a>) {
        for property in object.properties.iter().filter_map(ObjectPropertyKind::as_property) {
            let may_be_function =
                property.value.is_function() || property.value.is_identifier_reference();
            if let Some(name) = property.key.static_name().filter(|_| may_be_function) {
                self.export(
                    &name,
                    self.name_of(&property.value).unwrap_or(&name),
                    property.key.span(),
                );
            }
        }
    }

    fn export_class(&mut self, class: &Class<'a>) {
        for element in &class.body.body {
            if let ClassElement::MethodDefinition(method) = element
                && method.accessibility.is_none_or(|access| access == TSAccessibility::Public)
                && let Some(name) = method.key.static_name()
            {
                self.judge.export(&name, method.key.span());
            }
        }
    }

    /// `name` is exported, and stands for what this file calls `local`.
    fn export(&mut self, name: &str, local: &str, span: Span) {
        if self.generic_functions.contains(local) {
            self.judge.generic_helper(name, span);
        } else {
            self.judge.export(name, span);
        }
    }

    fn note_functions(&mut self, declaration: &Declaration<'a>) {
        match declaration {
            Declaration::FunctionDeclaration(function) => {
                if let Some(id) = &function.id {
                    self.note_function(
                        id,
                        &function.params,
                        function.body.as_deref().and_then(result),
                    );
                }
            }
            Declaration::VariableDeclaration(variables) => {
                for declarator in &variables.declarations {
                    if let Some(id) = declarator.id.get_binding_identifier()
                        && let Some(Expression::ArrowFunctionExpression(arrow)) = &declarator.init
                    {
                        let returned =
                            arrow.get_expression().or_else(|| result(arrow.get_function_body()?));
                        self.note_function(id, &arrow.params, returned);
                    }
                }
            }
            _ => {}
        }
    }

    fn note_function(
        &mut self,
        id: &BindingIdentifier<'a>,
        parameters: &FormalParameters<'a>,
        returned: Option<&Expression<'a>>,
    ) {
        // A component that returns the code displays it.
        let is_component = id.name.starts_with(char::is_uppercase);
        if !is_component && returned.is_some_and(|returned| self.is_generic(parameters, returned)) {
            self.generic_functions.insert(id.name.as_str());
        }
    }

    /// Whether `returned` is a code, or the test of a code against one of `parameters`.
    fn is_generic(&self, parameters: &FormalParameters<'a>, returned: &Expression<'a>) -> bool {
        let is_parameter = |operand: &Expression<'a>| {
            let mut names =
                parameters.iter_bindings().filter_map(BindingPattern::get_identifier_name);
            names.any(|name| operand.is_specific_id(&name))
        };
        let tests = |code, wanted| self.value(code) == Value::Code && is_parameter(wanted);
        match returned.get_inner_expression() {
            Expression::BinaryExpression(test) if test.operator.is_equality() => {
                tests(&test.left, &test.right) || tests(&test.right, &test.left)
            }
            Expression::LogicalExpression(guarded) if guarded.operator == LogicalOperator::And => {
                self.is_generic(parameters, &guarded.right)
            }
            other => self.value(other) == Value::Code,
        }
    }
}

/// What the last statement of `body` returns.
fn result<'b, 'a>(body: &'b FunctionBody<'a>) -> Option<&'b Expression<'a>> {
    match body.statements.last()? {
        Statement::ReturnStatement(statement) => statement.argument.as_ref(),
        _ => None,
    }
}
