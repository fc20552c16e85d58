//! Raised errors, typed by what may raise them.

use std::{error::Error, fmt, marker::PhantomData};

use crate::{
    __private::{Boundary, Catalog, Declares, HasFields, Listed, Within},
    ApiError, ErrorData, ErrorDescriptor, ReceivedError, Unexpected,
    fault::{Detail, Fault, detail_methods, retry_method},
    public::Public,
};

/// One of the types in a catalog's `operations` module.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an operation from the catalog",
    note = "`ApiResult` takes a type from `operations`; a type from `sets` goes in `Result<_, Raised<_>>`"
)]
pub trait Operation {
    /// The catalog that it is from.
    type Catalog: Catalog;
}

#[diagnostic::do_not_recommend]
impl<O: Listed> Operation for O {
    type Catalog = O::Catalog;
}

/// One of the types in a catalog's `sets` module.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an error set from the catalog",
    note = "`Raised` takes a type from `sets`; a type from `operations` goes in `ApiResult`"
)]
pub trait ErrorSet {
    /// The catalog that it is from.
    type Catalog: Catalog;
}

/// What a handler of the operation `O` returns.
pub type ApiResult<T, O> = Result<T, Failure<O>>;

/// One of the errors that the operation `O` declares.
///
/// It is made, by `?`, `.into()` or [`response_error`], from one of those errors, from a [`Raised`]
/// whose whole set `O` declares, or from an [`Unexpected`].
#[must_use]
pub struct Failure<O> {
    pub(crate) fault: Box<Fault>,
    declared_by: PhantomData<fn() -> O>,
}

/// One of the errors of the set `S`, as a domain function or an extractor raises it.
///
/// `?` lifts it into any operation that declares the whole set, and
/// [`widen`](crate::ResultExt::widen) into a larger set.
///
/// ```
/// # mod contract { faultbook::catalog!("examples/catalog.yaml"); }
/// # use contract::{errors, operations, sets};
/// use faultbook::prelude::*;
///
/// fn authenticate(token: &str) -> Result<u64, Raised<sets::Authenticated>> {
///     Ok(token.parse().or_raise(errors::AuthTokenExpired)?)
/// }
///
/// fn request_review(token: &str) -> ApiResult<u64, operations::RequestAuthReview> {
///     Ok(authenticate(token)?)
/// }
///
/// # fn main() {
/// assert!(request_review("stale").unwrap_err().is::<errors::AuthTokenExpired>());
/// # }
/// ```
#[must_use]
pub struct Raised<S> {
    pub(crate) fault: Box<Fault>,
    declared_by: PhantomData<fn() -> S>,
}

/// Makes `error` a failure of the operation `O`, as `.into()` and `?` do.
///
/// ```
/// # mod contract { faultbook::catalog!("examples/catalog.yaml"); }
/// # use contract::{errors::AuthTokenExpired, operations::RequestAuthReview};
/// use faultbook::{ApiResult, response_error};
///
/// fn request_review() -> ApiResult<(), RequestAuthReview> {
///     Err(response_error(AuthTokenExpired).with_private("session", 7))
/// }
///
/// # fn main() {
/// assert_eq!(request_review().unwrap_err().to_string(), "AUTH_TOKEN_EXPIRED");
/// # }
/// ```
#[track_caller]
pub fn response_error<O, E>(error: E) -> Failure<O>
where
    Failure<O>: From<E>,
{
    Failure::from(error)
}

/// What `Failure` and `Raised` share. Were they one type, the conversion from a set to an operation
/// would overlap with the standard library's `From<T> for T`.
macro_rules! raised_error {
    ($name:ident, $group:ident) => {
        impl<G> $name<G> {
            pub(crate) fn new(fault: Box<Fault>) -> Self {
                Self { fault, declared_by: PhantomData }
            }

            /// Whether this is the error `E`.
            pub fn is<E: ApiError>(&self) -> bool {
                self.descriptor().code == E::CODE
            }

            /// Whether this is the catalog's `boundary.unexpected` error.
            pub fn is_unexpected(&self) -> bool
            where
                G: $group<Catalog: Boundary>,
            {
                self.is::<<G::Catalog as Boundary>::Unexpected>()
            }

            /// The catalog's entry for the error.
            pub fn descriptor(&self) -> &'static ErrorDescriptor {
                self.fault.public.descriptor
            }

            detail_methods!(fault.detail);
            retry_method!();

            /// Adds an error about the field at the JSON `pointer`. It must be declared as this one is.
            pub fn with_field<E: ApiError>(mut self, pointer: impl Into<String>, error: E) -> Self
            where
                G: $group<Catalog: HasFields> + Declares<E>,
            {
                const {
                    assert!(
                        E::HAS_OWN_CODE,
                        "a field has no status, so its error needs a `wireCode` of its own"
                    )
                };
                self.fault.public.fields.push((pointer.into(), Public::of(error)));
                self
            }

            /// Logs the error with its detail, and returns what a client may see. Both carry the
            /// current request's id, or else a new one.
            pub fn into_error_data(self) -> ErrorData {
                self.fault.publish()
            }
        }

        impl<G> fmt::Debug for $name<G> {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.fault.fmt(formatter)
            }
        }

        impl<G> fmt::Display for $name<G> {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(self.descriptor().code)
            }
        }

        impl<G> Error for $name<G> {
            fn source(&self) -> Option<&(dyn Error + 'static)> {
                Some(&self.fault.detail)
            }
        }
    };
}
raised_error!(Failure, Operation);
raised_error!(Raised, ErrorSet);

impl<O: Listed<Catalog: Boundary>> Failure<O> {
    /// Passes on another service's failure, if `O` declares its code and it has that code's values.
    ///
    /// Any other is the catalog's `boundary.unexpected`. Either way the original, with the other
    /// service's request id, is logged as the cause.
    #[track_caller]
    pub fn relay(error: impl Into<ReceivedError>) -> Self {
        let error = error.into();
        let fault = match error.restate(O::Catalog::wire(), O::ENTRY.codes) {
            Some(public) => {
                let mut detail = Detail::new();
                detail.add_cause(error.into());
                Fault { public, detail }
            }
            None => {
                Fault::bare::<<O::Catalog as Boundary>::Unexpected>(Unexpected::new(error).detail)
            }
        };
        Self::new(Box::new(fault))
    }
}

impl<S: ErrorSet> Raised<S> {
    /// The same error, as one of a set that has all of `S`.
    pub fn widen<Wider>(self) -> Raised<Wider>
    where
        Wider: ErrorSet<Catalog = S::Catalog>,
        S: Within<Wider>,
    {
        Raised::new(self.fault)
    }
}
