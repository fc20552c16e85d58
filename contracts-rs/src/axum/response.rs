//! Successes and failures as axum's responses.

use std::borrow::Cow;

use axum::{
    body::Body,
    http::{HeaderName, HeaderValue, StatusCode},
    response::{IntoResponse, Response},
};

use super::layer;
use crate::{ApiError, Detailed, Failure, Raised, WireResponse, fault::Fault, public::Exchange};

/// Who reads a failure, which settles whether it may have a 2xx status.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    /// A client of the API, which looks into the body.
    Client,
    /// A browser, `curl -f` or a webhook's sender, to which 2xx means success.
    Anyone,
}

pub fn failure(fault: Fault, reader: Reader, path: &str) -> Response {
    let is_unexpected = fault.detail.is_unexpected;
    let error = fault.publish();
    let status = match reader {
        Reader::Client => error.status(),
        Reader::Anyone => {
            error.public.wire.bodies.unmistakable_status(&error.public.declared(), is_unexpected)
        }
    };
    let mut response = error
        .public
        .response(status, &Exchange { id: Some(&error.request_id), path })
        .into_response();
    if !layer::count_failure(error.code()) {
        layer::set_request_id(response.headers_mut(), error.request_id);
    }
    response
}

/// Answers with `error` exactly as [`route`](super::route) would. It is for middleware in front of such routes.
///
/// ```
/// # mod contract { faultbook::catalog!("examples/catalog.yaml"); }
/// use axum::{extract::Request, middleware::Next, response::Response};
///
/// async fn require_token(request: Request, next: Next) -> Response {
///     if !request.headers().contains_key("authorization") {
///         return faultbook::refuse(contract::errors::AuthTokenExpired);
///     }
///     next.run(request).await
/// }
/// # fn main() {}
/// ```
#[track_caller]
pub fn refuse(error: impl Refusable) -> Response {
    failure(*error.into_fault(), Reader::Client, &layer::current_path())
}

#[diagnostic::on_unimplemented(message = "`{Self}` is not an error from the catalog")]
pub trait Refusable {
    #[track_caller]
    fn into_fault(self) -> Box<Fault>;
}

#[diagnostic::do_not_recommend]
impl<E: ApiError> Refusable for E {
    fn into_fault(self) -> Box<Fault> {
        Detailed::new(self).fault
    }
}

macro_rules! raised_errors {
    ($($raised:ident),*) => {$(
        impl<T> Refusable for $raised<T> {
            fn into_fault(self) -> Box<Fault> {
                self.fault
            }
        }

        /// The failure's body, for a handler outside [`route`](super::route). Its status is never 2xx.
        impl<T> IntoResponse for $raised<T> {
            fn into_response(self) -> Response {
                failure(*self.fault, Reader::Anyone, &layer::current_path())
            }
        }
    )*};
}
raised_errors!(Detailed, Failure, Raised);

impl IntoResponse for WireResponse {
    fn into_response(self) -> Response {
        let mut response = Response::new(Body::from(self.body));
        *response.status_mut() =
            StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        for (name, value) in self.headers {
            let value = match value {
                Cow::Borrowed(fixed) => Ok(HeaderValue::from_static(fixed)),
                Cow::Owned(text) => HeaderValue::try_from(text),
            };
            response
                .headers_mut()
                .extend(value.map(|value| (HeaderName::from_static(name), value)));
        }
        response
    }
}
