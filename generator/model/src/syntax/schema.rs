//! The editor schema, derived from the same records that decode a catalog.

use std::{borrow::Cow, collections::BTreeMap};

use schemars::{JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings, json_schema};

use super::{
    CatalogFile, ContextKeys, IncludedFile, List, OrShort, Status, StatusPattern, Table, Targets,
    WireCode, WireSection, WrittenKind,
    template::{FailureBody, FieldBody, SuccessBody},
    values::{ShortForm, Word},
    wire::WrittenWire,
};
use crate::{
    ChangeKind, Level, Route, Spanned, TargetKind,
    target::{Takes, TargetOption},
};

/// The JSON Schema of a catalog's main file.
pub fn catalog_schema() -> Schema {
    schema_for::<CatalogFile>()
}

/// The JSON Schema of a file under `include`.
pub fn included_file_schema() -> Schema {
    schema_for::<IncludedFile>()
}

/// Draft 7 is the one that every editor understands.
fn schema_for<T: JsonSchema>() -> Schema {
    SchemaSettings::draft07().into_generator().into_root_schema_for::<T>()
}

macro_rules! inline_schemas {
    ($([$($generics:tt)*] $type:ty => |$generator:pat_param| $schema:expr;)*) => {$(
        impl<$($generics)*> JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    )*};
}

inline_schemas! {
    [T: JsonSchema] Spanned<T> => |generator| generator.subschema_for::<T>();
    [] List => |_| json_schema!({ "type": "array", "items": { "type": "string" }, "uniqueItems": true });
    [T: JsonSchema] Table<T> => |generator| {
        json_schema!({ "type": "object", "additionalProperties": generator.subschema_for::<T>() })
    };
    [T: JsonSchema + ShortForm<Main: JsonSchema>] OrShort<T> => |generator| {
        json_schema!({ "anyOf": [generator.subschema_for::<T::Main>(), generator.subschema_for::<Option<T>>()] })
    };
    [] Level => |_| one_of::<Self>();
    [] WrittenKind => |_| one_of::<Self>();
    [] ChangeKind => |_| one_of::<Self>();
    [] ContextKeys => |generator| generator.subschema_for::<List>();
    [] Status => |_| json_schema!({ "type": "integer", "minimum": 200, "maximum": 599 });
    [] StatusPattern => |_| json_schema!({ "type": ["integer", "string"] });
    [] WireCode => |_| json_schema!({ "type": ["string", "integer", "null"] });
    [] SuccessBody => |_| json_schema!({});
    [] FailureBody => |_| json_schema!({ "type": ["object", "array"] });
    [] FieldBody => |_| json_schema!({ "type": ["object", "array"] });
    [] WireSection => |generator| {
        json_schema!({ "anyOf": [{ "enum": ["envelope", "problem"] }, generator.subschema_for::<WrittenWire>()] })
    };
    [] Route => |_| json_schema!({ "type": "string" });
    [] Targets => |_| closed(TargetKind::ALL.iter().map(|&kind| (kind.info().key, target(kind))));
}

fn one_of<T: Word>() -> Schema {
    json_schema!({ "enum": T::words().map(|(word, _)| word).collect::<Vec<_>>() })
}

fn target(kind: TargetKind) -> Schema {
    let options = kind.info().options.iter().map(option);
    let out = json_schema!({ "description": "Where to write.", "type": "string" });
    let mut schema = closed(options.chain([("out", out)]));
    schema.insert("description".into(), kind.info().about.into());
    schema.insert("required".into(), ["out"].into());
    schema
}

fn option(&TargetOption(key, takes, about): &TargetOption) -> (&'static str, Schema) {
    let mut schema = match takes {
        Takes::OneOf(words) => json_schema!({ "enum": words }),
        Takes::Flag => json_schema!({ "type": "boolean" }),
        Takes::Keys(inner) => closed(inner.iter().map(option)),
        _ => json_schema!({ "type": "string" }),
    };
    schema.insert("description".into(), about.into());
    (key, schema)
}

fn closed(properties: impl Iterator<Item = (&'static str, Schema)>) -> Schema {
    let properties: BTreeMap<_, _> = properties.collect();
    json_schema!({ "type": ["object", "null"], "properties": properties, "additionalProperties": false })
}
