//! Runs a handler's extractors and then the handler, so that every way out is in the contract.

use std::{any::Any, panic::AssertUnwindSafe};

use axum::{
    extract::{FromRequest, FromRequestParts, Request},
    handler::Handler,
    response::Response,
};
use futures_util::{FutureExt, future::BoxFuture};

use super::{
    layer,
    rejection::{Refusal, Rejection},
    success::Success,
};
use crate::{
    __private::{Boundary, Catalog},
    ApiResult, Operation, Unexpected,
};

/// The shape of a handler. Its extractors and its data are bounds apart, so that rustc names the one at fault.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a handler of an operation",
    label = "expected an async function that returns `ApiResult<_, operations::Name>`",
    note = "it may take up to 12 extractors, and its future must be `Send`"
)]
pub trait ApiHandler<Args>: Clone + Send + Sync + 'static {
    type Data;
    type Operation;

    fn call(
        self,
        args: Args,
    ) -> impl Future<Output = ApiResult<Self::Data, Self::Operation>> + Send;
}

/// A tuple of extractors that reject only as the operation `O` may.
///
/// `Via` is axum's marker for whether the last one reads the body.
pub trait Extractors<O, S, Via>: Sized + Send + 'static {
    fn extract(request: Request, state: &S) -> impl Future<Output = Result<Self, Refusal>> + Send;
}

type CatalogOf<H, Args> = <<H as ApiHandler<Args>>::Operation as Operation>::Catalog;

#[derive(Clone)]
pub struct Enveloped<H>(pub H);

impl<H, Args, Via, S> Handler<(Args, Via), S> for Enveloped<H>
where
    H: ApiHandler<Args, Data: Success, Operation: Operation<Catalog: Boundary>>,
    Args: Extractors<H::Operation, S, Via>,
    S: Send + Sync + 'static,
{
    type Future = BoxFuture<'static, Response>;

    fn call(self, request: Request, state: S) -> Self::Future {
        let serving = request.extensions().get().cloned();
        let uri = layer::original_uri(&request).clone();
        let response = async move {
            let attempt = async {
                let args = Args::extract(request, &state).await?;
                let data =
                    self.0.call(args).await.map_err(|failure| Refusal::Raised(failure.fault))?;
                data.respond(CatalogOf::<H, Args>::wire(), uri.path()).map_err(Refusal::Unexpected)
            };
            // Nothing that the attempt owned is used once it has unwound.
            let outcome = AssertUnwindSafe(attempt).catch_unwind().await;
            outcome
                .unwrap_or_else(|panic| Err(Refusal::Unexpected(describe_panic(&*panic))))
                .unwrap_or_else(|it| {
                    it.into_response::<CatalogOf<H, Args>>(H::Data::READER, uri.path())
                })
        };
        Box::pin(layer::resume(serving, response))
    }
}

fn describe_panic(payload: &dyn Any) -> Unexpected {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let message = formatted.or_else(|| payload.downcast_ref::<&str>().copied());
    Unexpected::new(format!("panicked: {}", message.unwrap_or("no message")))
}

/// Calls `$implement!` with each list of extractors, the last one apart.
macro_rules! for_each_arity {
    ($implement:ident) => {
        for_each_arity!($implement, [] A1 A2 A3 A4 A5 A6 A7 A8 A9 A10 A11 A12);
    };
    ($implement:ident, [$($head:ident)*]) => {};
    ($implement:ident, [$($head:ident)*] $last:ident $($rest:ident)*) => {
        $implement!([$($head)*] $last);
        for_each_arity!($implement, [$($head)* $last] $($rest)*);
    };
}
#[cfg(feature = "utoipa")]
pub(crate) use for_each_arity;

macro_rules! api_handler {
    ([$($head:ident)*] $last:ident) => {
        api_handler!($($head)* $last);
    };
    ($($arg:ident)*) => {
        #[diagnostic::do_not_recommend]
        #[allow(non_snake_case)]
        impl<F, Fut, T, O, $($arg),*> ApiHandler<($($arg,)*)> for F
        where
            F: FnOnce($($arg),*) -> Fut + Clone + Send + Sync + 'static,
            Fut: Future<Output = ApiResult<T, O>> + Send,
        {
            type Data = T;
            type Operation = O;

            fn call(self, ($($arg,)*): ($($arg,)*)) -> impl Future<Output = ApiResult<T, O>> + Send {
                self($($arg),*)
            }
        }
    };
}
api_handler!();
for_each_arity!(api_handler);

impl<O, S: Sync> Extractors<O, S, ()> for () {
    async fn extract(_: Request, _: &S) -> Result<Self, Refusal> {
        Ok(())
    }
}

macro_rules! extractors {
    ([$($head:ident)*] $last:ident) => {
        #[allow(non_snake_case, unused_mut)]
        impl<O, S: Sync, Via, $($head,)* $last> Extractors<O, S, Via> for ($($head,)* $last,)
        where
            $($head: FromRequestParts<S, Rejection: Rejection<O>> + Send + 'static,)*
            $last: FromRequest<S, Via, Rejection: Rejection<O>> + Send + 'static,
        {
            async fn extract(request: Request, state: &S) -> Result<Self, Refusal> {
                let (mut parts, body) = request.into_parts();
                $(
                    let $head = $head::from_request_parts(&mut parts, state)
                        .await
                        .map_err(Rejection::refusal)?;
                )*
                let $last = $last::from_request(Request::from_parts(parts, body), state)
                    .await
                    .map_err(Rejection::refusal)?;
                Ok(($($head,)* $last,))
            }
        }
    };
}
for_each_arity!(extractors);
