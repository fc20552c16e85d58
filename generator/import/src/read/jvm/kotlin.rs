//! The fields of a Kotlin enum's entry.

use tree_sitter::Node;

use super::{child, children, evaluate::Source};
use crate::{
    Text,
    read::{Field, unnamed},
};

pub(super) fn fields(source: &Source<'_>, body: Node<'_>, entry: Node<'_>) -> Vec<(Text, Field)> {
    let constructor = body.parent().and_then(|class| child(class, "primary_constructor"));
    let parameters = constructor.and_then(|it| child(it, "class_parameters"));
    let parameters: Vec<_> = parameters.into_iter().flat_map(children).collect();
    let name_of =
        |parameter: &Node<'_>| child(*parameter, "identifier").map(|it| source.holding(it));

    let mut fields = Vec::<(Text, Field)>::new();
    for (index, argument) in
        child(entry, "value_arguments").into_iter().flat_map(children).enumerate()
    {
        let parts: Vec<_> = children(argument).collect();
        let (name, value) = match parts[..] {
            [name, value] => (Some(source.holding(name)), value),
            [value] => (parameters.get(index).and_then(name_of), value),
            _ => continue,
        };
        fields.push((
            name.unwrap_or_else(|| unnamed(index, source.span(value))),
            source.evaluate(value, &[]),
        ));
    }
    for parameter in &parameters {
        let is_given = |name: &Text| fields.iter().any(|(given, _)| given.value == name.value);
        let default = initializer(*parameter);
        if let Some((name, default)) =
            name_of(parameter).filter(|name| !is_given(name)).zip(default)
        {
            let value = source.evaluate(default, &fields);
            fields.push((name, value));
        }
    }

    // A property such as `val code = "E$number"` is what the server sends, and not the argument.
    let last_first = std::iter::successors(body.child(body.child_count() - 1), Node::prev_sibling);
    let members = last_first.take_while(|node| node.kind() != "enum_entry");
    for property in members.filter(|node| node.kind() == "property_declaration") {
        let name = child(property, "variable_declaration").as_ref().and_then(name_of);
        let getter = || children(child(child(property, "getter")?, "function_body")?).next();
        if let Some((name, value)) = name.zip(initializer(property).or_else(getter)) {
            let value = source.evaluate(value, &fields);
            fields.retain(|(given, _)| given.value != name.value);
            fields.insert(0, (name, value));
        }
    }
    fields
}

/// What follows the `=` of a parameter or a property.
pub(super) fn initializer(declaration: Node<'_>) -> Option<Node<'_>> {
    let equals = declaration.children(&mut declaration.walk()).find(|node| node.kind() == "=")?;
    children(declaration).find(|node| node.start_byte() >= equals.end_byte())
}

/// The grammar wants a line break after a class's last member, so `{ val a: Int }` is given one in
/// place of its last space. Offsets stay as they are, and texts are taken from the original.
pub(super) fn with_line_breaks(text: &str) -> String {
    let lines = text.split_inclusive('\n').map(|line| {
        let (code, comment) = line.split_at(line.find("//").unwrap_or(line.len()));
        code.replace(" }", "\n}") + comment
    });
    lines.collect()
}
