//! The envelope as schemas.
//!
//! A fixed value is an `enum` of one, since utoipa has no `const`.

use serde_json::Value;
use utoipa::openapi::{
    Content, Discriminator, Object, ObjectBuilder, OneOfBuilder, Ref, RefOr, Response, Schema,
    Type, schema::AdditionalProperties,
};

use crate::{ContextKind, ErrorDescriptor};

const REQUEST_ID_PATTERN: &str =
    "^req_[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$";

/// The response with status 200, for an operation that can send `codes`.
pub fn response(data: RefOr<Schema>, codes: &[&str]) -> Response {
    let mapping = codes.iter().map(|&code| (code, Ref::from_schema_name(code).ref_location));
    let error = codes
        .iter()
        .fold(OneOfBuilder::new(), |one_of, &code| one_of.item(Ref::from_schema_name(code)))
        .discriminator(Some(Discriminator::with_mapping("error_code", mapping)));
    let envelope = OneOfBuilder::new()
        .item(exactly([("ok", fixed(Type::Boolean, true)), ("data", data)]))
        .item(exactly([("ok", fixed(Type::Boolean, false)), ("error", error.into())]));
    Response::builder()
        .description("A success or a failure, told apart by `ok`.")
        .content("application/json", Content::new(Some(envelope)))
        .build()
}

pub fn error_schema(error: &ErrorDescriptor) -> RefOr<Schema> {
    let context = error.context.iter().map(|key| (key.name, value_schema(key.kind)));
    let request_id = typed(Type::String).pattern(Some(REQUEST_ID_PATTERN));
    exactly([
        ("error_code", fixed(Type::String, error.code)),
        ("error_source", fixed(Type::String, error.source)),
        ("error_action", fixed(Type::String, error.action)),
        ("error_context", exactly(context)),
        ("request_id", request_id.into()),
    ])
}

fn value_schema(kind: ContextKind) -> RefOr<Schema> {
    let (string, number) = (typed(Type::String), typed(Type::Number));
    match kind {
        ContextKind::String => string.into(),
        ContextKind::Number => number.into(),
        ContextKind::Either => OneOfBuilder::new().item(string).item(number).into(),
    }
}

/// An object that has all of `properties` and no other.
fn exactly<'a>(properties: impl IntoIterator<Item = (&'a str, RefOr<Schema>)>) -> RefOr<Schema> {
    let closed =
        Object::builder().additional_properties(Some(AdditionalProperties::FreeForm(false)));
    properties
        .into_iter()
        .fold(closed, |object, (name, schema)| object.property(name, schema).required(name))
        .into()
}

fn fixed(kind: Type, value: impl Into<Value>) -> RefOr<Schema> {
    typed(kind).enum_values(Some([value])).into()
}

fn typed(kind: Type) -> ObjectBuilder {
    Object::builder().schema_type(kind)
}
