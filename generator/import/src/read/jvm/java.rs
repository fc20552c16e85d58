//! The fields of a Java enum's constant.

use tree_sitter::Node;

use super::{child, children, descendants, evaluate::Source, getter};
use crate::{
    Text,
    read::{Field, unnamed},
};

pub(super) fn fields(
    source: &Source<'_>,
    body: Node<'_>,
    constant: Node<'_>,
) -> Vec<(Text, Field)> {
    // They come last, before the closing brace.
    let declarations = body.child(body.child_count().saturating_sub(2));
    let declarations = declarations.filter(|it| it.kind() == "enum_body_declarations");
    let members: Vec<_> = declarations.into_iter().flat_map(children).collect();
    let mut fields = constructed(source, &members, constant);
    getter::apply(source, constant, &members, &mut fields);
    fields
}

/// The fields as the constructor leaves them.
fn constructed(
    source: &Source<'_>,
    members: &[Node<'_>],
    constant: Node<'_>,
) -> Vec<(Text, Field)> {
    let arguments = constant.child_by_field_name("arguments").into_iter().flat_map(children);
    let values: Vec<_> = arguments.map(|it| (source.span(it), source.evaluate(it, &[]))).collect();

    // Types are not known here, so only a constructor with an arity of its own can be told.
    let constructors = members.iter().filter(|it| it.kind() == "constructor_declaration");
    let constructors = constructors.map(|&it| (it, parameters(it)));
    let fitting: Vec<_> = constructors.filter(|(_, names)| names.len() == values.len()).collect();
    let names = match &fitting[..] {
        [(_, names)] => names.clone(),
        [] => lombok_parameters(source, members),
        _ => Vec::new(),
    };
    if names.len() != values.len() {
        let values = values.into_iter().enumerate();
        return values.map(|(index, (span, value))| (unnamed(index, span), value)).collect();
    }
    let values = values.into_iter().map(|(_, value)| value);
    let scope: Vec<_> = names.into_iter().map(|name| source.holding(name)).zip(values).collect();

    let statements = fitting.first().and_then(|(it, _)| it.child_by_field_name("body"));
    let is_delegated =
        statements.and_then(|it| child(it, "explicit_constructor_invocation")).is_some();
    let assigned = statements.into_iter().flat_map(descendants).filter_map(|node| {
        let target =
            node.child_by_field_name("left").filter(|_| node.kind() == "assignment_expression")?;
        let name = source.holding(target.child_by_field_name("field").unwrap_or(target));
        Some((name, source.evaluate(node.child_by_field_name("right")?, &scope)))
    });
    let assigned: Vec<_> = assigned.collect();
    if assigned.is_empty() || is_delegated { scope } else { assigned }
}

fn parameters(constructor: Node<'_>) -> Vec<Node<'_>> {
    let list = constructor.child_by_field_name("parameters").into_iter().flat_map(children);
    list.filter_map(|parameter| parameter.child_by_field_name("name")).collect()
}

/// Lombok's constructors take the instance fields that have no value yet, in their order.
fn lombok_parameters<'t>(source: &Source<'_>, members: &[Node<'t>]) -> Vec<Node<'t>> {
    (members.iter().filter(|it| it.kind() == "field_declaration" && !is_static(source, **it)))
        .flat_map(|field| children(*field))
        .filter(|it| {
            it.kind() == "variable_declarator" && it.child_by_field_name("value").is_none()
        })
        .filter_map(|declarator| declarator.child_by_field_name("name"))
        .collect()
}

pub(super) fn is_static(source: &Source<'_>, member: Node<'_>) -> bool {
    child(member, "modifiers")
        .is_some_and(|it| source.text(it).split_whitespace().any(|word| word == "static"))
}
