//! A proof pays for one charge: its own.

use faultbook::ApiError;
use provider_sandbox::{Gateway, Purchase, State};
use reference_server::contract::errors;

use super::assert_credits;
use crate::support::{Inspect, Shopper, World};

#[tokio::test]
async fn a_proof_with_no_money_behind_it_is_refused_for_good_and_not_kept() {
    use Gateway::{Apple, Bootpay, Google, Hecto, Payverse};
    type Change = fn(&mut Purchase);
    let (invalid, refunded) =
        (errors::PaymentInfoInvalid::CODE, errors::PaymentAlreadyRefunded::CODE);
    let cases: [(&[Gateway], Change, _); 5] = [
        (&[Bootpay, Hecto, Apple, Google], |it| it.for_other_app = true, invalid),
        (&[Bootpay, Hecto, Apple, Google], |it| it.is_test = true, invalid),
        (&[Bootpay, Hecto, Payverse, Google], |it| it.state = State::Declined, invalid),
        (&[Google], |it| it.state = State::Expired, invalid),
        (&[Bootpay, Hecto, Apple, Google], |it| it.state = State::Refunded, refunded),
    ];
    let world = World::start().await;
    let member = world.shopper().await;
    for (gateways, change, code) in cases {
        for &gateway in gateways {
            let bought = member.buy_as(gateway, change).await;
            let answer = member.complete(&bought).await;
            assert!(answer.body.contains(code), "{:?}: {}", bought.purchase, answer.body);
        }
    }
    assert_credits(&world.db, 0).await;
    assert_eq!(world.db.count("payment_jobs").await, 0);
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
async fn a_used_payment_is_refused_even_if_the_provider_would_vouch_for_it() {
    let world = World::start().await;
    let member = world.shopper().await;
    member.charge(Gateway::Bootpay).await;
    let second = member.buy(Gateway::Hecto).await;
    let reuse = async |payment_status: &str| {
        let update = "UPDATE charges SET payment_id = ? WHERE payment_status = ?";
        world.db.sql(update, (&second.proof, payment_status)).run_unless_duplicate().await.unwrap()
    };
    assert!(reuse("COMPLETE").await);
    assert!(!reuse("REQUEST").await, "a unique key holds against a race");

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
async fn a_google_token_may_be_long_and_is_compared_exactly() {
    let world = World::start().await;
    let member = world.shopper().await;
    for padding in [350, 1300] {
        let bought = member.buy_as(Gateway::Google, |it| it.order_id = "o".repeat(padding)).await;
        assert!((600..=2048).contains(&bought.proof.len()), "{}", bought.proof.len());
        let answer = member.complete(&bought).await.data();
        assert_eq!(member.complete(&bought).await.data(), answer);
        let proof = &bought.proof;
        for other in [format!("{proof} "), format!("{proof}é"), proof.to_uppercase()] {
            let answer = member.complete(&bought.with_proof(&other)).await;
            answer.fails_with::<errors::PaymentInfoInvalid>();
        }
    }
    assert_eq!((member.cans().await, world.drain("consume").await), (200, 2));
}

#[tokio::test]
async fn a_named_members_test_purchase_is_credited_and_marked_and_is_no_payment() {
    let world = World::with(&["--test-purchasers", "another,app-review"]).await;
    world.db.run("INSERT INTO members (id) VALUES ('app-review')").await;
    let signed_in = world.anyone.post("/sandbox/members/app-review/tokens", "").await.data();
    let reviewer = Shopper::of(&signed_in, &world.anyone, &world.providers);
    let member = world.shopper().await;
    for gateway in [Gateway::Bootpay, Gateway::Hecto, Gateway::Apple, Gateway::Google] {
        let answer =
            reviewer.complete(&reviewer.buy_as(gateway, |it| it.is_test = true).await).await;
        assert_eq!(answer.data()["isFirstCharged"], false);
        assert_eq!(world.admin.get("/admin/charges").await.data()[0]["isTest"], true);
        let answer = member.complete(&member.buy_as(gateway, |it| it.is_test = true).await).await;
        answer.fails_with::<errors::PaymentInfoInvalid>();
    }
    assert_eq!((reviewer.cans().await, world.db.count("tracking_events").await), (400, 0));
    assert!(reviewer.charge(Gateway::Apple).await);
    assert_eq!(world.admin.get("/admin/charges").await.data()[0]["isTest"], false);
}

#[tokio::test]
async fn a_staging_server_can_accept_everyones_test_purchases() {
    let world = World::with(&["--accept-test-purchases"]).await;
    let member = world.shopper().await;
    member.complete(&member.buy_as(Gateway::Apple, |it| it.is_test = true).await).await.data();
    assert_eq!((member.cans().await, world.db.count("charges WHERE is_test = 1").await), (100, 1));
}
