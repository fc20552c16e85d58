//! What a handler can return when it succeeds.

use axum::{
    http::{self, HeaderMap, HeaderName, HeaderValue},
    response::{IntoResponse, Response},
};
use serde::Serialize;

use super::response::Reader;
use crate::{CatalogWire, ResultExt, Unexpected};

#[diagnostic::on_unimplemented(
    message = "a handler returns `{Self}`, which does not implement `Serialize`",
    label = "its success cannot be sent as JSON",
    note = "add `#[derive(serde::Serialize)]`, or wrap a response of axum's own in `faultbook::Raw`"
)]
pub trait Success {
    /// Who reads this handler's failures.
    const READER: Reader = Reader::Client;

    fn respond(self, wire: &CatalogWire, path: &str) -> Result<Response, Unexpected>;
}

#[diagnostic::do_not_recommend]
impl<T: Serialize> Success for T {
    fn respond(self, wire: &CatalogWire, path: &str) -> Result<Response, Unexpected> {
        Ok(wire.success(200, &self, path).or_unexpected()?.into_response())
    }
}

/// A success with a status or headers of its own. The status is in the type, so that the document has it.
///
/// ```
/// # mod contract { faultbook::catalog!("examples/catalog.yaml"); }
/// # use contract::operations::RequestAuthReview;
/// use faultbook::{ApiResult, Reply};
///
/// async fn request_review() -> ApiResult<Reply<u32, 201>, RequestAuthReview> {
///     Ok(Reply::new(7).header("location", "/auth-reviews/7"))
/// }
/// # fn main() {}
/// ```
#[derive(Debug)]
#[must_use]
pub struct Reply<T, const STATUS: u16 = 200> {
    data: T,
    headers: Result<HeaderMap, http::Error>,
}

impl<T, const STATUS: u16> Reply<T, STATUS> {
    /// A success that gives `data`.
    pub fn new(data: T) -> Self {
        const {
            assert!(
                200 <= STATUS && STATUS < 300,
                "the status of a `Reply` is 2xx; a redirect is `Raw`"
            )
        };
        Self { data, headers: Ok(HeaderMap::new()) }
    }

    /// Adds a header. A name or a value that HTTP does not allow makes the response `boundary.unexpected`.
    pub fn header(
        mut self,
        name: impl TryInto<HeaderName, Error: Into<http::Error>>,
        value: impl TryInto<HeaderValue, Error: Into<http::Error>>,
    ) -> Self {
        self.headers = self.headers.and_then(|mut headers| {
            headers.append(
                name.try_into().map_err(Into::into)?,
                value.try_into().map_err(Into::into)?,
            );
            Ok(headers)
        });
        self
    }
}

impl<T: Serialize, const STATUS: u16> Success for Reply<T, STATUS> {
    fn respond(self, wire: &CatalogWire, path: &str) -> Result<Response, Unexpected> {
        let response = wire.success(STATUS, &self.data, path).or_unexpected()?;
        Ok((self.headers.or_unexpected()?, response).into_response())
    }
}

/// A success that is sent as it is, such as a download, a stream or a redirect.
///
/// Whoever asks for one goes by the status, so the handler's failures are never 2xx.
#[derive(Debug)]
#[must_use]
pub struct Raw(Response);

impl Raw {
    /// Anything that axum can send.
    pub fn new(response: impl IntoResponse) -> Self {
        Self(response.into_response())
    }
}

impl Success for Raw {
    const READER: Reader = Reader::Anyone;

    fn respond(self, _: &CatalogWire, _: &str) -> Result<Response, Unexpected> {
        Ok(self.0)
    }
}
