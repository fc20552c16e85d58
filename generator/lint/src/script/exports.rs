//! Finds what a module lets other modules use, as an ES module or through CommonJS.

use oxc_ast::ast::*;
use oxc_span::GetSpan;

use super::Walker;
use crate::{
    naming,
    value::{Text, Value},
};

impl<'a> Walker<'a, '_, '_> {
    pub(super) fn exports(&mut self, program: &Program<'a>) {
        // A function may be exported above its declaration.
        for statement in &program.body {
            match statement {
                Statement::ExportDeclaration(export) => self.functions.declare(&export.declaration),
                other => other.as_declaration().into_iter().for_each(|d| self.functions.declare(d)),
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
            Statement::ExportAllDeclaration(export) if export.export_kind.is_value() => {
                export
                    .exported
                    .iter()
                    .for_each(|name| self.judge.export(&name.name(), name.span()));
            }
            Statement::ExportDefaultDeclaration(export) => match &export.declaration {
                ExportDefaultDeclarationKind::FunctionDeclaration(function) => {
                    self.functions.declare_function(function);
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
            // An `ErrorCode` that repeats none of the catalog's errors is about something else.
            Declaration::TSEnumDeclaration(codes)
                if codes.body.members.iter().any(|member| self.repeats_error(member)) =>
            {
                self.judge.export(&codes.id.name, codes.id.span);
            }
            Declaration::TSNamespaceDeclaration(namespace) if !namespace.declare => {
                if let TSNamespaceDeclarationBody::TSModuleBlock(block) = &namespace.body {
                    block.body.iter().for_each(|statement| self.export_statement(statement));
                }
            }
            _ => {}
        }
    }

    fn repeats_error(&self, member: &TSEnumMember<'a>) -> bool {
        let value = member.initializer.as_ref().map(|value| self.value(value));
        matches!(value, Some(Value::Constant | Value::Text(Text::KnownCode)))
            || self.judge.vocabulary.names_error(&member.id.static_name())
    }

    fn export_specifiers(&mut self, specifiers: &[ExportSpecifier<'a>]) {
        for specifier in specifiers.iter().filter(|specifier| specifier.export_kind.is_value()) {
            let name = specifier.exported.name();
            // Without `type` in front, only its casing tells a type from a value.
            if !naming::is_pascal_case(&name) {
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
            if element.accessibility().is_none_or(|access| access == TSAccessibility::Public)
                && let Some(key) = element.property_key()
                && let Some(name) = key.static_name()
            {
                self.judge.export(&name, key.span());
            }
        }
    }

    /// `name` is exported, and stands for what this file calls `local`.
    fn export(&mut self, name: &str, local: &str, span: Span) {
        match self.functions.is_generic(local) {
            // A component displays the code.
            Some(_) if naming::is_pascal_case(name) => {}
            Some(true) => self.judge.generic_helper(name, span),
            _ => self.judge.export(name, span),
        }
    }
}
