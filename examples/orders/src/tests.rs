use axum::{
    Router,
    body::{Body, to_bytes},
    http::Request,
};
use serde_json::{Value, json};
use tower::ServiceExt;

async fn send(app: &Router, route: &str, authorization: &str, body: Value) -> Value {
    let (method, path) = route.split_once(' ').unwrap();
    let request = Request::builder().method(method).uri(path);
    let request =
        request.header("authorization", authorization).header("content-type", "application/json");
    let response = app.clone().oneshot(request.body(Body::from(body.to_string())).unwrap()).await;
    let body = to_bytes(response.unwrap().into_body(), usize::MAX).await.unwrap();
    serde_json::from_slice(&body).unwrap()
}

#[tokio::test]
async fn an_order_is_placed_and_read_and_each_failure_has_its_code() {
    let app = super::app();
    let placed = send(&app, "POST /orders", "Bearer a", json!({ "quantity": 2 })).await;
    assert_eq!(placed["data"], json!({ "id": 0, "customer": "a", "quantity": 2 }));
    assert_eq!(send(&app, "GET /orders/0", "Bearer a", Value::Null).await, placed);

    for (route, authorization, quantity, code, context) in [
        ("POST /orders", "Bearer a", 4, "ORDER_OUT_OF_STOCK", json!({ "available": 3 })),
        ("POST /orders", "Bearer a", 0, "SERVER_REQUEST_INVALID", json!({})),
        ("POST /orders", "", 1, "AUTH_TOKEN_INVALID", json!({})),
        ("GET /orders/0", "Bearer b", 0, "ORDER_NOT_FOUND", json!({})),
        ("GET /orders/1", "Bearer a", 0, "ORDER_NOT_FOUND", json!({})),
    ] {
        let error =
            &send(&app, route, authorization, json!({ "quantity": quantity })).await["error"];
        assert_eq!((&error["error_code"], &error["error_context"]), (&code.into(), &context));
    }
    let document = send(&app, "GET /openapi.json", "", Value::Null).await;
    assert_eq!(document["paths"]["/orders"]["post"]["operationId"], "placeOrder");
}
