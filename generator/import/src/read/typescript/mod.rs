//! Descriptors in TypeScript or JavaScript, worked out from the syntax. Nothing is run.

mod audit;
mod changes;
mod evaluate;
mod expression;
mod loader;
mod module;
mod value;

use faultbook_model::{FileId, Files, Report};

use self::{
    evaluate::Evaluator,
    loader::Loader,
    value::{Kind, Value},
};
use super::{CATALOG_NAME, Field, Record, not_a_descriptor, not_a_field, unreadable};
use crate::Text;

pub(super) fn read(file: FileId, files: &dyn Files, report: &mut Report) -> Option<Vec<Record>> {
    let mut evaluator = Evaluator::new(Loader::new(files, report));
    let catalog = evaluator.catalog(file).unwrap_or_else(Value::unknown);
    evaluator.report_changes(file);
    let fault = match &catalog.kind {
        Kind::Object(object) => {
            report.extend(object.gaps.iter().map(|gap| (**gap).clone()));
            return Some(
                object.members.iter().map(|(key, value)| record(Some(key), value)).collect(),
            );
        }
        Kind::List(items) => return Some(items.iter().map(|item| record(None, item)).collect()),
        Kind::Unknown(why) => (**why).clone(),
        _ => {
            let problem = format!("`{CATALOG_NAME}` is {}", catalog.shape());
            *unreadable(catalog.span, problem, "it must be an object of descriptors by code")
        }
    };
    report.add(fault);
    None
}

fn record(key: Option<&Text>, value: &Value) -> Record {
    let span = key.map_or(value.span, |key| key.span);
    let fields = match &value.kind {
        Kind::Object(object) => match object.gaps.first() {
            Some(gap) => Err(Box::new((**gap).clone())),
            None => {
                Ok(object.current().map(|(name, value)| (name.clone(), field(value))).collect())
            }
        },
        Kind::Unknown(why) => Err(Box::new((**why).clone())),
        _ => Err(not_a_descriptor(span, value.shape())),
    };
    Record { key: key.cloned(), span, fields }
}

fn field(value: &Value) -> Field {
    let text = |value: &Value| match &value.kind {
        Kind::Text(text) => Ok(value.span.holding(text.to_string())),
        Kind::Unknown(why) => Err(Box::new((**why).clone())),
        _ => Err(not_a_field(value.span, value.shape())),
    };
    match &value.kind {
        Kind::Null | Kind::Undefined => Ok(Field::Blank),
        Kind::List(items) => items.iter().map(text).collect::<Result<_, _>>().map(Field::List),
        _ => text(value).map(Field::Text),
    }
    .unwrap_or_else(Field::Unreadable)
}
