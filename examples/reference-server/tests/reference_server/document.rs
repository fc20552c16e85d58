//! The OpenAPI document.

use reqwest::Method;
use serde_json::Value;

use crate::support::{Proxy, World, command};

fn committed() -> Value {
    serde_json::from_str(include_str!("../../openapi.json")).unwrap()
}

fn operations(document: &Value) -> impl Iterator<Item = (&String, &String, &Value)> {
    document["paths"].as_object().unwrap().iter().flat_map(|(path, methods)| {
        methods
            .as_object()
            .unwrap()
            .iter()
            .map(move |(method, operation)| (path, method, operation))
    })
}

#[tokio::test]
async fn the_committed_document_is_current() {
    let printed = command(&["openapi"]).output().await.unwrap().stdout;
    assert!(
        serde_json::from_slice::<Value>(&printed).unwrap() == committed(),
        "run: cargo run -p reference-server -- openapi > examples/reference-server/openapi.json"
    );
    let served = World::start().await.anyone.get("/openapi.json").await.body;
    assert!(served.parse::<Value>().unwrap() == committed());
}

#[tokio::test]
async fn a_process_documents_exactly_the_routes_that_it_serves() {
    let nowhere = &format!("http://{}", Proxy::start().await.address);
    for service in ["charge", "sign", "hub"] {
        let options = ["--services", service, "--sign-url", nowhere, "--webhook-url", nowhere];
        let world = World::with(&options).await;
        let served: Value = world.anyone.get("/openapi.json").await.body.parse().unwrap();
        assert!(operations(&served).count() < operations(&committed()).count());
        for (path, ..) in operations(&committed()) {
            // No route takes this method, so the answer is 405 or 404 and nothing runs.
            let reply = world.anyone.send(Method::PATCH, path, String::new()).await.unwrap();
            assert_eq!(
                reply.status == 405,
                served["paths"].get(path).is_some(),
                "{service} {path}"
            );
        }
    }
}

#[test]
fn every_operation_has_a_group_and_a_summary_and_every_token_a_source() {
    let document = committed();
    for (path, method, operation) in operations(&document) {
        let is_described = operation["summary"].is_string() && operation["tags"][0].is_string();
        assert!(is_described, "{method} {path}");
    }
    for (name, scheme) in document["components"]["securitySchemes"].as_object().unwrap() {
        assert!(scheme["description"].is_string(), "{name}");
    }
}
