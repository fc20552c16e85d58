//! Money that cannot be credited at once is asked about again, or kept for review.

use std::time::Duration;

use provider_sandbox::{
    Fault,
    Gateway::{self, Apple, Bootpay, Google, Hecto, Payverse},
    Purchase, State,
};
use reference_server::contract::errors;
use serde_json::json;

use super::assert_credits;
use crate::support::{Inspect, World};

#[tokio::test]
async fn a_second_payment_for_a_complete_or_refunded_charge_is_kept_for_review() {
    let world = World::start().await;
    let member = world.shopper().await;
    for gateway in [Bootpay, Hecto, Payverse, Apple] {
        let first = member.buy(gateway).await;
        let answer = member.complete(&first).await.data();
        let (second, third) = (member.pay_again(&first), member.pay_again(&first));
        for _ in 0..2 {
            member.complete(&second).await.fails_with::<errors::PaymentInReview>();
        }
        assert_eq!(member.complete(&first).await.data(), answer);
        world.refund(&member).await.data();
        member.complete(&third).await.fails_with::<errors::PaymentInReview>();
        for payment in [second, third] {
            assert_eq!(world.review_of(&payment).await, ["the charge already has another payment"]);
        }
    }
    assert_credits(&world.db, 4).await;
}

#[tokio::test]
async fn a_made_up_proof_does_not_get_the_stored_answer() {
    let world = World::start().await;
    let member = world.shopper().await;
    for gateway in [Bootpay, Hecto, Apple, Payverse] {
        let bought = member.buy(gateway).await;
        member.complete(&bought).await.data();
        let answer = member.complete(&bought.with_proof("nonsense")).await;
        if gateway == Payverse {
            // Its answer to an unknown id cannot be told from its answer to wrong keys.
            answer.fails_with::<errors::PaymentProviderUnavailable>();
        } else {
            answer.fails_with::<errors::PaymentInfoInvalid>();
            assert_eq!(world.db.count("payment_jobs").await, 0);
        }
    }
}

#[tokio::test]
async fn a_real_payment_that_does_not_fit_its_charge_is_kept_for_review_with_the_reason() {
    type Change = fn(&mut Purchase);
    let cases: [(&[Gateway], Change, &str); 8] = [
        (&[Apple, Google], |it| it.quantity = 2, "more than one"),
        (
            &[Apple, Google],
            |it| (it.order_id, it.buyer_id) = Default::default(),
            "no order or buyer",
        ),
        (&[Apple, Google], |it| it.product_id = "cans_50".into(), "another product"),
        (&[Bootpay, Hecto, Payverse], |it| it.amount = "9.98".parse().unwrap(), "another amount"),
        (&[Bootpay, Payverse], |it| it.currency = "KRW".into(), "another amount"),
        (&[Bootpay, Apple], |it| it.state = State::PartlyRefunded, "refunded in part"),
        (&[Bootpay], |it| it.state = State::RefundFailed, "has failed or is under way"),
        (&[Bootpay], |it| it.state = State::RefundUnderWay, "has failed or is under way"),
    ];
    let world = World::start().await;
    let member = world.shopper().await;
    for (gateways, change, reason) in cases {
        for &gateway in gateways {
            let bought = member.buy_as(gateway, change).await;
            let error = member.complete(&bought).await.fails_with::<errors::PaymentInReview>();
            assert_eq!(error.action(), "CONTACT_SUPPORT");
            let [given] = world.review_of(&bought).await.try_into().unwrap();
            assert!(given.contains(reason), "{gateway:?}: {given}");
        }
    }
    assert_credits(&world.db, 0).await;
}

#[tokio::test]
async fn anothers_payment_is_in_review_only_until_its_owner_completes_it() {
    let world = World::start().await;
    let (owner, stranger) = (world.shopper().await, world.shopper().await);
    for gateway in Gateway::ALL {
        let bought = owner.buy(gateway).await;
        let taken = stranger.buy(gateway).await.with_proof(&bought.proof);
        stranger.complete(&taken).await.fails_with::<errors::PaymentInfoInvalid>();
        let [reason] = world.review_of(&bought).await.try_into().unwrap();
        assert!(reason.starts_with("the payment is for another order or buyer"), "{reason}");

        owner.complete(&bought).await.data();
        stranger.complete(&taken).await.fails_with::<errors::PaymentInfoInvalid>();
        assert_eq!(world.review_of(&bought).await, [""; 0]);
    }
    assert_eq!((owner.cans().await, stranger.cans().await), (500, 0));
}

#[tokio::test]
async fn a_job_credits_a_pending_payment_after_the_app_has_closed_and_the_server_restarted() {
    let mut world = World::start().await;
    let member = world.shopper().await;
    let mut paid_later = Vec::new();
    for gateway in Gateway::ALL {
        let bought = member.buy_as(gateway, |it| it.state = State::Pending).await;
        let error = member.complete(&bought).await.fails_with::<errors::PaymentPending>();
        assert_eq!(error.action(), "RETRY");
        paid_later.push(bought);
    }
    assert_eq!(world.drain("payments").await, 5);
    assert_credits(&world.db, 0).await;

    world.restart().await;
    for bought in &paid_later {
        world.providers.set_state(&bought.proof, State::Paid);
    }
    assert_eq!(world.drain_later("payments").await, 5);
    assert_credits(&world.db, 5).await;
    assert_eq!((world.drain_later("payments").await, world.drain("consume").await), (0, 1));
}

#[tokio::test]
async fn a_job_credits_a_payment_that_met_an_outage() {
    let world = World::start().await;
    let member = world.shopper().await;
    world.providers.fail(Bootpay, Fault::ServerError);
    let bought = member.buy(Bootpay).await;
    member.complete(&bought).await.fails_with::<errors::PaymentProviderUnavailable>();
    world.providers.recover(Bootpay);
    world.drain("payments").await;
    assert_eq!(member.cans().await, 100);
    assert_eq!(member.complete(&bought).await.data()["isFirstCharged"], true);
}

#[tokio::test]
async fn a_pending_payment_is_dropped_once_declined_and_reviewed_after_a_week() {
    let world = World::start().await;
    let member = world.shopper().await;
    let pending = async || {
        let bought = member.buy_as(Bootpay, |it| it.state = State::Pending).await;
        member.complete(&bought).await.fails_with::<errors::PaymentPending>();
        bought
    };
    let (declined, undecided) = (pending().await, pending().await);
    world.providers.set_state(&declined.proof, State::Declined);
    assert!(
        world.time_until_given_up("payments", "payment_jobs").await >= Duration::from_hours(168)
    );
    assert_eq!(world.review_of(&declined).await, [""; 0]);
    assert_eq!(world.review_of(&undecided).await, ["no attempts left: the payment is pending"]);
}

#[tokio::test]
async fn a_member_cannot_have_more_than_twenty_made_up_proofs_asked_about() {
    let world = World::start().await;
    let member = world.shopper().await;
    let bought = member.buy(Payverse).await;
    for n in 0..25 {
        assert!(member.complete(&bought.with_proof(&n.to_string())).await.asks_for_retry());
    }
    assert_eq!(world.db.count("payment_jobs").await, 20);
    // Money that is known to be there is kept all the same.
    let real = member.buy_as(Apple, |it| it.quantity = 2).await;
    member.complete(&real).await.fails_with::<errors::PaymentInReview>();
    assert_eq!(world.review_of(&real).await.len(), 1);
}

#[tokio::test]
async fn the_limit_spares_payments_that_the_provider_calls_pending_or_paid() {
    let world = World::start().await;
    let member = world.shopper().await;
    // Apple's "not found yet" is no acknowledgement.
    for _ in 0..21 {
        let unknown = member.buy_as(Apple, |it| it.state = State::Pending).await;
        member.complete(&unknown).await.fails_with::<errors::PaymentPending>();
    }
    assert_eq!(world.db.count("payment_jobs").await, 20);

    for gateway in [Bootpay, Hecto, Payverse, Google] {
        let bought = member.buy_as(gateway, |it| it.state = State::Pending).await;
        member.complete(&bought).await.fails_with::<errors::PaymentPending>();
        // One payment is no way round the limit.
        if gateway != Google {
            member.complete(&member.misdirect(&bought).await).await;
        }
        world.providers.set_state(&bought.proof, State::Paid);
    }
    let paid = member.buy(Bootpay).await;
    let answer = world.db.without_table("ledger", member.complete(&paid)).await;
    answer.fails_with::<errors::ServerUnexpected>();
    assert_eq!(world.db.count("payment_jobs").await, 25);
    world.drain("payments").await;
    assert_eq!(member.cans().await, 500);
}

#[tokio::test]
async fn pending_payments_do_not_use_up_the_limit() {
    let world = World::start().await;
    let member = world.shopper().await;
    for _ in 0..20 {
        member.complete(&member.buy_as(Bootpay, |it| it.state = State::Pending).await).await;
    }
    world.providers.fail(Bootpay, Fault::ServerError);
    assert!(member.complete(&member.buy(Bootpay).await).await.asks_for_retry());
    assert_eq!(world.db.count("payment_jobs").await, 21);
}

#[tokio::test]
async fn a_payment_that_cannot_be_kept_is_not_said_to_be_in_review() {
    let world = World::start().await;
    let member = world.shopper().await;
    let bought = member.buy_as(Apple, |it| it.quantity = 2).await;
    let answer = world.db.without_table("payment_jobs", member.complete(&bought)).await;
    answer.fails_with::<errors::ServerUnexpected>();
}

#[tokio::test]
async fn an_admin_closes_a_review_by_hand_or_requeues_it_after_a_refund() {
    let world = World::start().await;
    let member = world.shopper().await;
    let first = member.buy(Bootpay).await;
    member.complete(&first).await.data();
    for action in ["resolve", "requeue"] {
        let second = member.pay_again(&first);
        member.complete(&second).await.fails_with::<errors::PaymentInReview>();
        world.drain("payments").await;
        let job = world.admin.get("/admin/queues/payments/review").await.data()[0].take();
        let path = format!("/admin/queues/payments/jobs/{}/{action}", job["id"]);
        member.client.post(&path, "").await.fails_with::<errors::AuthTokenInvalid>();
        if action == "requeue" {
            world.providers.set_state(&second.proof, State::Refunded);
        }
        world.admin.post(&path, "").await.data();
        world.admin.post(&path, "").await.fails_with::<errors::JobNotInReview>();

        member.complete(&second).await;
        world.drain("payments").await;
        assert_eq!(world.admin.get("/admin/queues/payments/review").await.data(), json!([]));
    }
    assert_credits(&world.db, 1).await;
}
