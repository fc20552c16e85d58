//! Reads an example that is written as JSON in a string, as Swagger 2.0 documents often have it.

use faultbook_model::{
    Sources, Span,
    yaml::{self, Node, Value},
};

/// The object that `string` spells, if it is one. Its places lie within `string`.
pub(super) fn body(string: &Node, sources: &Sources) -> Option<Node> {
    let text = string.as_str().filter(|text| text.trim_start().starts_with('{'))?;
    let written = sources.text(string.span.file).get(string.span.bytes())?;
    let start = written.find('{')?;
    // Escapes must be undone first, at the price of exact columns. Anything else is read in place.
    let is_escaped = written.starts_with('"') || written.starts_with('\'') && text.contains('\'');
    let json = if is_escaped { text.trim() } else { written.get(start..=written.rfind('}')?)? };
    let mut object = yaml::parse(string.span.file, json).0?;
    shift(&mut object, string.span.bytes().start + start);
    Some(object)
}

fn shift(node: &mut Node, offset: usize) {
    let moved =
        |span: Span| Span::new(span.file, span.bytes().start + offset..span.bytes().end + offset);
    node.span = moved(node.span);
    match &mut node.value {
        Value::Plain(_) | Value::Text(_) => {}
        Value::Sequence(items) => items.iter_mut().for_each(|item| shift(item, offset)),
        Value::Mapping(entries) => {
            for entry in entries {
                entry.key.span = moved(entry.key.span);
                shift(&mut entry.value, offset);
            }
        }
    }
}
