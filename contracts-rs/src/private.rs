//! What generated code needs. Other code that names it escapes the catalog's guarantees.

pub use crate::{
    CatalogWire, ContextValue, ErrorDescriptor, ErrorSet, Number, Operation, value::Value,
};

/// What `WIRE` is written in.
pub mod wire {
    pub use std::borrow::Cow;

    pub use faultbook_wire::{Atom, Piece, Slot, Template, Wire};

    pub use crate::{
        catalog_wire::{Row, catalog_wire},
        message::{Language, Part, Relation, Style},
    };
}

/// An error's public values, in the order of its descriptor's keys.
pub type Context = Vec<Value>;

#[inline]
pub fn context<const N: usize>(values: [Value; N]) -> Context {
    values.into()
}

// With `?`, rustc shows the label and no note, so the advice is in the label.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an error from the catalog",
    label = "raise a struct from `errors`; a foreign error takes `.or_unexpected()?`, and one set goes into another with `.widen()?`"
)]
pub trait CatalogError: Sized {
    type Catalog: Catalog;
    /// The code.
    const KEY: &str;
    /// Whether its code on the wire is enough to know it by.
    const HAS_OWN_CODE: bool = true;

    fn into_context(self) -> Context {
        Context::new()
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` does not declare the error `{E}`",
    label = "this can raise `{E}`; to allow that, list its code under `{Self}` in the catalog"
)]
pub trait Declares<E> {}

/// A set whose every error `Outer` declares.
pub trait Within<Outer> {}

#[diagnostic::on_unimplemented(
    message = "`{Self}` has no route in the catalog",
    label = "this handler does not say which operation it serves",
    note = "return `ApiResult<_, operations::Name>`, or give the route yourself: `.route(\"/path\", post(enveloped(handler)))`"
)]
pub trait Listed {
    type Catalog: Catalog;
    /// [`Routable`] or [`Unroutable`].
    type Path;
    const ENTRY: OperationEntry;
}

pub enum Routable {}
pub enum Unroutable {}

#[diagnostic::on_unimplemented(
    message = "axum cannot match the path of this handler's operation",
    label = "the path has text after a parameter in one segment, as `/{{name}}.json` does, or over 25 parameters",
    note = "change the route in the catalog, or give one yourself and split the segment in the handler: `.route(\"/{{file}}\", get(enveloped(handler)))`"
)]
pub trait AxumPath {}

#[diagnostic::do_not_recommend]
impl AxumPath for Routable {}

pub struct OperationEntry {
    pub id: &'static str,
    pub method: &'static str,
    pub path: &'static str,
    pub codes: &'static [&'static str],
}

pub trait Catalog {
    const NAME: &str;
    const VERSION: &str;

    fn wire() -> &'static CatalogWire;

    fn descriptor(code: &str) -> &'static ErrorDescriptor {
        Self::wire().descriptor(code).expect("generated code names only the codes of its catalog")
    }
}

#[diagnostic::on_unimplemented(
    message = "the catalog's wire has no place for errors about fields",
    note = "use `wire: problem`, or give the wire `$fields` and a `field`"
)]
pub trait HasFields {}

#[diagnostic::on_unimplemented(
    message = "the catalog has no `boundary` section",
    label = "this needs the codes under `boundary` in the catalog",
    note = "name two of the catalog's codes, as in `boundary: {{ invalidRequest: REQUEST_PARAM_INVALID, unexpected: SERVER_UNEXPECTED }}`"
)]
pub trait Boundary {
    type InvalidRequest: CatalogError;
    type Unexpected: CatalogError;
}
