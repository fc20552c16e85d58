//! Payverse's refund notices.

use provider_sandbox::{Gateway::Payverse, Purchase, State};
use reference_server::contract::errors;
use serde_json::Value;

use super::{WEBHOOK, assert_credits};
use crate::support::{Inspect, World};

#[tokio::test]
async fn a_notice_after_the_completion_takes_the_cans_back_once() {
    let world = World::start().await;
    let member = world.shopper().await;
    let bought = member.buy(Payverse).await;
    member.complete(&bought).await.data();
    world.providers.set_state(&bought.proof, State::Refunded);
    for _ in 0..2 {
        assert_eq!(world.notify(&bought).await.status, 200);
        assert_eq!(member.cans().await, 0);
    }
    member.complete(&bought).await.fails_with::<errors::PaymentAlreadyRefunded>();
    assert_eq!(world.review_of(&bought).await, [""; 0]);
    assert_eq!(world.db.count("payment_jobs WHERE status = 'delivered'").await, 1);
    assert_credits(&world.db, 1).await;
}

#[tokio::test]
async fn after_a_notice_the_sale_credits_nothing_though_the_inquiry_calls_it_paid() {
    let world = World::start().await;
    let member = world.shopper().await;
    for (state, reviews) in [(State::Refunded, 0), (State::PartlyRefunded, 1)] {
        let bought = member.buy(Payverse).await;
        let sale = world.providers.payverse_webhook(&bought.proof);
        world.providers.set_state(&bought.proof, state);
        assert_eq!(world.notify(&bought).await.status, 200);

        assert_eq!(world.anyone.post(WEBHOOK, sale).await.status, 200);
        member.complete(&bought).await.fails_with::<errors::PaymentAlreadyRefunded>();
        assert_eq!(world.review_of(&bought).await.len(), reviews);
    }
    assert_eq!((member.cans().await, world.db.count("ledger").await), (0, 0));
    assert!(member.charge(Payverse).await, "a charge that was never credited is no history");
}

#[tokio::test]
async fn the_review_of_a_sale_for_a_charge_that_a_notice_closed_names_the_refund() {
    let world = World::start().await;
    let member = world.shopper().await;
    let bought = member.buy(Payverse).await;
    world.providers.set_state(&bought.proof, State::Refunded);
    let mut notice: Value = world.providers.payverse_webhook(&bought.proof).parse().unwrap();
    notice["tid"] = "the-refunds-own".into();
    assert_eq!(world.anyone.post(WEBHOOK, &notice).await.status, 200);

    member.complete(&bought).await.fails_with::<errors::PaymentInReview>();
    assert_eq!(
        world.review_of(&bought).await,
        ["a refund notice with another payment id closed the charge before this sale"]
    );
}

#[tokio::test]
async fn a_notice_that_does_not_plainly_undo_its_charge_is_kept_for_review() {
    let world = World::start().await;
    let member = world.shopper().await;
    for (field, value, reason) in [
        ("cancelAmount", "5".into(), "the refund is not of the whole price"),
        ("cancelAmount", Value::Null, "the refund is not of the whole price"),
        ("cancelCurrency", "KRW".into(), "the refund is not of the whole price"),
        ("tid", "the-refunds-own".into(), "the refund names another payment"),
    ] {
        let bought = member.buy(Payverse).await;
        member.complete(&bought).await.data();
        world.providers.set_state(&bought.proof, State::Refunded);
        let mut notice: Value = world.providers.payverse_webhook(&bought.proof).parse().unwrap();
        notice[field] = value;
        assert_eq!(world.anyone.post(WEBHOOK, &notice).await.status, 200);
        let named = bought.with_proof(notice["tid"].as_str().unwrap());
        assert_eq!(world.review_of(&named).await, [reason]);
    }
    assert_eq!(member.cans().await, 400);
}

#[tokio::test]
async fn a_refund_of_the_price_from_a_larger_payment_is_kept_for_review() {
    let world = World::start().await;
    let double = |it: &mut Purchase| it.amount = "19.98".parse().unwrap();
    let bought = world.shopper().await.buy_as(Payverse, double).await;
    world.providers.set_state(&bought.proof, State::PartlyRefunded);
    assert_eq!(world.notify(&bought).await.status, 200);
    assert_eq!(world.review_of(&bought).await, ["the refund is not of the whole price"]);
}

#[tokio::test]
async fn each_partial_refund_has_one_review_however_often_it_is_sent() {
    let world = World::start().await;
    let bought = world.shopper().await.buy(Payverse).await;
    world.providers.set_state(&bought.proof, State::PartlyRefunded);
    let mut notice: Value = world.providers.payverse_webhook(&bought.proof).parse().unwrap();
    for (time, reviews) in [("090000", 1), ("090000", 1), ("100000", 2)] {
        notice["cancelTime"] = time.into();
        assert_eq!(world.anyone.post(WEBHOOK, &notice).await.status, 200);
        assert_eq!(world.review_of(&bought).await.len(), reviews);
    }
}

#[tokio::test]
async fn a_sale_or_a_refund_for_an_unknown_order_is_kept_for_review() {
    let world = World::start().await;
    let bought = world.shopper().await.buy_as(Payverse, |it| it.order_id = "no\0such".into()).await;
    for (state, reviews) in [(State::Paid, 1), (State::Refunded, 2)] {
        world.providers.set_state(&bought.proof, state);
        assert_eq!(world.notify(&bought).await.status, 200);
        assert_eq!(world.review_of(&bought).await.len(), reviews);
    }
}

#[tokio::test]
async fn a_notice_is_acknowledged_only_once_stored_and_then_outlasts_a_failed_write() {
    let world = World::start().await;
    let member = world.shopper().await;
    let bought = member.buy(Payverse).await;
    member.complete(&bought).await.data();
    world.providers.set_state(&bought.proof, State::Refunded);
    assert_eq!(world.db.without_table("payment_jobs", world.notify(&bought)).await.status, 503);
    assert_eq!(world.db.without_table("ledger", world.notify(&bought)).await.status, 200);
    assert_eq!(member.cans().await, 100);
    world.drain("payments").await;
    assert_eq!(member.cans().await, 0);
}
