//! Sends requests to a router, with no socket.

use axum::{
    Router,
    body::{Body, to_bytes},
    http::{HeaderMap, Request, StatusCode},
};
use serde_json::Value;
use tower::ServiceExt;

#[derive(Debug)]
pub struct Answer {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub text: String,
}

impl Answer {
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200);
        assert_eq!(self.headers["content-type"], "application/json");
        serde_json::from_str(&self.text).unwrap()
    }

    pub fn request_id(&self) -> &str {
        self.headers["x-request-id"].to_str().unwrap()
    }

    /// Checks on the way what holds for every failure.
    pub fn code(&self) -> Value {
        assert_eq!(self.headers["cache-control"], "no-store");
        assert_eq!(self.json()["error"]["request_id"], self.request_id());
        self.json()["error"]["error_code"].take()
    }
}

pub async fn send(app: &Router, route: &str, body: &str) -> Answer {
    let (method, path) = route.split_once(' ').unwrap();
    let mut request = Request::builder().method(method).uri(path);
    if !body.is_empty() {
        request = request.header("content-type", "application/json");
    }
    let request = request.header("x-request-id", "req_123e4567-e89b-42d3-a456-426614174000");
    let response = app.clone().oneshot(request.body(Body::from(body.to_owned())).unwrap()).await;
    let (parts, body) = response.unwrap().into_parts();
    let text = String::from_utf8(to_bytes(body, usize::MAX).await.unwrap().into()).unwrap();
    Answer { status: parts.status, headers: parts.headers, text }
}
