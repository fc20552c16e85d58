//! Errors in JSON or YAML: a map by code, a list, or an OpenAPI document.

use faultbook_model::{
    FileId, Files, Report, Span,
    yaml::{self, Node, Value},
};

use super::{
    Field, FieldName, List, no_choice, not_a_field, openapi,
    tree::{self, Tree},
};
use crate::Text;

pub(super) fn read(
    file: FileId,
    export: Option<&str>,
    files: &dyn Files,
    report: &mut Report,
) -> Option<List> {
    let root = yaml::parse_file(file, report)?;
    let is_openapi =
        ["openapi", "swagger"].iter().any(|key| root.get(key).and_then(Node::as_str).is_some());
    let list = match export {
        None if is_openapi => return openapi::read(root, files, report),
        None => Some(&root),
        Some(keys) => root.get(keys).or_else(|| keys.split('.').try_fold(&root, Node::get)),
    };
    let Some(list) = list else {
        let keys: Vec<_> = root.entries().iter().map(|entry| entry.key.as_str()).collect();
        report.add(*no_choice(file, export, &keys));
        return None;
    };
    Some(tree::records(list).0.into())
}

impl Tree for Node {
    fn span(&self) -> Span {
        self.span
    }

    fn members(&self) -> Option<Vec<(&Text, &Self)>> {
        let Value::Mapping(entries) = &self.value else { return None };
        Some(entries.iter().map(|entry| (&entry.key, &entry.value)).collect())
    }

    fn items(&self) -> Option<&[Self]> {
        if let Value::Sequence(items) = &self.value { Some(items) } else { None }
    }

    fn field(&self, title: &str) -> Field {
        let text = |node: &Node| match node.as_str() {
            Some(text) => Ok(node.span.holding(text.to_owned())),
            None => Err(not_a_field(node.span, node.shape())),
        };
        match &self.value {
            _ if self.is_null() => Ok(Field::Blank),
            // JSON has no other way to keep a long text in lines.
            Value::Sequence(lines) if FieldName::parse(title) == Some(FieldName::Text) => {
                let lines = lines.iter().map(|line| Ok(text(line)?.value));
                let lines: Result<Vec<_>, _> = lines.collect();
                lines.map(|lines| Field::Text(self.span.holding(lines.join("\n"))))
            }
            Value::Sequence(items) => {
                items.iter().map(text).collect::<Result<_, _>>().map(Field::List)
            }
            Value::Plain(_) => text(self).map(Field::untyped),
            _ => text(self).map(Field::Text),
        }
        .unwrap_or_else(Field::Unreadable)
    }
}
