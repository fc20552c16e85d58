//! The constants that a declaration makes. In a `.d.ts` file, their types are all there is of them.

use oxc_ast::ast::{self, Declaration, Expression as Js, TSLiteral, TSType};

use super::{
    expression::{Expression, Form, Item, Lowering, integer, negative},
    module::DEFAULT_EXPORT,
};

pub(super) fn declared(
    declaration: &Declaration<'_>,
    lower: Lowering,
) -> Vec<(String, Expression)> {
    match declaration {
        Declaration::VariableDeclaration(variables) => (variables.declarations.iter())
            .filter_map(|variable| {
                let name = variable.id.get_binding_identifier()?.name.to_string();
                let annotation = variable.type_annotation.as_deref();
                Some((name, value_or_type(variable.init.as_ref(), annotation, lower)?))
            })
            .collect(),
        Declaration::FunctionDeclaration(function) => {
            function.id.iter().map(|id| (id.name.to_string(), lower.function(function))).collect()
        }
        Declaration::ClassDeclaration(class) => {
            class.id.iter().map(|id| (id.name.to_string(), statics(class, lower))).collect()
        }
        Declaration::TSEnumDeclaration(it) => vec![(it.id.name.to_string(), members(it, lower))],
        // The type of an object lists no values, and would pass for a map of codes.
        Declaration::TSTypeAliasDeclaration(alias)
            if !matches!(alias.type_annotation, TSType::TSTypeLiteral(_)) =>
        {
            vec![(alias.id.name.to_string(), of_type(&alias.type_annotation, lower))]
        }
        _ => Vec::new(),
    }
}

/// The statements of `namespace A { ... }`, `declare module "a" { ... }` or `declare global { ... }`.
pub(super) fn namespace_body<'s, 'a>(
    it: &'s Declaration<'a>,
) -> Option<&'s ast::TSModuleBlock<'a>> {
    match it {
        Declaration::TSNamespaceDeclaration(namespace) => match &namespace.body {
            ast::TSNamespaceDeclarationBody::TSModuleBlock(block) => Some(block),
            ast::TSNamespaceDeclarationBody::TSNamespaceDeclaration(_) => None,
        },
        Declaration::TSExternalModuleDeclaration(module) => module.body.as_deref(),
        Declaration::TSGlobalDeclaration(global) => Some(&global.body),
        _ => None,
    }
}

/// What `module.exports = ...` or `exports.name = ...` exports.
pub(super) fn commonjs_export(js: &Js<'_>, lower: Lowering) -> Option<(String, Expression)> {
    let Js::AssignmentExpression(assignment) = js else { return None };
    let target = assignment.left.as_member_expression()?;
    let (owner, name) = (target.object(), target.static_property_name()?);
    let name = if target.is_specific_member_access("module", "exports") {
        DEFAULT_EXPORT
    } else if owner.is_specific_id("exports")
        || owner.is_specific_member_access("module", "exports")
    {
        name
    } else {
        return None;
    };
    Some((name.to_owned(), lower.expression(&assignment.right)))
}

/// A member without a value has the number after that of the one before it.
fn members(enumeration: &ast::TSEnumDeclaration<'_>, lower: Lowering) -> Expression {
    let mut next = Some(0);
    let members = enumeration.body.members.iter().map(|member| {
        let key = lower.at(&member.id, Form::Text(member.id.static_name().as_str().into()));
        let value = match &member.initializer {
            Some(js) => lower.expression(js),
            None => lower.at(member, next.map_or(Form::Opaque, Form::Number)),
        };
        next = if let Form::Number(number) = value.form { Some(number + 1) } else { None };
        Item::Property(key, value)
    });
    lower.at(enumeration, Form::Object(members.collect()))
}

fn statics(class: &ast::Class<'_>, lower: Lowering) -> Expression {
    let members = class.body.body.iter().filter_map(|element| match element {
        ast::ClassElement::PropertyDefinition(it) if it.r#static => {
            let value = value_or_type(it.value.as_ref(), it.type_annotation.as_deref(), lower)?;
            Some(Item::Property(lower.key(&it.key), value))
        }
        _ => None,
    });
    lower.at(class, Form::Object(members.collect()))
}

fn value_or_type(
    value: Option<&Js<'_>>,
    annotation: Option<&ast::TSTypeAnnotation<'_>>,
    lower: Lowering,
) -> Option<Expression> {
    value
        .map(|js| lower.expression(js))
        .or_else(|| Some(of_type(&annotation?.type_annotation, lower)))
}

/// The value, or the values, that a type allows.
fn of_type(written: &TSType<'_>, lower: Lowering) -> Expression {
    let form = lower.deeper().and_then(|lower| type_form(written, lower));
    lower.at(written, form.unwrap_or(Form::Opaque))
}

fn type_form(written: &TSType<'_>, lower: Lowering) -> Option<Form> {
    Some(match written {
        TSType::TSLiteralType(literal) => match &literal.literal {
            TSLiteral::StringLiteral(text) => Form::Text(text.value.as_str().into()),
            TSLiteral::TemplateLiteral(text) => Form::Text(text.single_quasi()?.as_str().into()),
            TSLiteral::NumericLiteral(number) => integer(number.value)?,
            TSLiteral::UnaryExpression(unary) => negative(unary)?,
            _ => return None,
        },
        TSType::TSUnionType(union) => {
            Form::Union(union.types.iter().map(|it| of_type(it, lower)).collect())
        }
        TSType::TSTupleType(tuple) => {
            let item = |it: &ast::TSTupleElement<'_>| {
                Some(Item::Element(of_type(it.as_ts_type()?, lower)))
            };
            Form::List(tuple.element_types.iter().map(item).collect::<Option<_>>()?)
        }
        TSType::TSTypeLiteral(object) => {
            let members = object.members.iter().filter_map(|member| {
                let ast::TSSignature::TSPropertySignature(it) = member else { return None };
                let value = value_or_type(None, it.type_annotation.as_deref(), lower)?;
                Some(Item::Property(lower.key(&it.key), value))
            });
            Form::Object(members.collect())
        }
        TSType::TSTypeReference(reference) => {
            match (&reference.type_name, &reference.type_arguments) {
                (ast::TSTypeName::IdentifierReference(id), None) => Form::Name(id.name.to_string()),
                (ast::TSTypeName::IdentifierReference(id), Some(it)) if id.name == "Readonly" => {
                    of_type(it.params.first()?, lower).form
                }
                _ => return None,
            }
        }
        TSType::TSTypeOperatorType(it) if it.operator == ast::TSTypeOperatorOperator::Readonly => {
            of_type(&it.type_annotation, lower).form
        }
        TSType::TSParenthesizedType(inner) => of_type(&inner.type_annotation, lower).form,
        // `string & {}` keeps a union open, and names no code.
        TSType::TSIntersectionType(it) if matches!(it.types[0], TSType::TSStringKeyword(_)) => {
            Form::Null
        }
        TSType::TSStringKeyword(_) | TSType::TSNullKeyword(_) | TSType::TSUndefinedKeyword(_) => {
            Form::Null
        }
        _ => return None,
    })
}
