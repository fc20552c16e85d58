use provider_sandbox::State;

use super::*;
use crate::providers::{MAX_PAYMENT_ID, Rejection};

async fn assert_rejected(kinds: &[ProviderKind], change: fn(&mut Purchase), rejection: Rejection) {
    let rig = Rig::start().await;
    for &kind in kinds {
        assert_eq!(rig.verify_changed(kind, change).await, Err(rejection.into()), "{kind:?}");
    }
}

#[tokio::test]
async fn a_matching_payment_verifies_any_number_of_times() {
    let rig = Rig::start().await;
    for kind in ALL {
        let id = rig.pay(kind);
        for _ in 0..2 {
            assert_eq!(
                rig.verify(kind, &id).await,
                Ok(Payment { id: id.clone(), is_test: false }),
                "{kind:?}"
            );
        }
    }
}

#[tokio::test]
async fn a_payment_outlives_the_sandbox_that_took_it() {
    let ids = {
        let stopped = Rig::start().await;
        ALL.map(|kind| stopped.pay(kind))
    };
    let rig = Rig::start().await;
    for (kind, id) in ALL.into_iter().zip(ids) {
        assert_eq!(rig.verify(kind, &id).await.unwrap().id, id);
    }
}

#[tokio::test]
async fn a_pending_payment_verifies_once_it_is_paid() {
    let rig = Rig::start().await;
    for kind in [Bootpay, Hecto, Payverse, Google] {
        let id = rig.sandbox.pay(&Purchase { state: State::Pending, ..purchase(kind) });
        assert_eq!(rig.verify(kind, &id).await, Err(ProviderError::Pending), "{kind:?}");
        rig.sandbox.set_state(&id, State::Paid);
        rig.verify(kind, &id).await.unwrap();
    }
}

#[tokio::test]
async fn a_declined_payment_is_rejected() {
    assert_rejected(
        &[Bootpay, Hecto, Payverse, Google],
        |it| it.state = State::Declined,
        Rejection::NotPaid,
    )
    .await;
    assert_rejected(&[Apple], |it| it.state = State::Declined, Rejection::NotFound).await;
}

#[tokio::test]
async fn a_refunded_payment_is_rejected() {
    assert_rejected(
        &[Bootpay, Hecto, Payverse, Apple],
        |it| it.state = State::Refunded,
        Rejection::Refunded,
    )
    .await;
    assert_rejected(&[Google], |it| it.state = State::Refunded, Rejection::NotPaid).await;
}

#[tokio::test]
async fn a_payment_for_another_order_or_none_is_rejected() {
    let kinds = [Bootpay, Hecto, Payverse, Apple];
    assert_rejected(&kinds, |it| it.order_id = ORDER.replace('7', "8"), Rejection::OtherOrder)
        .await;
    assert_rejected(&kinds, |it| it.order_id.clear(), Rejection::OtherOrder).await;
}

#[tokio::test]
async fn apple_compares_orders_as_uuids() {
    let rig = Rig::start().await;
    let (id, order_id) = (rig.pay(Apple), ORDER.to_uppercase());
    let payment = rig
        .providers
        .get(Apple)
        .unwrap()
        .verify(&Claim { order_id: &order_id, ..claim(&id) })
        .await;
    assert_eq!(payment.unwrap().id, id);
}

#[tokio::test]
async fn a_purchase_by_another_buyer_or_none_is_rejected() {
    assert_rejected(&[Google], |it| it.buyer_id = "member-2".into(), Rejection::OtherBuyer).await;
    assert_rejected(&[Google], |it| it.buyer_id.clear(), Rejection::OtherBuyer).await;
}

#[tokio::test]
async fn another_product_or_quantity_is_rejected() {
    assert_rejected(
        &[Apple, Google],
        |it| it.product_id = "cans.10".into(),
        Rejection::OtherProduct,
    )
    .await;
    assert_rejected(&[Apple, Google], |it| it.quantity = 2, Rejection::OtherProduct).await;
}

#[tokio::test]
async fn another_amount_or_currency_is_rejected() {
    let kinds = [Bootpay, Hecto, Payverse];
    // As a float, this equals 9.99.
    assert_rejected(
        &kinds,
        |it| it.amount = "9.9899999999999999999".parse().unwrap(),
        Rejection::OtherAmount,
    )
    .await;
    assert_rejected(&kinds, |it| it.currency = "KRW".into(), Rejection::OtherAmount).await;
}

#[tokio::test]
async fn a_payment_to_another_app_is_rejected() {
    assert_rejected(&[Apple, Google], |it| it.for_other_app = true, Rejection::OtherApp).await;
    assert_rejected(&[Bootpay, Hecto], |it| it.for_other_app = true, Rejection::NotFound).await;
}

#[tokio::test]
async fn test_purchases_verify_only_where_they_are_accepted() {
    assert_rejected(&[Bootpay, Hecto, Google], |it| it.is_test = true, Rejection::TestPurchase)
        .await;
    assert_rejected(&[Apple], |it| it.is_test = true, Rejection::NotFound).await;

    let rig = Rig::configured(|config| config.accept_test_purchases = true).await;
    for kind in [Bootpay, Hecto, Apple, Google] {
        for is_test in [true, false] {
            assert_eq!(
                rig.verify_changed(kind, |it| it.is_test = is_test).await.unwrap().is_test,
                is_test
            );
        }
    }
}

#[tokio::test]
async fn an_id_is_sent_as_text_and_never_as_part_of_the_address() {
    let rig = Rig::start().await;
    for kind in [Bootpay, Hecto, Apple, Google] {
        let id = rig.pay(kind);
        let escaped = id.replace('.', "%2E");
        for other in
            ["unknown".into(), format!("{id}?a"), format!("{id}#a"), format!("a/../{id}"), escaped]
        {
            assert_eq!(
                rig.verify(kind, &other).await,
                Err(Rejection::NotFound.into()),
                "{kind:?} {other}"
            );
        }
    }
}

#[tokio::test]
async fn what_cannot_be_an_id_is_rejected_without_a_call() {
    let rig = Rig::start().await;
    for kind in ALL {
        for id in ["", ".", "..", "a\nb", "영수증", &"a".repeat(MAX_PAYMENT_ID + 1)] {
            assert_eq!(rig.verify(kind, id).await, Err(Rejection::NotFound.into()));
        }
        assert_eq!(rig.sandbox.calls(kind.into()), 0);
    }
}

#[tokio::test]
async fn a_failed_payverse_inquiry_decides_nothing() {
    let rig = Rig::start().await;
    unavailable(rig.verify(Payverse, "unknown").await);
    unavailable(rig.verify_changed(Payverse, |it| it.for_other_app = true).await);
    unavailable(rig.verify_changed(Payverse, |it| it.is_test = true).await);
}
