//! An operation's failures, as the responses that they come in.

use faultbook_model::{
    Catalog, Descriptor, Operation,
    wire::{Declared, Wire},
};

use super::{
    json::{Json, Object, object},
    schemas::spell,
};
use crate::document::SpecVersion;

/// The key of the response for errors whose status the catalog leaves out.
pub const ANY_STATUS: &str = "default";

/// The errors that share a response.
pub type Errors<'a> = Vec<Declared<'a, String>>;

/// The errors of `operation` by their key under `responses`, in the order to write them.
pub fn by_response<'a>(
    catalog: &'a Catalog,
    operation: &Operation,
    is_raw: bool,
) -> Vec<(String, Errors<'a>)> {
    let errors = operation.errors.iter().map(|&id| &catalog[id]).map(Descriptor::declared);
    let unexpected = catalog.boundary.map(|boundary| catalog[boundary.unexpected].code.as_str());
    let mut groups = catalog.wire.by_status(errors, is_raw, unexpected);
    let others = groups.remove(&None).map(|errors| (ANY_STATUS.to_owned(), errors));
    let known =
        groups.into_iter().filter_map(|(status, errors)| Some((status?.to_string(), errors)));
    known.chain(others).collect()
}

/// Removes the errors of the response `key` from `groups`.
pub fn take<'a>(groups: &mut Vec<(String, Errors<'a>)>, key: &str) -> Errors<'a> {
    groups.extract_if(.., |(own, _)| own == key).flat_map(|(_, errors)| errors).collect()
}

/// The schema of a body that is one of `others`, or a failure with one of `errors`.
///
/// `are_successes` says what the others are.
pub fn or<'a>(
    wire: &'a Wire,
    version: SpecVersion,
    mut others: Vec<Object<'a>>,
    are_successes: bool,
    errors: &[Declared<'a, String>],
) -> Object<'a> {
    // Only the envelope's success and failure are sure to exclude each other.
    let is_exclusive = wire.is_envelope && are_successes;
    if !errors.is_empty() || others.is_empty() {
        others.push(spell(wire.failure_schema(&wire.any_error(errors.iter().cloned())), version));
    }
    match <[Object; 1]>::try_from(others) {
        Ok([only]) => only,
        Err(several) => {
            object! { if is_exclusive { "oneOf" } else { "anyOf" } => Json::list(several) }
        }
    }
}
