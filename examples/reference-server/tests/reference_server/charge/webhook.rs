//! Payverse's webhook.

use provider_sandbox::{Fault, Gateway, State};
use serde_json::Value;

use super::{WEBHOOK, assert_credits};
use crate::support::{Inspect, World};

#[tokio::test]
async fn after_the_webhook_the_owner_gets_the_stored_answer() {
    let world = World::start().await;
    let member = world.shopper().await;
    let bought = member.buy(Gateway::Payverse).await;
    for _ in 0..2 {
        let answer = world.notify(&bought).await;
        assert_eq!((answer.status, &*answer.body), (200, r#"{"receiveResult":"SUCCESS"}"#));
        assert_eq!(member.cans().await, 100);
    }
    assert_eq!(member.complete(&bought).await.data()["isFirstCharged"], true);
    assert_credits(&world.db, 1).await;
}

#[tokio::test]
async fn the_webhook_needs_its_signature_and_an_inquiry_that_confirms_it() {
    let world = World::start().await;
    let member = world.shopper().await;
    let bought = member.buy(Gateway::Payverse).await;
    let notice = world.providers.payverse_webhook(&bought.proof);

    let mut forged: Value = serde_json::from_str(&notice).unwrap();
    forged["sign"] = "0".repeat(128).into();
    assert_eq!(world.anyone.post(WEBHOOK, forged).await.status, 401);
    assert_eq!(world.anyone.post(WEBHOOK, "{").await.status, 400);
    assert_eq!(world.provider_calls(), 0);

    for (state, status) in [(State::Declined, 400), (State::Pending, 503)] {
        world.providers.set_state(&bought.proof, state);
        assert_eq!(world.anyone.post(WEBHOOK, &notice).await.status, status);
    }
    assert_credits(&world.db, 0).await;
}

#[tokio::test]
async fn the_webhook_is_acknowledged_only_after_the_commit() {
    let world = World::start().await;
    let member = world.shopper().await;
    let bought = member.buy(Gateway::Payverse).await;

    world.providers.fail(Gateway::Payverse, Fault::ServerError);
    assert_eq!(world.notify(&bought).await.status, 503);
    world.providers.recover(Gateway::Payverse);
    let answer = world.db.without_table("tracking_events", world.notify(&bought)).await;
    assert_eq!((answer.status, &*answer.body), (503, r#"{"receiveResult":"FAILED"}"#));
    assert_credits(&world.db, 0).await;

    assert_eq!(world.notify(&bought).await.status, 200);
    assert_credits(&world.db, 1).await;
}

#[tokio::test]
async fn a_sale_is_credited_by_a_job_even_if_payverse_stops_sending_it() {
    let world = World::start().await;
    let member = world.shopper().await;
    world.providers.fail(Gateway::Payverse, Fault::ServerError);
    assert_eq!(world.notify(&member.buy(Gateway::Payverse).await).await.status, 503);
    world.providers.recover(Gateway::Payverse);
    world.drain("payments").await;
    assert_eq!(member.cans().await, 100);
}

#[tokio::test]
async fn a_forwarded_address_counts_only_from_a_configured_proxy() {
    // The sandbox allows 127.0.0.1 and ::1. These requests all come from the first.
    let behind_proxies = &["--trusted-proxies", "127.0.0.1,192.0.2.9"][..];
    for (options, cases) in [
        (&[][..], &[("192.0.2.1", 200)][..]),
        (
            behind_proxies,
            &[
                ("192.0.2.1", 403),
                ("::1, 192.0.2.1", 403),
                ("nonsense", 403),
                ("192.0.2.1, ::1", 200),
                ("::1, 192.0.2.9", 200),
            ],
        ),
    ] {
        let world = World::with(options).await;
        let bought = world.shopper().await.buy(Gateway::Payverse).await;
        let notice = world.providers.payverse_webhook(&bought.proof);
        for (forwarded, status) in cases {
            let sender = world.anyone.with_header("x-forwarded-for", forwarded);
            assert_eq!(sender.post(WEBHOOK, &notice).await.status, *status, "{forwarded}");
            assert_credits(&world.db, i64::from(*status == 200)).await;
        }
    }
}
