//! Methods that prepare a `Result` or an `Option` for `?`.

use crate::{__private::Within, ApiError, Detailed, ErrorSet, Raised, Unexpected, fault::Cause};

/// Turns the error of a `Result` into one that can be raised.
///
/// ```
/// # mod contract { faultbook::catalog!("examples/catalog.yaml"); }
/// # use contract::{errors, sets};
/// use faultbook::prelude::*;
///
/// fn authenticate(token: &str) -> Result<u64, Raised<sets::Authenticated>> {
///     Ok(token.parse().or_raise(errors::AuthTokenExpired)?)
/// }
///
/// fn decide(token: &str) -> Result<String, Raised<sets::Deciding>> {
///     let admin = authenticate(token).widen()?;
///     Ok(std::fs::read_to_string(format!("queues/{admin}")).or_unexpected()?)
/// }
///
/// # fn main() {
/// assert!(decide("stale").unwrap_err().is::<errors::AuthTokenExpired>());
/// assert!(decide("7").unwrap_err().is_unexpected());
/// # }
/// ```
pub trait ResultExt<T, E>: Sized {
    /// Raises the catalog's `boundary.unexpected` code, and keeps the error for the log.
    fn or_unexpected(self) -> Result<T, Unexpected>
    where
        E: Into<Cause>;

    /// Raises `error`, and keeps the original for the log.
    fn or_raise<A: ApiError>(self, error: A) -> Result<T, Detailed<A>>
    where
        E: Into<Cause>;

    /// Moves the error of one set into a set that has all of it.
    fn widen<Wider: ErrorSet>(self) -> Result<T, Raised<Wider>>
    where
        E: Widen<Wider>;
}

// These match rather than map, since a closure would lose the caller's location.
impl<T, E> ResultExt<T, E> for Result<T, E> {
    #[track_caller]
    fn or_unexpected(self) -> Result<T, Unexpected>
    where
        E: Into<Cause>,
    {
        match self {
            Ok(value) => Ok(value),
            Err(cause) => Err(Unexpected::new(cause)),
        }
    }

    #[track_caller]
    fn or_raise<A: ApiError>(self, error: A) -> Result<T, Detailed<A>>
    where
        E: Into<Cause>,
    {
        match self {
            Ok(value) => Ok(value),
            Err(cause) => Err(error.with_cause(cause)),
        }
    }

    fn widen<Wider: ErrorSet>(self) -> Result<T, Raised<Wider>>
    where
        E: Widen<Wider>,
    {
        self.map_err(E::widen)
    }
}

/// Raises an error for a value that must be there. Where it may be absent, use `ok_or(error)?`.
pub trait OptionExt<T> {
    /// Raises the catalog's `boundary.unexpected` code for `None`.
    fn or_unexpected(self) -> Result<T, Unexpected>;
}

impl<T> OptionExt<T> for Option<T> {
    #[track_caller]
    fn or_unexpected(self) -> Result<T, Unexpected> {
        self.ok_or("a value is missing").or_unexpected()
    }
}

#[diagnostic::on_unimplemented(message = "`widen` takes a `Raised` error, which `{Self}` is not")]
pub trait Widen<Wider> {
    fn widen(self) -> Raised<Wider>;
}

impl<S, Wider> Widen<Wider> for Raised<S>
where
    S: ErrorSet + Within<Wider>,
    Wider: ErrorSet<Catalog = S::Catalog>,
{
    fn widen(self) -> Raised<Wider> {
        Raised::widen(self)
    }
}
