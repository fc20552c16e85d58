//! Finds the modules that a file asks for, in every way that it can ask.

use oxc_ast::ast::*;
use oxc_span::GetSpan;

use super::Walker;

/// Stands for a part of a specifier that is known only at run time.
const UNKNOWN: &str = "*";

impl<'a> Walker<'a, '_, '_> {
    pub(super) fn static_import(&mut self, statement: &Statement<'a>) {
        let source = match statement {
            Statement::ImportDeclaration(import) => &import.source,
            Statement::ExportFromDeclaration(export) => &export.source,
            Statement::ExportAllDeclaration(export) => &export.source,
            Statement::TSImportEqualsDeclaration(import) => match &import.module_reference {
                TSModuleReference::ExternalModuleReference(module) => &module.expression,
                _ => return,
            },
            _ => return,
        };
        self.judge.import(&source.value, source.span);
    }

    /// `require(...)`, `require.resolve(...)`, `import.meta.glob(...)` and their like.
    pub(super) fn loading_call(&mut self, call: &CallExpression<'a>) {
        let owner = call.callee.get_member_expr().map_or(&call.callee, |method| method.object());
        let is_loader =
            owner.is_specific_id("require") || matches!(owner, Expression::ImportMeta(_));
        if let Some(source) = call.arguments.first().and_then(Argument::as_expression)
            && is_loader
        {
            self.dynamic_import(source);
        }
    }

    pub(super) fn dynamic_import(&mut self, source: &Expression<'a>) {
        match source.get_inner_expression() {
            Expression::ConditionalExpression(choice) => {
                self.dynamic_import(&choice.consequent);
                self.dynamic_import(&choice.alternate);
            }
            source => {
                let mut specifier = String::new();
                spell(source, &mut specifier);
                self.judge.import(&specifier, source.span());
            }
        }
    }
}

fn spell(text: &Expression<'_>, into: &mut String) {
    match text {
        Expression::StringLiteral(literal) => into.push_str(&literal.value),
        Expression::TemplateLiteral(template) => {
            let pieces: Vec<_> = template.quasis.iter().map(|it| it.value.raw.as_str()).collect();
            into.push_str(&pieces.join(UNKNOWN));
        }
        Expression::BinaryExpression(sum) if sum.operator == BinaryOperator::Addition => {
            spell(&sum.left, into);
            spell(&sum.right, into);
        }
        _ => into.push_str(UNKNOWN),
    }
}
