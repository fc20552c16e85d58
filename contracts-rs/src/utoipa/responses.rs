//! An operation's responses: its success, and its errors under their statuses.

use std::collections::BTreeMap;

use faultbook_wire::{schema::Schema as WireSchema, status};
use utoipa::{
    ToSchema,
    openapi::{Content, RefOr, Response, Schema},
};

use super::{OperationDoc, operation::add_schema, schemas::convert};
use crate::{
    __private::{Boundary, Catalog, CatalogError, Listed},
    Raw, Reply,
    axum::{Reader, Success},
};

const JSON: &str = "application/json";

#[diagnostic::on_unimplemented(
    message = "a handler returns `{Self}`, which does not implement `ToSchema`",
    note = "add `#[derive(utoipa::ToSchema)]`"
)]
pub trait DocumentedSuccess {
    const STATUS: u16 = 200;

    /// The schema of its data, unless it is not JSON.
    fn data(doc: &mut OperationDoc) -> Option<RefOr<Schema>>;
}

#[diagnostic::do_not_recommend]
impl<T: ToSchema> DocumentedSuccess for T {
    fn data(doc: &mut OperationDoc) -> Option<RefOr<Schema>> {
        Some(doc.schema::<T>())
    }
}

impl<T: ToSchema, const STATUS: u16> DocumentedSuccess for Reply<T, STATUS> {
    const STATUS: u16 = STATUS;

    fn data(doc: &mut OperationDoc) -> Option<RefOr<Schema>> {
        T::data(doc)
    }
}

impl DocumentedSuccess for Raw {
    fn data(_: &mut OperationDoc) -> Option<RefOr<Schema>> {
        None
    }
}

pub(super) fn document<O: Listed<Catalog: Boundary>, S: Success + DocumentedSuccess>(
    doc: &mut OperationDoc,
) {
    let (catalog, data) = (O::Catalog::wire(), S::data(doc));
    let wire = &catalog.bodies;
    let success = wire.success_status(S::STATUS);
    let declared = O::ENTRY.codes.iter().map(|code| catalog.declared(O::Catalog::descriptor(code)));
    for error in declared.clone() {
        let schema = convert(&wire.error_schema(&error), None);
        add_schema(&mut doc.components, error.name.into(), schema);
    }
    let unexpected = Some(<O::Catalog as Boundary>::Unexpected::KEY);
    let errors = wire.by_status(declared, S::READER == Reader::Anyone, unexpected);

    let mut bodies =
        BTreeMap::<u16, BTreeMap<&str, Vec<WireSchema<'_>>>>::from([(success, BTreeMap::new())]);
    let mut add = |status, media_type, schema: Option<_>| {
        bodies.entry(status).or_default().entry(media_type).or_default().extend(schema)
    };
    match &data {
        Some(_) if !status::has_body(success) => {}
        Some(_) => add(success, JSON, Some(wire.success_schema())),
        None => add(success, "application/octet-stream", None),
    }
    for (status, errors) in &errors {
        add(
            status.expect("a server's catalog gives each error a status"),
            &wire.content_type,
            Some(wire.failure_schema(&wire.any_error(errors.iter().cloned()))),
        );
    }

    for (status, by_media_type) in bodies {
        let mut response =
            Response::new(match (status == success, errors.contains_key(&Some(status))) {
                (true, true) if wire.is_envelope => "A success or a failure, told apart by `ok`.",
                (true, true) => "A success or a failure, told apart by the body.",
                (true, false) => "A success.",
                (false, _) => "A failure.",
            });
        for (media_type, schemas) in by_media_type {
            let schema =
                (!schemas.is_empty()).then(|| convert(&wire.either(schemas), data.as_ref()));
            response.content.insert(media_type.to_owned(), Content::new(schema).into());
        }
        doc.operation.responses.responses.insert(status.to_string(), response.into());
    }
}
