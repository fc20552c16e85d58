//! Which values convert into a [`Failure`] or a [`Raised`].
//!
//! Each has one `From` impl, which asks two questions: is the value an error at all ([`Accepts`]),
//! and may it be raised here ([`Fits`]). With an impl for each kind of value, rustc would list the
//! impls instead of naming the error that is not declared.
//!
//! Take `Err(OrderOutOfStock { .. })?` in a handler of `PlaceOrder`. `Operations: Accepts<OrderOutOfStock>`
//! makes it a `Detailed<OrderOutOfStock>`. That `Fits` if `PlaceOrder: Declares<OrderOutOfStock>`, an
//! impl that the catalog generates, and whose absence is the error that rustc shows.

use crate::{
    __private::{Boundary, Declares, Within},
    ApiError, Detailed, ErrorSet, Failure, Operation, Raised, Unexpected,
    fault::Fault,
};

pub enum Operations {}
pub enum Sets {}

/// A value that operations or sets can raise at all.
pub trait Accepts<E> {
    type Accepted;

    fn accept(error: E) -> Self::Accepted;
}

#[diagnostic::do_not_recommend]
impl<Kind, E: ApiError> Accepts<E> for Kind {
    type Accepted = <E::Catalog as Gate<Detailed<E>>>::Through;

    #[track_caller]
    fn accept(error: E) -> Detailed<E> {
        Detailed::new(error)
    }
}

#[diagnostic::do_not_recommend]
impl<Kind, E> Accepts<Detailed<E>> for Kind {
    type Accepted = Detailed<E>;

    fn accept(error: Detailed<E>) -> Detailed<E> {
        error
    }
}

#[diagnostic::do_not_recommend]
impl<Kind> Accepts<Unexpected> for Kind {
    type Accepted = Unexpected;

    fn accept(error: Unexpected) -> Unexpected {
        error
    }
}

/// Sets cannot accept sets: that would overlap with the standard library's `From<T> for T`.
#[diagnostic::do_not_recommend]
impl<S> Accepts<Raised<S>> for Operations {
    type Accepted = Raised<S>;

    fn accept(error: Raised<S>) -> Raised<S> {
        error
    }
}

/// `T`, once `Self` is known. A foreign error has no catalog, so rustc stops at the first question
/// and does not go on to advise declaring that error.
pub trait Gate<T> {
    type Through;
}

impl<Catalog, T> Gate<T> for Catalog {
    type Through = T;
}

/// An error that the operation or set `Group`, of `Catalog`, may raise.
pub trait Fits<Group, Catalog> {
    fn into_fault(self) -> Box<Fault>;
}

impl<Group: Declares<E>, Catalog, E> Fits<Group, Catalog> for Detailed<E> {
    fn into_fault(self) -> Box<Fault> {
        self.fault
    }
}

impl<Group, Catalog: Boundary> Fits<Group, Catalog> for Unexpected {
    fn into_fault(self) -> Box<Fault> {
        Box::new(Fault::bare::<Catalog::Unexpected>(self.detail))
    }
}

impl<Group, S: ErrorSet + Within<Group>> Fits<Group, S::Catalog> for Raised<S> {
    fn into_fault(self) -> Box<Fault> {
        self.fault
    }
}

impl<E, O: Operation> From<E> for Failure<O>
where
    Operations: Accepts<E, Accepted: Fits<O, O::Catalog>>,
{
    #[track_caller]
    fn from(error: E) -> Self {
        Self::new(Operations::accept(error).into_fault())
    }
}

impl<E, S: ErrorSet> From<E> for Raised<S>
where
    Sets: Accepts<E, Accepted: Fits<S, S::Catalog>>,
{
    #[track_caller]
    fn from(error: E) -> Self {
        Self::new(Sets::accept(error).into_fault())
    }
}
