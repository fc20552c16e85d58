//! What a completion answers, the first time and after.

use provider_sandbox::Gateway;
use reference_server::contract::errors;
use serde_json::json;

use super::assert_credits;
use crate::support::{Inspect, World, text};

#[tokio::test]
async fn every_route_gives_the_same_four_fields_and_is_iap_follows_the_gateway() {
    let world = World::start().await;
    for (route, is_iap) in [
        ("/charge/verify", false),
        ("/charge/verify/hecto", false),
        ("/charge/payverse/verify", false),
        ("/charge/apple/verify", true),
        ("/charge/google", true),
    ] {
        let token = text(&world.anyone.post("/sandbox/members", "").await.data()["token"]);
        let member = world.anyone.with_token(&token).with_header("user-agent", "iPhone");
        let purchase = member.post("/sandbox/purchases", json!({ "route": route })).await.data();
        let data = format!(
            r#"{{"price":9.99,"currencyCode":"USD","isFirstCharged":true,"isIap":{is_iap}}}"#
        );
        let answer = member.post(route, &purchase["body"]).await;
        assert_eq!(answer.body, format!(r#"{{"ok":true,"data":{data}}}"#));
        assert_eq!(member.get("/members/me").await.data(), json!({ "cans": purchase["cans"] }));
    }
    assert_credits(&world.db, 5).await;
}

#[tokio::test]
async fn an_apple_price_is_as_recorded_to_the_last_digit_and_decides_no_credit() {
    let world = World::start().await;
    let member = world.shopper().await;
    for (fields, recorded) in [
        ("", r#""price":0,"currencyCode":"KRW""#),
        (r#","price":9.99,"locale":"USD""#, r#""price":9.99,"currencyCode":"USD""#),
        (r#","price":1.5e3,"currencyCode":"JPY""#, r#""price":1500,"currencyCode":"JPY""#),
        (r#","price":90071992547409.930"#, r#""price":90071992547409.930,"currencyCode":"KRW""#),
    ] {
        let order = format!(r#"{{"productId":"cans_100"{fields}}}"#);
        let answer = member.complete(&member.order(Gateway::Apple, order, |_| {}).await).await;
        assert!(answer.body.contains(recorded), "{}", answer.body);
    }
    assert_eq!(member.cans().await, 400);
}

#[tokio::test]
async fn only_listed_products_are_sold_and_at_their_listed_price() {
    let world = World::start().await;
    let member = world.shopper().await.client;
    for product in world.anyone.get("/products").await.data().as_array().unwrap() {
        let order = json!({ "productId": product["id"], "price": 0.01, "cans": 9999 });
        let charge = member.post("/charge", order).await.data();
        assert_eq!((&charge["price"], &charge["cans"]), (&product["price"], &product["cans"]));
    }
    for route in ["/charge", "/charge/payverse", "/charge/apple", "/charge/google"] {
        let order = json!({ "productId": "cans_1000000", "purchaseToken": "t" });
        member.post(route, order).await.fails_with::<errors::PaymentProductUnknown>();
    }
}

#[tokio::test]
async fn a_retry_gives_the_stored_answer_without_a_provider_call_or_a_credit() {
    let world = World::start().await;
    let member = world.shopper().await;
    let mut answers = Vec::new();
    for gateway in Gateway::ALL {
        let bought = member.buy(gateway).await;
        answers.push((member.complete(&bought).await.data(), bought));
    }
    let calls = world.provider_calls();
    for (answer, bought) in &answers {
        assert_eq!(member.complete(bought).await.data(), *answer);
    }
    assert_eq!(answers[0].0["isFirstCharged"], true);
    assert_eq!((world.provider_calls(), member.cans().await), (calls, 500));
    assert_credits(&world.db, 5).await;
}

#[tokio::test]
async fn another_members_charge_and_a_missing_one_are_refused_alike_before_any_call_or_write() {
    let world = World::start().await;
    let (owner, stranger) = (world.shopper().await, world.shopper().await);
    let mut refused = Vec::new();
    for gateway in Gateway::ALL {
        let complete = owner.buy(gateway).await;
        owner.complete(&complete).await.data();
        refused.push(complete);
        // A Google purchase is no charge until it is complete.
        if gateway != Gateway::Google {
            let pending = owner.buy(gateway).await;
            let mut missing = pending.clone();
            missing.body["chargeId"] = "no-such-charge".into();
            refused.extend([pending, missing]);
        }
    }
    let (calls, charges) = (world.provider_calls(), world.db.count("charges").await);
    for bought in &refused {
        let error = stranger.complete(bought).await.fails_with::<errors::PaymentInfoInvalid>();
        assert_eq!(error.descriptor().message_key, "can.charge.invalid_payment_info");
    }
    assert_eq!((world.provider_calls(), world.db.count("charges").await), (calls, charges));
    assert_eq!((stranger.cans().await, owner.cans().await), (0, 500));
    assert_credits(&world.db, 5).await;
}

#[tokio::test]
async fn each_charge_gets_one_tracking_event_by_its_stored_fact() {
    let world = World::start().await;
    let member = world.shopper().await;
    // Created in one order and completed in the other.
    let (older, newer) = (member.buy(Gateway::Apple).await, member.buy(Gateway::Hecto).await);
    for bought in [&newer, &older, &newer, &older] {
        member.complete(bought).await.data();
    }
    let events = world.db.texts("SELECT event_type FROM tracking_events ORDER BY charge_id").await;
    assert_eq!(events, ["REPEAT_PAYMENT", "FIRST_PAYMENT"]);
}
