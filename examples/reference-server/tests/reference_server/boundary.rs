//! What every route shares: tokens, bad requests and the routes outside the envelope.

use std::time::Duration;

use futures_util::future::join_all;
use reference_server::contract::errors;
use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::support::{Inspect, World, text};

#[tokio::test]
async fn malformed_requests_give_the_invalid_request_error() {
    let world = World::start().await;
    let member = world.shopper().await.client;
    for (path, body) in [
        ("/charge/verify", ""),
        ("/charge/verify", "{"),
        ("/charge/verify", r#"{"chargeId": 1, "receiptId": "r"}"#),
        ("/charge/verify/hecto", r#"{"chargeId": "a\u0000", "receiptId": "r"}"#),
        ("/charge/payverse/verify", r#"{"chargeId": "a"}"#),
        ("/charge/apple/verify", "null"),
        ("/charge/google", r#"{"productId": "cans_100", "purchaseToken": "\u0000"}"#),
        ("/charge/apple", r#"{"productId": "cans_100", "price": -1}"#),
        ("/charge/apple", r#"{"productId": "cans_100", "price": "9.99"}"#),
        ("/charge/apple", r#"{"productId": "cans_100", "price": 1e400}"#),
        ("/charge/apple", r#"{"productId": "cans_100", "currencyCode": "dollars"}"#),
        ("/members/me/contracts/%00/complete", "{}"),
        ("/sandbox/purchases", r#"{"route": "/elsewhere"}"#),
    ] {
        println!("{path} {body}");
        member.post(path, body).await.fails_with::<errors::RequestParamInvalid>();
    }
    for path in ["/admin/queues/members/review", "/admin/queues/outbox/review?after=x"] {
        world.admin.get(path).await.fails_with::<errors::RequestParamInvalid>();
    }
}

#[tokio::test]
async fn an_unknown_route_or_an_oversized_body_gives_a_plain_4xx() {
    let world = World::start().await;
    let oversized = json!({ "productId": "a".repeat(128 * 1024) });
    for (answer, status) in [
        (world.anyone.get("/no/such/route").await, 404),
        (world.anyone.get("/charge/verify").await, 405),
        (world.anyone.post("/charge", &oversized).await, 413),
        (world.anyone.post("/sandbox/members", " ".repeat(20_000_000)).await, 413),
        (world.shopper().await.client.post("/charge", &oversized).await, 413),
        (world.anyone.post("/charge/payverse/webhook", &oversized).await, 413),
    ] {
        assert_eq!(answer.status, status);
        assert!(!answer.body.contains("error_code"));
    }
}

#[tokio::test]
async fn a_connection_that_never_finishes_its_header_is_closed() {
    let world = World::with(&["--header-timeout-ms", "1000"]).await;
    let stall = async |sent: &str| {
        let mut connection = TcpStream::connect(world.server.address()).await.unwrap();
        connection.write_all(sent.as_bytes()).await.unwrap();
        connection.read_to_end(&mut Vec::new()).await.unwrap();
    };
    let stalled = ["", "GET /healthz HTTP/1.1\r\nhost: loc"].repeat(130).into_iter().map(stall);
    tokio::time::timeout(Duration::from_mins(2), join_all(stalled)).await.expect("all are closed");
    assert_eq!(world.anyone.get("/healthz").await.body, "ok\n");
}

#[tokio::test]
async fn a_token_is_stored_hashed_serves_one_role_and_expires() {
    let world = World::start().await;
    let token = text(&world.anyone.post("/sandbox/members", "").await.data()["token"]);
    let member = world.anyone.with_token(&token);
    let stored = world.db.texts("SELECT token_hash FROM member_tokens").await.remove(0);
    assert_ne!(stored, token);

    for caller in [&world.anyone, &world.admin, &world.anyone.with_token(&stored)] {
        let answer = caller.get("/members/me").await;
        let error = answer.fails_with::<errors::AuthTokenInvalid>();
        assert_eq!(answer.headers["x-request-id"], error.request_id().as_str());
    }
    for path in ["/admin/charges", "/promotions/any"] {
        member.get(path).await.fails_with::<errors::AuthTokenInvalid>();
    }
    member.get("/members/me").await.data();
    world.clock.advance(Duration::from_hours(30 * 24));
    member.get("/members/me").await.fails_with::<errors::AuthTokenExpired>();

    let another = world.shopper().await.client;
    another.post("/sandbox/members/me/expire", "").await.data();
    another.get("/members/me").await.fails_with::<errors::AuthTokenExpired>();
}

#[tokio::test]
async fn a_fourth_identity_review_is_refused_with_the_limit() {
    let world = World::start().await;
    let member = world.shopper().await.client;
    for _ in 0..3 {
        member.post("/members/me/auth-reviews", "").await.data();
    }
    let answer = member.post("/members/me/auth-reviews", "").await;
    answer.fails_with::<errors::MemberAuthReviewLimitExceeded>();
    assert!(answer.body.contains(r#""error_context":{"limit":3}"#));
}

#[tokio::test]
async fn health_swagger_ui_and_static_files_are_served() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("index.html"), "<p>Hello").unwrap();
    let world = World::with(&["--static-dir", folder.path().to_str().unwrap()]).await;
    let page = world.anyone.get("/").await;
    assert_eq!(page.body, "<p>Hello");
    assert_eq!(page.headers["cache-control"], "no-cache");
    assert_eq!(world.anyone.get("/missing.js").await.status, 404);
    assert_eq!(world.anyone.get("/healthz").await.body, "ok\n");
    assert!(world.anyone.get("/docs/").await.body.contains("swagger-ui"));
}
