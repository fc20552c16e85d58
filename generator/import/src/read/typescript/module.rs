//! What one file declares, imports and exports.

use std::path::Path;

use faultbook_lint::{Unparsed, dialect_of, parse_script, with_stack_for_script};
use faultbook_model::{FileId, Finding, Sources, Span};
use foldhash::HashMap;
use oxc_allocator::Allocator;
use oxc_ast::ast::{self, Declaration, Statement};
use oxc_span::SourceType;

use super::{
    changes::{self, Change},
    declaration::{commonjs_export, declared, namespace_body},
    expression::{Expression, Form, Lowering},
};
use crate::{Text, not_imported};

pub(super) const DEFAULT_EXPORT: &str = "default";

#[derive(Default)]
pub(super) struct Module {
    pub locals: HashMap<String, Binding>,
    pub exports: HashMap<String, Binding>,
    /// The files after `export * from`.
    pub exports_all_of: Vec<Text>,
    /// The names whose value a statement changes after it is declared.
    pub changes: HashMap<String, Vec<Change>>,
    /// The files that run before it.
    pub loads: Vec<Text>,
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
            |Unparsed { bytes, reason }| {
                let problem = format!("unreadable TypeScript: {reason}");
                // A file that is too large has no place at fault.
                let help = if bytes == (0..0) { "split the file" } else { "make the file compile" };
                not_imported(Span::new(file, bytes), problem, help)
            },
        )
    }

    fn build(file: FileId, path: &Path, text: &str) -> Result<Self, Unparsed> {
        let allocator = Allocator::default();
        let dialect = dialect_of(path).unwrap_or(SourceType::ts());
        let program = parse_script(&allocator, text, dialect)?;
        let (statements, lower) = (&program.body, Lowering::new(file));
        let mut module = Self { changes: changes::find(&program, lower), ..Self::default() };
        module.add_all(statements, lower);
        Ok(module)
    }

    fn add_all(&mut self, statements: &[Statement<'_>], lower: Lowering) {
        // A value hides the type of the same name, which is often made from it.
        let is_type = |statement: &&Statement<'_>| {
            matches!(declaration_of(statement), Some(Declaration::TSTypeAliasDeclaration(_)))
        };
        let (types, values): (Vec<_>, Vec<_>) = statements.iter().partition(is_type);
        // What a namespace declares counts as the file's, unless the file has that name too.
        let blocks = statements.iter().filter_map(declaration_of).filter_map(namespace_body);
        for (block, inner) in blocks.filter_map(|block| Some((block, lower.deeper()?))) {
            self.add_all(&block.body, inner);
        }
        for statement in types.into_iter().chain(values) {
            self.add(statement, lower);
        }
    }

    fn add(&mut self, statement: &Statement<'_>, lower: Lowering) {
        let specifier =
            |from: &ast::StringLiteral<'_>| lower.span(from).holding(from.value.to_string());
        let imported = |from, name| Binding::Imported { from: specifier(from), name };
        let Self { locals, exports, exports_all_of, loads, .. } = self;
        loads.extend(loaded_by(statement).map(specifier));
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
            Statement::TSExportAssignment(export) => {
                let value = lower.expression(&export.expression);
                exports.insert(DEFAULT_EXPORT.to_owned(), Binding::Constant(value));
            }
            Statement::ExpressionStatement(statement) => {
                let export = commonjs_export(&statement.expression, lower);
                exports.extend(export.map(|(name, value)| (name, Binding::Constant(value))));
            }
            Statement::ExportDeclaration(export) => {
                for (name, value) in declared(&export.declaration, lower) {
                    let local = Expression { form: Form::Name(name.clone()), span: value.span };
                    exports.insert(name.clone(), Binding::Constant(local));
                    locals.insert(name, Binding::Constant(value));
                }
            }
            _ => {
                let values =
                    statement.as_declaration().into_iter().flat_map(|it| declared(it, lower));
                locals.extend(values.map(|(name, value)| (name, Binding::Constant(value))));
            }
        }
    }
}

fn loaded_by<'s, 'a>(statement: &'s Statement<'a>) -> Option<&'s ast::StringLiteral<'a>> {
    match statement {
        Statement::ImportDeclaration(it) if it.import_kind.is_value() => Some(&it.source),
        Statement::ExportFromDeclaration(it) if it.export_kind.is_value() => Some(&it.source),
        Statement::ExportAllDeclaration(it) if it.export_kind.is_value() => Some(&it.source),
        _ => None,
    }
}

fn declaration_of<'s, 'a>(statement: &'s Statement<'a>) -> Option<&'s Declaration<'a>> {
    match statement {
        Statement::ExportDeclaration(export) => Some(&export.declaration),
        _ => statement.as_declaration(),
    }
}
