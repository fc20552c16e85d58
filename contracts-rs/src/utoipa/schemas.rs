//! The wire's schemas in utoipa's types.
//!
//! A fixed value is an `enum` of one, since utoipa has no `const`.

use faultbook_wire::{envelope::REQUEST_ID_PATTERN, schema::Schema as WireSchema};
use serde_json::json;
use utoipa::openapi::{
    AllOfBuilder, Array, Discriminator, Object, ObjectBuilder, OneOfBuilder, Ref, RefOr, Schema,
    Type,
    schema::{AdditionalProperties, AnyOfBuilder},
};

/// `data` is the schema of the operation's own data.
pub fn convert(schema: &WireSchema<'_>, data: Option<&RefOr<Schema>>) -> RefOr<Schema> {
    let each = |schemas: &[WireSchema<'_>]| {
        Vec::from_iter(schemas.iter().map(|it| convert(it, data))).into_iter()
    };
    match schema {
        WireSchema::Constant(atom) => {
            typed(atom.json_type()).enum_values(Some([json!(atom)])).into()
        }
        WireSchema::Typed(name) => typed(name).into(),
        WireSchema::RequestId => typed("string").pattern(Some(REQUEST_ID_PATTERN)).into(),
        WireSchema::Data => data.cloned().unwrap_or_default(),
        WireSchema::Error(name) => Ref::from_schema_name(*name).into(),
        WireSchema::List(item) => Schema::Array(Array::new(convert(item, data))).into(),
        WireSchema::Object { members, is_closed } => {
            let mut object = Object::builder()
                .additional_properties(is_closed.then_some(AdditionalProperties::FreeForm(false)))
                .build();
            for member in members {
                object.properties.insert(member.key.to_owned(), convert(&member.schema, data));
                object.required.extend(member.is_required.then(|| member.key.to_owned()));
            }
            object.into()
        }
        WireSchema::Discriminated(key, errors) => {
            let references = errors.iter().map(|(name, code)| (code, Ref::from_schema_name(*name)));
            let mapping = references.clone().map(|(code, it)| (code, it.ref_location));
            let one_of = references.fold(OneOfBuilder::new(), |one_of, (_, it)| one_of.item(it));
            one_of.discriminator(Some(Discriminator::with_mapping(*key, mapping))).into()
        }
        WireSchema::OneOf(schemas) => {
            each(schemas).fold(OneOfBuilder::new(), OneOfBuilder::item).into()
        }
        WireSchema::AllOf(schemas) => {
            each(schemas).fold(AllOfBuilder::new(), AllOfBuilder::item).into()
        }
        WireSchema::AnyOf(schemas) => {
            Schema::AnyOf(each(schemas).fold(AnyOfBuilder::new(), AnyOfBuilder::item).build())
                .into()
        }
    }
}

fn typed(name: &str) -> ObjectBuilder {
    Object::builder().schema_type(serde_json::from_value::<Type>(json!(name)).unwrap_or_default())
}
