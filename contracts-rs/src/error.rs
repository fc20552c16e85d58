//! The values that can be raised.

use std::{error::Error, fmt, marker::PhantomData, time::Duration};

use crate::{
    __private::{Catalog, CatalogError},
    ErrorDescriptor,
    fault::{Cause, Detail, Fault, detail_methods, retry_method},
    public::Public,
};

/// One of the structs in a catalog's `errors` module.
///
/// ```
/// # mod contract { faultbook::catalog!("examples/catalog.yaml"); }
/// # use contract::{errors::AuthTokenExpired, sets::Authenticated};
/// use faultbook::prelude::*;
///
/// fn check_session(id: u64) -> Result<(), Raised<Authenticated>> {
///     Err(AuthTokenExpired.with_private("session", id).into())
/// }
///
/// # fn main() {
/// let data = check_session(7).unwrap_err().into_error_data();
/// assert_eq!(data.code(), AuthTokenExpired::CODE);
/// assert_eq!(data.context("session"), None);
/// # }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an error from the catalog",
    label = "expected a struct from the catalog's `errors` module",
    note = "a code is raised as its struct, never as a string"
)]
pub trait ApiError: CatalogError {
    /// Its name in the catalog.
    const CODE: &'static str = Self::KEY;

    /// Its entry in the catalog.
    fn descriptor() -> &'static ErrorDescriptor {
        Self::Catalog::descriptor(Self::CODE)
    }

    /// Attaches the error behind this one. It is logged, with its sources, and never sent.
    #[track_caller]
    fn with_cause(self, cause: impl Into<Box<dyn Error + Send + Sync>>) -> Detailed<Self> {
        Detailed::new(self).with_cause(cause)
    }

    /// Attaches a value that is logged and never sent.
    #[track_caller]
    fn with_private(self, name: &'static str, value: impl fmt::Debug) -> Detailed<Self> {
        Detailed::new(self).with_private(name, value)
    }

    /// Tells the client, in `Retry-After`, how long to wait.
    #[track_caller]
    fn with_retry_after(self, delay: Duration) -> Detailed<Self> {
        Detailed::new(self).with_retry_after(delay)
    }
}

#[diagnostic::do_not_recommend]
impl<E: CatalogError> ApiError for E {}

/// The error `E` with detail for the log. It can be raised wherever `E` can.
#[must_use]
pub struct Detailed<E> {
    pub(crate) fault: Box<Fault>,
    error: PhantomData<fn() -> E>,
}

impl<E: ApiError> Detailed<E> {
    #[track_caller]
    pub(crate) fn new(error: E) -> Self {
        let fault = Box::new(Fault { public: Public::of(error), detail: Detail::new() });
        Self { fault, error: PhantomData }
    }

    detail_methods!(fault.detail);
    retry_method!();
}

impl<E> fmt::Debug for Detailed<E> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fault.fmt(formatter)
    }
}

/// A failure that nobody planned for. Any operation or set can raise it.
///
/// The client gets the catalog's `boundary.unexpected` code, and the log gets the cause as an error.
#[derive(Debug)]
#[must_use]
pub struct Unexpected {
    pub(crate) detail: Detail,
}

impl Unexpected {
    /// An unexpected failure whose cause is an error or a text.
    #[track_caller]
    pub fn new(cause: impl Into<Cause>) -> Self {
        Self { detail: Detail::unexpected(cause.into()) }
    }

    detail_methods!(detail);
}

/// The causes with their sources, for a background job that has no response to log them with.
impl fmt::Display for Unexpected {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.detail.describe_causes().unwrap_or_default())
    }
}

impl Error for Unexpected {}
