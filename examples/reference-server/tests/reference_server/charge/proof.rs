//! A proof pays for one charge: its own.

use provider_sandbox::{Gateway, Purchase, State};
use reference_server::contract::errors;

use super::assert_credits;
use crate::support::{Inspect, World};

#[tokio::test]
async fn a_proof_must_match_the_order_the_buyer_the_app_the_product_and_the_amount() {
    use Gateway::{Apple, Bootpay, Google, Hecto, Payverse};
    type Change = fn(&mut Purchase);
    let cases: [(&[Gateway], Change); 8] = [
        (&[Bootpay, Hecto, Payverse, Apple], |it| it.order_id = uuid::Uuid::new_v4().to_string()),
        (&[Google], |it| it.buyer_id = "someone else".into()),
        (&Gateway::ALL, |it| it.for_other_app = true),
        (&[Apple, Google], |it| it.product_id = "cans_50".into()),
        (&[Bootpay, Hecto, Payverse], |it| it.amount = "9.98".parse().unwrap()),
        (&[Bootpay, Hecto, Payverse], |it| it.currency = "KRW".into()),
        (&[Bootpay, Hecto, Payverse, Google], |it| it.state = State::Declined),
        (&[Bootpay, Hecto, Apple, Google], |it| it.state = State::Refunded),
    ];
    let world = World::start().await;
    let member = world.shopper().await;
    for (case, (gateways, change)) in cases.into_iter().enumerate() {
        for &gateway in gateways {
            let answer = member.complete(&member.buy_as(gateway, change).await).await;
            println!("case {case} on {gateway:?}");
            // Payverse's answer for another merchant's payment is not known, so it may be a RETRY.
            if (case, gateway) != (2, Payverse) {
                answer.fails_with::<errors::PaymentInfoInvalid>();
            }
        }
    }
    assert_credits(&world.db, 0).await;
}

#[tokio::test]
async fn a_used_proof_completes_no_second_charge() {
    let world = World::start().await;
    let member = world.shopper().await;
    for gateway in [Gateway::Bootpay, Gateway::Hecto, Gateway::Payverse, Gateway::Apple] {
        let mut replay = member.buy(gateway).await;
        member.complete(&replay).await.data();
        replay.body["chargeId"] = member.buy(gateway).await.body["chargeId"].take();
        member.complete(&replay).await.fails_with::<errors::PaymentInfoInvalid>();
    }
    assert_credits(&world.db, 4).await;
}

#[tokio::test]
async fn the_unique_key_refuses_a_used_payment_even_if_the_provider_vouches_for_it() {
    let world = World::start().await;
    let member = world.shopper().await;
    member.charge(Gateway::Bootpay).await;
    let second = member.buy(Gateway::Hecto).await;
    let reuse = world.db.sql("UPDATE charges SET payment_id = ? WHERE payment_status = 'COMPLETE'");
    reuse.bind(&second.proof).execute().await.unwrap();

    member.complete(&second).await.fails_with::<errors::PaymentInfoInvalid>();
    assert_credits(&world.db, 1).await;
}

#[tokio::test]
async fn a_charge_completes_only_on_its_own_gateway() {
    let world = World::start().await;
    let member = world.shopper().await;
    let order = serde_json::json!({ "productId": "cans_100", "price": 0.01 });
    let cheap = member.order(Gateway::Apple, order, |_| {}).await.body["chargeId"].take();
    let mut paid = member
        .buy_as(Gateway::Bootpay, |it| {
            it.order_id = cheap.as_str().unwrap().into();
            (it.amount, it.currency) = ("0.01".parse().unwrap(), "KRW".into());
        })
        .await;
    paid.body["chargeId"] = cheap;
    member.complete(&paid).await.fails_with::<errors::PaymentInfoInvalid>();
    assert_eq!(world.provider_calls(), 0);
}

#[tokio::test]
async fn sending_anothers_google_token_first_neither_takes_nor_blocks_it() {
    let world = World::start().await;
    let (owner, stranger) = (world.shopper().await, world.shopper().await);
    let bought = owner.buy(Gateway::Google).await;
    stranger.complete(&bought).await.fails_with::<errors::PaymentInfoInvalid>();
    assert_eq!(world.db.count("charges").await, 0);
    owner.complete(&bought).await.data();
    assert_eq!((owner.cans().await, stranger.cans().await), (100, 0));
}

#[tokio::test]
async fn test_purchases_are_refused_unless_configured() {
    for (options, cans) in [(&[][..], 0), (&["--accept-test-purchases"], 400)] {
        let world = World::with(options).await;
        let member = world.shopper().await;
        for gateway in [Gateway::Bootpay, Gateway::Hecto, Gateway::Apple, Gateway::Google] {
            member.complete(&member.buy_as(gateway, |it| it.is_test = true).await).await;
        }
        assert_eq!(member.cans().await, cans);
    }
}
