//! Descriptors in JSON or YAML: a map by code, or a list.

use faultbook_model::{
    FileId, Report,
    yaml::{self, Node, Value},
};

use super::{CATALOG_NAME, Field, Record, not_a_descriptor, not_a_field};
use crate::Text;

/// Keys that hold the descriptors, as opposed to being a code.
const WRAPPERS: [&str; 2] = [CATALOG_NAME, "errors"];

pub(super) fn read(file: FileId, report: &mut Report) -> Option<Vec<Record>> {
    let mut root = yaml::parse_file(file, report)?;
    if let Value::Mapping(entries) = &mut root.value
        && let [only] = &entries[..]
        && WRAPPERS.contains(&only.key.as_str())
    {
        root = entries.remove(0).value;
    }
    Some(match root.value {
        Value::Mapping(entries) => {
            entries.into_iter().map(|entry| record(Some(entry.key), entry.value)).collect()
        }
        Value::Sequence(items) => items.into_iter().map(|item| record(None, item)).collect(),
        Value::Plain(_) | Value::Text(_) => Vec::new(),
    })
}

fn record(key: Option<Text>, node: Node) -> Record {
    let span = key.as_ref().map_or(node.span, |key| key.span);
    let fields = match node.value {
        Value::Mapping(entries) => {
            Ok(entries.into_iter().map(|entry| (entry.key, field(&entry.value))).collect())
        }
        _ => Err(not_a_descriptor(span, node.shape())),
    };
    Record { key, span, fields }
}

fn field(node: &Node) -> Field {
    let text = |node: &Node| match node.as_str() {
        Some(text) => Ok(node.span.holding(text.to_owned())),
        None => Err(not_a_field(node.span, node.shape())),
    };
    match &node.value {
        _ if node.is_null() => Ok(Field::Blank),
        Value::Sequence(items) => items.iter().map(text).collect::<Result<_, _>>().map(Field::List),
        _ => text(node).map(Field::Text),
    }
    .unwrap_or_else(Field::Unreadable)
}
