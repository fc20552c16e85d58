//! A catalog's wire together with its errors.

use std::{
    collections::HashMap,
    fmt,
    sync::{LazyLock, OnceLock},
};

use faultbook_wire::{Atom, Declared, Wire, envelope};

use crate::{
    ErrorDescriptor,
    message::{Language, Part},
};

/// For what is read by [`read_api_result`](crate::read_api_result), which brings its own descriptors.
pub(crate) static ENVELOPE: CatalogWire = catalog_wire(Wire::envelope, &[], &[], Language::NONE);

/// The generated `WIRE`: how one API's responses are written and [read](Self::read).
pub struct CatalogWire {
    pub(crate) bodies: LazyLock<Wire>,
    pub(crate) language: Language,
    /// In the order of their names.
    errors: &'static [ErrorDescriptor],
    /// Parallel to the errors, or empty on the envelope, which needs nothing of them.
    rows: &'static [Row],
    by_code: OnceLock<HashMap<String, Vec<&'static ErrorDescriptor>>>,
}

/// What one error puts on the wire.
pub struct Row {
    /// Its `$code`.
    pub code: Atom<'static>,
    /// Its HTTP status.
    pub status: u16,
    /// Its `$message`.
    pub message: &'static [Part],
}

/// A function, so that the fields stay private.
pub const fn catalog_wire(
    bodies: fn() -> Wire,
    errors: &'static [ErrorDescriptor],
    rows: &'static [Row],
    language: Language,
) -> CatalogWire {
    CatalogWire { bodies: LazyLock::new(bodies), language, errors, rows, by_code: OnceLock::new() }
}

impl CatalogWire {
    pub(crate) fn descriptor(&self, name: &str) -> Option<&'static ErrorDescriptor> {
        Some(&self.errors[self.errors.binary_search_by_key(&name, |error| error.code).ok()?])
    }

    pub(crate) fn row(&self, error: &ErrorDescriptor) -> Option<&'static Row> {
        self.rows.get(self.errors.element_offset(error)?)
    }

    pub(crate) fn declared(
        &self,
        error: &'static ErrorDescriptor,
    ) -> Declared<'static, &'static str> {
        let &ErrorDescriptor { code: name, source, action, context, .. } = error;
        let (code, status) = match self.row(error) {
            Some(row) => (row.code.borrowed(), row.status),
            None => (Atom::Text(name.into()), envelope::STATUS),
        };
        Declared { name, code, status: Some(status), source, action, context }
    }

    /// The errors that have `code` on the wire. Those without one are under `""`.
    pub(crate) fn with_code(&self, code: &str) -> &[&'static ErrorDescriptor] {
        let index = self.by_code.get_or_init(|| {
            let mut index = HashMap::<_, Vec<_>>::new();
            for error in self.errors {
                let code = self.declared(error).code.into_text().unwrap_or_default();
                index.entry(code.into_owned()).or_default().push(error);
            }
            index
        });
        index.get(code).map_or(&[], Vec::as_slice)
    }
}

impl fmt::Debug for CatalogWire {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("CatalogWire").finish_non_exhaustive()
    }
}
