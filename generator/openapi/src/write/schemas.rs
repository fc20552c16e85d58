//! The schemas of the envelope and of each code.
//!
//! They use one-value `enum`s and no lists of types, which reads the same in 3.0 and 3.1 and
//! survives tools that drop `const`.

use faultbook_model::{Catalog, ContextKey, ContextKind, Descriptor, wire::envelope};

use super::{
    json::{Json, Object, object},
    prose,
};
use crate::document::SpecVersion;

pub const ENVELOPE: &str = "ApiEnvelope";
pub const SUCCESS: &str = "ApiSuccess";
pub const FAILURE: &str = "ApiFailure";
const ERROR_DATA: &str = "ErrorData";
const REQUEST_ID: &str = "RequestId";

const SAMPLE_REQUEST_ID: &str = "req_123e4567-e89b-42d3-a456-426614174000";

/// Whether [`components`] has a schema called `name`.
pub fn is_component(catalog: &Catalog, name: &str) -> bool {
    [ENVELOPE, SUCCESS, FAILURE, ERROR_DATA, REQUEST_ID].contains(&name)
        || catalog.find_error(name).is_some()
}

/// What goes under `components.schemas`.
pub fn components(catalog: &Catalog, version: SpecVersion) -> Object<'_> {
    let mut schemas = object! {
        ENVELOPE => object! {
            "description" => prose::ENVELOPE,
            "oneOf" => [reference(SUCCESS), reference(FAILURE)],
        },
        SUCCESS => success(Object::default().into()),
        FAILURE => failure(reference(ERROR_DATA)),
        ERROR_DATA => Json::later(|| one_of(catalog.errors.iter()).with("description", prose::ERROR_DATA)),
        REQUEST_ID => object! {
            "description" => prose::REQUEST_ID,
            "type" => "string",
            "pattern" => envelope::REQUEST_ID_PATTERN,
        },
    };
    for error in &catalog.errors {
        let schema = Json::later(move || error_data(catalog, error, version));
        schemas.0.push((error.code.as_str().into(), schema));
    }
    schemas
}

pub fn reference<'a>(name: &str) -> Object<'a> {
    object! { "$ref" => pointer(name) }
}

pub fn success(data: Json<'_>) -> Object<'_> {
    exactly(object! { envelope::OK => ok(true), envelope::DATA => data })
}

pub fn failure(error: Object<'_>) -> Object<'_> {
    exactly(object! { envelope::OK => ok(false), envelope::ERROR => error })
}

pub fn ok<'a>(value: bool) -> Object<'a> {
    object! { "type" => "boolean", "enum" => [value] }
}

/// Any of `errors`, told apart by their code.
pub fn one_of<'a>(errors: impl ExactSizeIterator<Item = &'a Descriptor> + Clone) -> Object<'a> {
    if errors.len() == 0 {
        // A `oneOf` may not be empty.
        return object! { "not" => Object::default() };
    }
    let codes = errors.map(|error| error.code.as_str());
    object! {
        "oneOf" => Json::list(codes.clone().map(reference)),
        "discriminator" => object! {
            "propertyName" => envelope::CODE,
            "mapping" => Object::from_iter(codes.map(|code| (code, pointer(code)))),
        },
    }
}

fn error_data<'a>(catalog: &'a Catalog, error: &'a Descriptor, version: SpecVersion) -> Object<'a> {
    let only = |value: &'a str| object! { "type" => "string", "enum" => [value] };
    let context = error.context.iter().map(|key| (key.name.as_str(), context_value(key.kind)));
    let mut schema = object! { "description" => prose::error(catalog, error) };
    let fields = exactly(object! {
        envelope::CODE => only(&error.code),
        envelope::SOURCE => only(&error.source),
        envelope::ACTION => only(&error.action),
        envelope::CONTEXT => exactly(context.collect()),
        envelope::REQUEST_ID => reference(REQUEST_ID),
    });
    schema.0.extend(fields.0);
    match version {
        SpecVersion::V2_0 | SpecVersion::V3_0 => schema.with("example", example(error)),
        SpecVersion::V3_1 => schema.with("examples", [example(error)]),
    }
}

fn context_value<'a>(kind: ContextKind) -> Object<'a> {
    match kind {
        ContextKind::String => object! { "type" => "string" },
        ContextKind::Number => object! { "type" => "number" },
        ContextKind::Boolean => object! { "type" => "boolean" },
        ContextKind::Strings => {
            object! { "type" => "array", "items" => context_value(ContextKind::String) }
        }
        ContextKind::Either => object! {
            "oneOf" => [ContextKind::String, ContextKind::Number].map(context_value),
        },
    }
}

fn example(error: &Descriptor) -> Object<'_> {
    let sample = |key: &ContextKey| match key.kind {
        ContextKind::Number => Json::Integer(3),
        _ => "text".into(),
    };
    object! {
        envelope::CODE => error.code.as_str(),
        envelope::SOURCE => error.source.as_str(),
        envelope::ACTION => error.action.as_str(),
        envelope::CONTEXT => Object::from_iter(error.context.iter().map(|key| (key.name.as_str(), sample(key)))),
        envelope::REQUEST_ID => SAMPLE_REQUEST_ID,
    }
}

/// An object that has all of `properties` and no other.
fn exactly(properties: Object<'_>) -> Object<'_> {
    let mut schema = object! { "type" => "object" };
    // 3.0 forbids an empty `required`.
    if !properties.0.is_empty() {
        schema.set(
            "required",
            Json::list(properties.0.iter().map(|(name, _)| Json::Text(name.clone()))),
        );
        schema.set("properties", properties);
    }
    schema.with("additionalProperties", false)
}

fn pointer(name: &str) -> String {
    ["#/components/schemas/", name].concat()
}
