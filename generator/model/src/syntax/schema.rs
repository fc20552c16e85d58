//! The editor schema, derived from the same records that decode a catalog.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings, json_schema};

use super::{
    CatalogFile, IncludedFile, List, OrShort, Table,
    values::{CONTEXT_KINDS, LEVELS, OPENAPI_VERSIONS, ShortForm},
};
use crate::{ContextKind, Level, OpenApiVersion, Spanned};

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
    [] Level => |_| json_schema!({ "enum": LEVELS.map(|(word, _)| word) });
    [] ContextKind => |_| json_schema!({ "enum": CONTEXT_KINDS.map(|(word, _)| word) });
    [] OpenApiVersion => |_| json_schema!({ "enum": OPENAPI_VERSIONS.map(|(word, _)| word) });
}
