//! What one file declares, imports and exports.

use std::path::Path;

use faultbook_lint::with_stack_for_script;
use faultbook_model::{FileId, Finding, Sources, Span};
use foldhash::HashMap;
use oxc_allocator::Allocator;
use oxc_ast::ast::{self, Declaration, Expression as Js, Statement};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_span::SourceType;

use super::expression::{Expression, Form, Item, Lowering};
use crate::{Text, read::unreadable};

pub(super) const DEFAULT_EXPORT: &str = "default";

#[derive(Default)]
pub(super) struct Module {
    pub locals: HashMap<String, Binding>,
    pub exports: HashMap<String, Binding>,
    /// The files after `export * from`.
    pub exports_all_of: Vec<Text>,
    /// The names whose value a statement changes after it is declared.
    pub changes: HashMap<String, Vec<Span>>,
}

pub(super) enum Binding {
    Constant(Expression),
    /// Another file's export, or without a name all of them.
    Imported {
        from: Text,
        name: Option<String>,
    },
}

impl Module {
    pub fn parse(file: FileId, sources: &Sources) -> Result<Self, Box<Finding>> {
        let text = sources.text(file);
        with_stack_for_script(text, || Self::build(file, sources.path(file), text)).map_err(
            |refusal| {
                let problem = format!("the file is not read: {}", refusal.reason);
                unreadable(Span::new(file, refusal.bytes), problem, "flatten it")
            },
        )?
    }

    fn build(file: FileId, path: &Path, text: &str) -> Result<Self, Box<Finding>> {
        let allocator = Allocator::default();
        let dialect = SourceType::from_path(path).unwrap_or(SourceType::ts());
        let parsed = Parser::new(&allocator, text, dialect).parse();
        if let Some(error) = parsed.diagnostics.errors().next() {
            let start = error.labels.first().map_or(0, |label| label.offset() as usize);
            let problem = format!("unreadable TypeScript: {}", error.message);
            return Err(unreadable(
                Span::new(file, start..start),
                problem,
                "make the file compile",
            ));
        }
        let mut builder = Builder { lower: Lowering::new(file), module: Self::default() };
        parsed.program.body.iter().for_each(|statement| builder.statement(statement));
        Ok(builder.module)
    }
}

struct Builder {
    lower: Lowering,
    module: Module,
}

impl Builder {
    fn statement(&mut self, statement: &Statement<'_>) {
        let lower = self.lower;
        let specifier =
            |from: &ast::StringLiteral<'_>| lower.span(from).holding(from.value.to_string());
        let imported = |from, name| Binding::Imported { from: specifier(from), name };
        let Module { locals, exports, exports_all_of, .. } = &mut self.module;
        match statement {
            Statement::ImportDeclaration(import) => {
                for binding in import.specifiers.iter().flatten() {
                    use ast::ImportDeclarationSpecifier::*;
                    let name = match binding {
                        ImportSpecifier(named) => Some(named.imported.name().to_string()),
                        ImportDefaultSpecifier(_) => Some(DEFAULT_EXPORT.to_owned()),
                        ImportNamespaceSpecifier(_) => None,
                    };
                    locals.insert(binding.local().name.to_string(), imported(&import.source, name));
                }
            }
            Statement::ExportFromDeclaration(export) => {
                exports.extend(export.specifiers.iter().map(|it| {
                    let name = Some(it.local.name().to_string());
                    (it.exported.name().to_string(), imported(&export.source, name))
                }));
            }
            Statement::ExportAllDeclaration(export) => match &export.exported {
                Some(name) => {
                    _ = exports.insert(name.name().to_string(), imported(&export.source, None))
                }
                None => exports_all_of.push(specifier(&export.source)),
            },
            Statement::ExportNamedDeclaration(export) => {
                exports.extend(export.specifiers.iter().map(|it| {
                    let local = lower.at(it, Form::Name(it.local.name().to_string()));
                    (it.exported.name().to_string(), Binding::Constant(local))
                }));
            }
            Statement::ExportDefaultDeclaration(export) => {
                let value = match export.declaration.as_expression() {
                    Some(js) => lower.expression(js),
                    None => lower.at(&**export, Form::Opaque),
                };
                exports.insert(DEFAULT_EXPORT.to_owned(), Binding::Constant(value));
            }
            Statement::ExportDeclaration(export) => {
                for (name, value) in declared(&export.declaration, lower) {
                    let local = Expression { form: Form::Name(name.clone()), span: value.span };
                    exports.insert(name.clone(), Binding::Constant(local));
                    locals.insert(name, Binding::Constant(value));
                }
            }
            _ => match statement.as_declaration() {
                Some(declaration) => {
                    let values = declared(declaration, lower).into_iter();
                    locals.extend(values.map(|(name, value)| (name, Binding::Constant(value))));
                }
                None => self.visit_statement(statement),
            },
        }
    }

    fn note_change(&mut self, mut target: &Js<'_>, span: Span) {
        while let Some(member) = target.get_member_expr() {
            target = member.object();
        }
        if let Js::Identifier(name) = target.get_inner_expression() {
            self.module.changes.entry(name.name.to_string()).or_default().push(span);
        }
    }
}

/// Finds `a.b = ...`, `delete a.b`, `a.push(...)` and `Object.assign(a, ...)`.
impl<'a> Visit<'a> for Builder {
    fn visit_simple_assignment_target(&mut self, target: &ast::SimpleAssignmentTarget<'a>) {
        let span = self.lower.span(target);
        if let Some(member) = target.as_member_expression() {
            self.note_change(member.object(), span);
        } else if let Some(name) = target.get_identifier_name() {
            self.module.changes.entry(name.to_owned()).or_default().push(span);
        }
    }

    fn visit_unary_expression(&mut self, unary: &ast::UnaryExpression<'a>) {
        if unary.operator.is_delete() {
            self.note_change(&unary.argument, self.lower.span(unary));
        }
    }

    fn visit_call_expression(&mut self, call: &ast::CallExpression<'a>) {
        let method = call.callee.get_member_expr().and_then(|it| it.static_property_name());
        let target = match method {
            Some("assign") => call.arguments.first().and_then(ast::Argument::as_expression),
            Some("push" | "unshift" | "splice") => Some(&call.callee),
            _ => None,
        };
        if let Some(target) = target {
            self.note_change(target, self.lower.span(call));
        }
        walk::walk_call_expression(self, call);
    }
}

fn declared(declaration: &Declaration<'_>, lower: Lowering) -> Vec<(String, Expression)> {
    match declaration {
        Declaration::VariableDeclaration(variables) => (variables.declarations.iter())
            .filter_map(|variable| {
                let name = variable.id.get_binding_identifier()?.name.to_string();
                Some((name, lower.expression(variable.init.as_ref()?)))
            })
            .collect(),
        Declaration::FunctionDeclaration(function) => {
            function.id.iter().map(|id| (id.name.to_string(), lower.function(function))).collect()
        }
        Declaration::TSEnumDeclaration(enumeration) => {
            let members = enumeration.body.members.iter().map(|member| {
                let key = lower.at(&member.id, Form::Text(member.id.static_name().as_str().into()));
                let value = member.initializer.as_ref().map(|js| lower.expression(js));
                Item::Property(key, value.unwrap_or_else(|| lower.at(member, Form::Opaque)))
            });
            let object = lower.at(&**enumeration, Form::Object(members.collect()));
            vec![(enumeration.id.name.to_string(), object)]
        }
        _ => Vec::new(),
    }
}
