//! Sending a contract, from Hub to Sign.

use futures_util::future::join_all;
use reference_server::{contract::errors, http::MAX_BODY_BYTES};
use serde_json::json;

use super::{DAY, notice};
use crate::support::{Inspect, Proxy, World, text};

#[tokio::test]
async fn the_same_request_key_gives_the_same_contract_and_other_content_is_a_conflict() {
    let world = World::start().await;
    let request = world.request(json!({ "requestKey": "key" }));
    let answers = join_all((0..6).map(|_| world.sender.post("/contracts", &request))).await;
    assert!(answers.iter().all(|answer| answer.data() == answers[0].data()));
    for table in ["sign_contracts", "sign_requests", "sign_tickets"] {
        assert_eq!(world.db.count(table).await, 1, "{table}");
    }
    assert_eq!(world.db.texts("SELECT event_type FROM sign_outbox").await, ["signer_waiting"]);

    for (field, value) in
        [("body", "Other"), ("signerId", "other"), ("notificationPolicy", "native")]
    {
        let changed = world.request(json!({ "requestKey": "key", field: value }));
        world
            .sender
            .post("/contracts", changed)
            .await
            .fails_with::<errors::ContractRequestConflict>();
    }
    let other_case = world.sender.post("/contracts", world.request(json!({ "requestKey": "KEY" })));
    assert_ne!(other_case.await.data(), answers[0].data());
}

#[tokio::test]
async fn hub_sends_one_contract_for_a_notice_with_notifications_off() {
    let world = World::start().await;
    let mut notice = notice("직원-1", world.clock.now() + DAY);
    let answers = join_all((0..6).map(|_| world.admin.post("/promotions", &notice))).await;
    assert!(answers.iter().all(|answer| answer.data() == answers[0].data()));
    assert_eq!(world.db.texts("SELECT notification_policy FROM sign_requests").await, ["none"]);
    assert_eq!(world.db.count("hub_notices").await, 1);

    notice["title"] = "Another".into();
    world.admin.post("/promotions", notice).await.fails_with::<errors::PromotionAlreadySent>();
}

#[tokio::test]
async fn a_notice_that_nobody_could_sign_is_refused_at_once_and_leaves_its_period_free() {
    let world = World::start().await;
    let overdue = world.admin.post("/promotions", notice("employee", world.clock.now())).await;
    overdue.fails_with::<errors::PromotionDeadlinePassed>();

    // Hub can read this many bytes, but its request to Sign would have more.
    let mut long = notice("employee", world.clock.now() + DAY);
    long["body"] = "".into();
    let room = MAX_BODY_BYTES - long.to_string().len();
    long["body"] = "a".repeat(room).into();
    world.admin.post("/promotions", &long).await.fails_with::<errors::PromotionTooLong>();
    assert_eq!(world.db.count("hub_promotions").await, 0);

    long["body"] = "a".repeat(room - 200).into();
    world.admin.post("/promotions", long).await.data();
}

#[tokio::test]
async fn a_period_is_free_again_once_its_promotion_has_lapsed_and_not_once_it_is_signed() {
    let world = World::start().await;
    let send = async || {
        let notice = notice("employee", world.clock.now() + DAY);
        let answers = join_all((0..4).map(|_| world.admin.post("/promotions", &notice))).await;
        assert!(answers.iter().all(|answer| answer.data() == answers[0].data()));
        answers[0].data()
    };
    let cancelled = send().await;
    let cancel = format!("/contracts/{}/cancel", text(&cancelled["contractId"]));
    world.sender.post(&cancel, "").await.data();
    world.server.reconcile().await.unwrap();
    send().await;
    // No reconciliation has seen this one lapse.
    world.clock.advance(2 * DAY);
    let last = send().await;
    assert_eq!(world.statuses("hub_promotions").await, ["awaiting_signature", "lapsed", "lapsed"]);

    world.session(&text(&last["contractId"]), "employee").await.complete().await.data();
    world.clock.advance(2 * DAY);
    let another =
        world.admin.post("/promotions", notice("employee", world.clock.now() + DAY)).await;
    another.fails_with::<errors::PromotionAlreadySent>();
    assert_eq!(world.statuses("hub_promotions").await, ["applied", "lapsed", "lapsed"]);
}

#[tokio::test]
async fn a_notice_that_did_not_reach_sign_before_its_deadline_frees_its_period() {
    let proxy = Proxy::start().await;
    let world = World::with(&["--sign-url", &format!("http://{}", proxy.address)]).await;
    let send = async || world.admin.post("/promotions", notice("e", world.clock.now() + DAY)).await;
    send().await.fails_with::<errors::PromotionSignUnavailable>();
    world.clock.advance(DAY);
    proxy.lead_to(world.server.address());
    send().await.data();
}

#[tokio::test]
async fn a_send_that_found_sign_down_is_repeated_under_the_same_key() {
    let proxy = Proxy::start().await;
    let world = World::with(&["--sign-url", &format!("http://{}", proxy.address)]).await;
    let notice = notice("employee", world.clock.now() + DAY);
    world.admin.post("/promotions", &notice).await.fails_with::<errors::PromotionSignUnavailable>();
    let keys = world.db.texts("SELECT request_key FROM hub_attempts").await;

    proxy.lead_to(world.server.address());
    world.admin.post("/promotions", &notice).await.data();
    assert_eq!(world.db.texts("SELECT request_key FROM sign_requests").await, keys);
}

#[tokio::test]
async fn a_send_is_not_held_to_the_time_limit_of_a_job() {
    let world = World::with(&["--job-timeout-ms", "1"]).await;
    let (promotion, _) = world.promotion().await;
    assert_eq!(world.progress(&promotion).await, json!(["awaiting_signature", []]));
}

#[tokio::test]
async fn signs_first_event_finishes_a_send_that_hub_failed_to_record() {
    let world = World::start().await;
    let send = world.admin.post("/promotions", notice("employee", world.clock.now() + DAY));
    world.db.without_table("hub_notices", send).await.fails_with::<errors::ServerUnexpected>();
    assert_eq!(world.statuses("hub_promotions").await, ["sending"]);
    world.relay().await;
    assert_eq!(world.statuses("hub_promotions").await, ["awaiting_signature"]);
    assert_eq!(world.db.count("hub_notices").await, 1);
}

#[tokio::test]
async fn only_the_holder_of_signs_key_can_use_the_senders_routes() {
    let world = World::start().await;
    let signing = world.contract(json!({})).await;
    for caller in [&world.anyone, &world.admin, &signing.signer] {
        for path in ["/sessions", "/reminders", "/cancel"].map(|rest| signing.path(rest)) {
            caller.post(&path, "{}").await.fails_with::<errors::AuthTokenInvalid>();
        }
        caller.post("/contracts", "{}").await.fails_with::<errors::AuthTokenInvalid>();
        caller.get(&signing.path("/result")).await.fails_with::<errors::AuthTokenInvalid>();
    }
}
