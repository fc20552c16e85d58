//! The envelope as an HTTP response.

use axum::{
    body::Body,
    http::{
        HeaderValue,
        header::{CACHE_CONTROL, CONTENT_TYPE},
    },
    response::{IntoResponse, Response},
};
use serde::Serialize;

use super::layer;
use crate::{Envelope, Failure, Raised, ResultExt, Unexpected, fault::Fault};

/// Room for most failures, so that the buffer seldom grows.
const BODY_CAPACITY: usize = 320;

pub fn success(data: impl Serialize) -> Result<Response, Unexpected> {
    json(&Envelope::Success(data)).or_unexpected()
}

pub fn failure(fault: Fault) -> Response {
    let error = fault.publish();
    let (code, request_id) = (error.code(), error.request_id());
    let mut response =
        json::<()>(&Envelope::Failure(error)).expect("strings and finite numbers are JSON");
    // A cache would take the 200 for a success, and hand one request's failure to another.
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    if !layer::count_failure(code) {
        layer::set_request_id(response.headers_mut(), request_id);
    }
    response
}

fn json<T: Serialize>(envelope: &Envelope<T>) -> serde_json::Result<Response> {
    let mut body = Vec::with_capacity(BODY_CAPACITY);
    serde_json::to_writer(&mut body, envelope)?;
    let mut response = Response::new(Body::from(body));
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    Ok(response)
}

/// The failure envelope, with status 200.
impl<O> IntoResponse for Failure<O> {
    fn into_response(self) -> Response {
        failure(*self.fault)
    }
}

/// The failure envelope, with status 200.
impl<S> IntoResponse for Raised<S> {
    fn into_response(self) -> Response {
        failure(*self.fault)
    }
}
