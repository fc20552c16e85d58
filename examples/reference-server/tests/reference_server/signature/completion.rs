//! Completing a contract in Sign.

use std::time::Duration;

use futures_util::future::join_all;
use reference_server::contract::errors;
use serde_json::json;

use super::{COMPLETED_EVENTS, DAY, SIGNATURE};
use crate::support::{Inspect, World};

/// The contracts whose row, request and event all show one completion, at one time.
const COMPLETED_TOGETHER: &str = "sign_contracts c
    JOIN sign_requests r ON r.contract_id = c.id AND r.completed_at = c.completed_at
    JOIN sign_outbox o ON o.contract_id = c.id AND o.occurred_at = c.completed_at
    WHERE c.status = 'complete' AND r.status = 'completed' AND o.event_type = 'contract.completed'";

async fn assert_nothing_completed(world: &World) {
    for rows in [
        "sign_contracts WHERE status = 'complete' OR completed_at IS NOT NULL",
        "sign_requests WHERE status = 'completed' OR completed_at IS NOT NULL",
        COMPLETED_EVENTS,
    ] {
        assert_eq!(world.db.count(rows).await, 0, "{rows}");
    }
}

#[tokio::test]
async fn all_three_routes_write_the_contract_the_request_one_timestamp_and_one_event() {
    let world = World::start().await;
    let member = world.shopper().await;
    let by_link = world.contract(json!({})).await;
    let by_member = world.contract(json!({ "signerId": member.id })).await;
    let by_person = world.contract(json!({ "identityKey": "ci-1" })).await;
    world.clock.advance(Duration::from_secs(5));

    let body = json!({ "signature": "김하늘", "identityKey": "ci-1" });
    for (client, path) in [
        (&by_link.signer, by_link.path("/complete")),
        (&member.client, format!("/members/me{}", by_member.path("/complete"))),
        (&by_person.signer, by_person.path("/person-auth/complete")),
    ] {
        for already_completed in [false, true] {
            let answer = client.post(&path, &body).await.data();
            assert_eq!(answer["alreadyCompleted"], already_completed);
            assert_eq!(answer["completedAt"], json!(world.clock.now()));
        }
    }
    assert_eq!(world.db.count(COMPLETED_TOGETHER).await, 3);
    assert_eq!(world.db.count(COMPLETED_EVENTS).await, 3);
}

#[tokio::test]
async fn a_signature_is_required_and_a_saved_one_is_reloaded() {
    let world = World::start().await;
    let signing = world.contract(json!({})).await;
    for body in ["{}", r#"{"signature": " \n"}"#, r#"{"signature": "\u3164\u200b\u2800\ufeff"}"#] {
        let answer = signing.signer.post(&signing.path("/complete"), body).await;
        answer.fails_with::<errors::ContractSignatureRequired>();
    }
    assert_nothing_completed(&world).await;

    let drawing = "data:image/png;base64,".to_owned() + &"A".repeat(100_000);
    signing.signer.put(&signing.path("/signature"), json!({ "signature": drawing })).await.data();
    signing.signer.post(&signing.path("/complete"), "{}").await.data();
    assert_eq!(world.db.texts("SELECT signature FROM sign_contracts").await, [drawing]);
}

#[tokio::test]
async fn a_contract_that_names_an_identity_completes_only_with_it() {
    let world = World::start().await;
    let signing = world.contract(json!({ "identityKey": "ci-1" })).await;
    signing.complete().await.fails_with::<errors::ContractIdentityRequired>();
    let other = json!({ "signature": "김하늘", "identityKey": "ci-2" });
    let answer = signing.signer.post(&signing.path("/person-auth/complete"), other).await;
    answer.fails_with::<errors::ContractIdentityRequired>();
    assert_nothing_completed(&world).await;
}

#[tokio::test]
async fn a_cancelled_or_overdue_contract_is_not_completed() {
    let world = World::start().await;
    let cancelled = world.contract(json!({})).await;
    world.sender.post(&cancelled.path("/cancel"), "").await.data();
    cancelled.complete().await.fails_with::<errors::ContractCancelled>();

    let overdue = world.contract(json!({ "deadline": world.clock.now() })).await;
    world.clock.advance(Duration::from_millis(1));
    overdue.complete().await.fails_with::<errors::ContractDeadlinePassed>();
    assert_nothing_completed(&world).await;
}

#[tokio::test]
async fn if_the_outbox_insert_fails_nothing_is_written() {
    let world = World::start().await;
    let signing = world.contract(json!({})).await;
    let answer = world.db.without_table("sign_outbox", signing.complete()).await;
    answer.fails_with::<errors::ServerUnexpected>();
    assert_nothing_completed(&world).await;
    assert_eq!(signing.complete().await.data()["alreadyCompleted"], false);
}

#[tokio::test]
async fn concurrent_submissions_make_one_transition_and_one_event() {
    let world = World::start().await;
    let signing = world.contract(json!({})).await;
    let answers = join_all((0..12).map(|_| signing.complete())).await;
    let transitions = answers.iter().filter(|answer| answer.data()["alreadyCompleted"] == false);
    assert_eq!(transitions.count(), 1);
    assert_eq!(world.db.count(COMPLETED_TOGETHER).await, 1);
    assert_eq!(world.db.count(COMPLETED_EVENTS).await, 1);
}

#[tokio::test]
async fn a_retry_succeeds_and_changes_nothing_even_in_a_new_session_past_the_deadline() {
    let world = World::start().await;
    let signing = world.contract(json!({})).await;
    let mut expected = signing.complete().await.data();
    expected["alreadyCompleted"] = true.into();

    world.clock.advance(30 * DAY);
    let later = world.session(&signing.contract_id, "employee").await;
    for body in [SIGNATURE, "{}", r#"{"signature": "another"}"#] {
        assert_eq!(later.signer.post(&later.path("/complete"), body).await.data(), expected);
    }
    assert_eq!(world.db.texts("SELECT signature FROM sign_contracts").await, ["김하늘"]);
    assert_eq!(world.db.count(COMPLETED_EVENTS).await, 1);
}

#[tokio::test]
async fn other_changes_to_a_completed_contract_are_refused() {
    let world = World::start().await;
    let signing = world.contract(json!({})).await;
    signing.complete().await.data();
    for answer in [
        signing.signer.put(&signing.path("/signature"), SIGNATURE).await,
        world.sender.post(&signing.path("/cancel"), "").await,
        world.sender.post(&signing.path("/reminders"), "").await,
    ] {
        answer.fails_with::<errors::ContractAlreadyCompleted>();
    }
}

#[tokio::test]
async fn a_session_is_for_the_contracts_signer_and_lasts_ten_minutes() {
    let world = World::start().await;
    let signing = world.contract(json!({})).await;
    let other = world.sender.post(&signing.path("/sessions"), json!({ "signerId": "other" })).await;
    other.fails_with::<errors::ContractNotFound>();

    world.clock.advance(Duration::from_mins(10) - Duration::from_millis(1));
    signing.complete().await.data();
    world.clock.advance(Duration::from_millis(1));
    signing.complete().await.fails_with::<errors::AuthSignerSessionExpired>();
}

#[tokio::test]
async fn nobody_else_can_tell_a_completed_contract_from_a_waiting_or_missing_one() {
    let world = World::start().await;
    let (waiting, completed) = (world.contract(json!({})).await, world.contract(json!({})).await);
    completed.complete().await.data();
    // The same signer, but a session for a third contract.
    let elsewhere = world.contract(json!({})).await.signer;
    let member = world.shopper().await.client;

    let body = json!({ "signature": "김하늘", "identityKey": "ci" });
    for contract in [waiting.path(""), completed.path(""), "/contracts/missing".into()] {
        for path in [format!("{contract}/complete"), format!("{contract}/person-auth/complete")] {
            world.anyone.post(&path, &body).await.fails_with::<errors::AuthTokenInvalid>();
            member.post(&path, &body).await.fails_with::<errors::AuthTokenInvalid>();
            elsewhere.post(&path, &body).await.fails_with::<errors::ContractNotFound>();
        }
        for answer in [
            member.post(&format!("/members/me{contract}/complete"), &body).await,
            elsewhere.put(&format!("{contract}/signature"), &body).await,
            elsewhere.get(&contract).await,
        ] {
            answer.fails_with::<errors::ContractNotFound>();
        }
    }
}
