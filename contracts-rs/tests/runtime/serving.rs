use std::collections::HashMap;

use axum::{
    Extension, Json, Router,
    body::Body,
    extract::{FromRequestParts, Path, Query, State},
    http::{Request, StatusCode, request::Parts},
    middleware::{Next, from_fn},
    routing::{get, post},
};
use faultbook::{ApiLayer, RequestId, enveloped, prelude::*, route};
use serde::Deserialize;
use serde_json::{json, value::RawValue};

use crate::{
    contract::{errors::*, operations::*, sets},
    http::send,
    log,
};

const REVIEWS: &str = "POST /members/me/auth-reviews";
const SECRET: &str = "sk_live_hunter2";

pub struct Member;

impl<S: Sync> FromRequestParts<S> for Member {
    type Rejection = Raised<sets::Authenticated>;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Self::Rejection> {
        match parts.uri.query() {
            Some("expired") => Err(AuthTokenExpired.into()),
            Some("panic") => panic!("in the extractor"),
            _ => Ok(Self),
        }
    }
}

async fn request_review(
    _: Member,
    State(limit): State<u32>,
    Json(reviews): Json<u32>,
) -> ApiResult<u32, RequestAuthReview> {
    tracing::info!("counting reviews");
    tokio::task::yield_now().await;
    assert_ne!(reviews, 13, "{SECRET}");
    if reviews >= limit {
        let error = MemberAuthReviewLimitExceeded { limit: limit.into() };
        return Err(error.with_private("key", SECRET).with_cause(format!("{SECRET}!")).into());
    }
    Ok(reviews + 1)
}

#[derive(Deserialize)]
struct Decision {
    #[expect(dead_code, reason = "only its parsing is tested")]
    approve: bool,
}

async fn decide(_: Path<u64>, _: Query<Decision>) -> ApiResult<(), DecideAuthReview> {
    Ok(())
}

async fn price() -> ApiResult<Box<RawValue>, Any> {
    Ok(RawValue::from_string("9.990".into()).or_unexpected()?)
}

async fn unserializable() -> ApiResult<HashMap<(u8, u8), u8>, Any> {
    Ok([((1, 2), 3)].into())
}

async fn misconfigured(_: Extension<u8>) -> ApiResult<(), Any> {
    Ok(())
}

async fn own_id(id: RequestId) -> ApiResult<[Option<RequestId>; 2], Any> {
    Ok([Some(id), RequestId::current()])
}

fn routes() -> Router {
    log::start();
    Router::new()
        .merge(route(request_review))
        .merge(route(decide))
        .route("/price", get(enveloped(price)))
        .route("/unserializable", get(enveloped(unserializable)))
        .route("/misconfigured", get(enveloped(misconfigured)))
        .route("/id", get(enveloped(own_id)))
        .route("/webhook", post(|| async { StatusCode::SERVICE_UNAVAILABLE }))
        .with_state(3)
}

fn app() -> Router {
    routes().layer(ApiLayer::new())
}

#[tokio::test]
async fn a_success_is_wrapped_in_the_envelope() {
    let app = app();
    assert_eq!(send(&app, REVIEWS, "1").await.json(), json!({"ok": true, "data": 2}));
    let decided = send(&app, "PUT /admin/auth-reviews/7?approve=true", "").await;
    assert_eq!(decided.text, r#"{"ok":true,"data":null}"#);
    assert_eq!(send(&app, "GET /price", "").await.text, r#"{"ok":true,"data":9.990}"#);
}

#[tokio::test]
async fn a_secret_is_in_the_log_under_the_request_id_and_nowhere_in_the_response() {
    let answer = send(&app(), REVIEWS, "3").await;
    assert_eq!(answer.code(), "MEMBER_AUTH_REVIEW_LIMIT_EXCEEDED");
    assert_eq!(answer.json()["error"]["error_context"], json!({"limit": 3}));
    assert!(!format!("{answer:?}").contains(SECRET));

    let [own, failure] = log::lines().try_into().unwrap();
    assert!(own.contains("counting reviews") && own.contains(answer.request_id()), "{own}");
    assert!(failure.contains(&format!("request_id={}", answer.request_id())), "{failure}");
    assert!(failure.contains("error_code=MEMBER_AUTH_REVIEW_LIMIT_EXCEEDED"), "{failure}");
    assert!(failure.contains(&format!(r#"cause="{SECRET}!" private={{key: "{SECRET}"}}"#)));
}

#[tokio::test]
async fn an_extractor_raises_its_set_before_the_body_is_read() {
    assert_eq!(send(&app(), &format!("{REVIEWS}?expired"), "{").await.code(), "AUTH_TOKEN_EXPIRED");
}

#[tokio::test]
async fn a_request_that_does_not_parse_is_invalid_and_only_the_log_says_why() {
    for (route, body, reason) in [
        (REVIEWS, "{", "JSON"),
        (REVIEWS, r#""three""#, "invalid type"),
        (REVIEWS, "", "Content-Type"),
        ("PUT /admin/auth-reviews/seven?approve=true", "", "seven"),
        ("PUT /admin/auth-reviews/%ff?approve=true", "", "UTF-8"),
        ("PUT /admin/auth-reviews/7", "", "approve"),
    ] {
        let answer = send(&app(), route, body).await;
        assert_eq!(answer.code(), "REQUEST_PARAM_INVALID", "{route} {body}");
        assert!(!answer.text.contains(reason));
        assert!(log::only_line().contains(reason), "{route} {body}");
    }
}

#[tokio::test]
async fn a_fault_of_the_server_is_unexpected_and_only_the_log_says_which() {
    for (route, body, reason) in [
        (REVIEWS, "13", SECRET),
        (&format!("{REVIEWS}?panic"), "1", "panicked: in the extractor"),
        ("GET /unserializable", "", "key must be a string"),
        ("GET /misconfigured", "", "Missing request extension"),
    ] {
        let answer = send(&app(), route, body).await;
        assert_eq!(answer.code(), "SERVER_UNEXPECTED", "{route}");
        assert!(!answer.text.contains(reason));
        let line = log::lines().pop().unwrap();
        assert!(line.contains(" ERROR ") && line.contains(reason), "{line}");
    }
}

#[tokio::test]
async fn protocol_failures_keep_their_status_and_have_no_code() {
    let oversized = " ".repeat(3 << 20);
    for (route, body, status) in [
        ("GET /nowhere", "", 404),
        ("GET /members/me/auth-reviews", "", 405),
        (REVIEWS, &oversized, 413),
        ("POST /webhook", "", 503),
    ] {
        let answer = send(&app(), route, body).await;
        assert_eq!(answer.status, status);
        assert!(!answer.text.contains("error_code"));
        assert!(RequestId::parse(answer.request_id()).is_some());
    }
}

#[tokio::test]
async fn concurrent_requests_have_ids_of_their_own_and_never_the_clients() {
    let app = app();
    let (first, second) = tokio::join!(send(&app, REVIEWS, "3"), send(&app, REVIEWS, "3"));
    assert_eq!(first.code(), second.code());
    assert_ne!(first.request_id(), second.request_id());

    let answer = send(&app, "GET /id", "").await;
    assert_eq!(answer.json()["data"], json!([answer.request_id(), answer.request_id()]));
    assert_eq!(RequestId::current(), None);
}

#[tokio::test]
async fn header_and_body_agree_with_no_layer_and_with_two() {
    for app in [routes(), app().layer(ApiLayer::new())] {
        assert_eq!(send(&app, REVIEWS, "{").await.code(), "REQUEST_PARAM_INVALID");
    }
}

#[tokio::test]
async fn a_middleware_that_spawns_loses_neither_the_id_nor_the_count() {
    let spawn =
        async |request: Request<Body>, next: Next| tokio::spawn(next.run(request)).await.unwrap();
    let layer = ApiLayer::new();
    let counts = layer.failure_counts();
    let app = routes().layer(from_fn(spawn)).layer(layer);
    assert_eq!(send(&app, REVIEWS, "{").await.code(), "REQUEST_PARAM_INVALID");
    assert_eq!(counts.get(RequestParamInvalid::CODE), 1);
}

#[tokio::test]
async fn failures_are_counted_by_code() {
    let layer = ApiLayer::new();
    let counts = layer.failure_counts();
    let app = routes().layer(layer);
    for body in ["1", "{", "3", "4"] {
        send(&app, REVIEWS, body).await;
    }
    assert_eq!(counts.get(MemberAuthReviewLimitExceeded::CODE), 2);
    assert_eq!(counts.get(AuthTokenExpired::CODE), 0);
    assert_eq!(
        counts.to_prometheus(),
        r#"# HELP api_failures_total Failures sent, by code.
# TYPE api_failures_total counter
api_failures_total{code="MEMBER_AUTH_REVIEW_LIMIT_EXCEEDED"} 2
api_failures_total{code="REQUEST_PARAM_INVALID"} 1
"#
    );
}
