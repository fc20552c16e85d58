//! What one file declares, imports and exports.

use std::path::Path;

use faultbook_lint::{Unparsed, parse_script, with_stack_for_script};
use faultbook_model::{FileId, Finding, Sources, Span};
use foldhash::HashMap;
use oxc_allocator::Allocator;
use oxc_ast::ast::{self, Declaration, Statement};
use oxc_span::SourceType;

use super::{
    changes::{self, Change},
    expression::{Expression, Form, Item, Lowering},
};
use crate::{Text, read::unreadable};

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
                unreadable(Span::new(file, bytes), problem, "make the file compile")
            },
        )
    }

    fn build(file: FileId, path: &Path, text: &str) -> Result<Self, Unparsed> {
        let allocator = Allocator::default();
        let dialect = SourceType::from_path(path).unwrap_or(SourceType::ts());
        let program = parse_script(&allocator, text, dialect)?;
        let (statements, lower) = (&program.body, Lowering::new(file));
        let mut module = Self { changes: changes::find(&program, lower), ..Self::default() };
        statements.iter().for_each(|statement| module.add(statement, lower));
        Ok(module)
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
