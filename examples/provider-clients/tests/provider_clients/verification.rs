use provider_clients::{MAX_PAYMENT_ID, Mismatch, Rejection};
use provider_sandbox::State;

use super::*;

const GATEWAYS: [ProviderKind; 3] = [Bootpay, Hecto, Payverse];
const STORES: [ProviderKind; 2] = [Apple, Google];

impl Rig {
    async fn assert_refused(
        &self,
        kinds: &[ProviderKind],
        change: impl Fn(&mut Purchase),
        expected: impl Into<ProviderError>,
    ) {
        let expected = Err(expected.into());
        for &kind in kinds {
            assert_eq!(self.verify_changed(kind, &change).await, expected, "{kind:?}");
        }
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
    for kind in ALL {
        let id = rig.sandbox.pay(&Purchase { state: State::Pending, ..purchase(kind) });
        assert_eq!(rig.verify(kind, &id).await, Err(ProviderError::Pending), "{kind:?}");
        rig.sandbox.set_state(&id, State::Paid);
        rig.verify(kind, &id).await.unwrap();
    }
}

#[tokio::test]
async fn a_payment_whose_money_never_came_or_went_back_is_rejected() {
    let rig = Rig::start().await;
    for (kinds, state, rejection) in [
        (&[Bootpay, Hecto, Payverse, Google][..], State::Declined, Rejection::NotPaid),
        (&[Bootpay, Hecto, Apple, Google], State::Refunded, Rejection::Refunded),
        (&[Google], State::Expired, Rejection::NotFound),
    ] {
        rig.assert_refused(kinds, |it| it.state = state, rejection).await;
        // Whose it was makes no difference.
        let anothers = |it: &mut Purchase| {
            (it.state, it.order_id, it.buyer_id) = (state, String::new(), String::new());
        };
        rig.assert_refused(kinds, anothers, rejection).await;
    }
}

#[tokio::test]
async fn a_refund_that_leaves_money_behind_is_a_mismatch() {
    let rig = Rig::start().await;
    for (kinds, state, mismatch) in [
        (&[Bootpay, Hecto, Apple][..], State::PartlyRefunded, Mismatch::PartlyRefunded),
        (&[Bootpay, Hecto], State::RefundFailed, Mismatch::RefundUnfinished),
        (&[Bootpay, Hecto], State::RefundUnderWay, Mismatch::RefundUnfinished),
    ] {
        rig.assert_refused(kinds, |it| it.state = state, mismatch).await;
    }
}

#[tokio::test]
async fn a_payment_for_another_order_or_buyer_or_for_none_is_a_mismatch() {
    let rig = Rig::start().await;
    let owned_by = |order_id: String, buyer_id: &'static str| {
        move |it: &mut Purchase| (it.order_id, it.buyer_id) = (order_id.clone(), buyer_id.into())
    };
    let another = owned_by(ORDER.replace('7', "8"), "member-2");
    rig.assert_refused(&ALL, another, Mismatch::OtherOwner).await;
    rig.assert_refused(&STORES, owned_by(String::new(), ""), Mismatch::NoOwner).await;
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
async fn another_product_quantity_amount_or_currency_is_a_mismatch() {
    let rig = Rig::start().await;
    rig.assert_refused(&STORES, |it| it.product_id = "cans.1".into(), Mismatch::OtherProduct).await;
    rig.assert_refused(&STORES, |it| it.quantity = 2, Mismatch::OtherQuantity).await;
    // As a float, this equals 9.99.
    let almost = "9.9899999999999999999".parse().unwrap();
    rig.assert_refused(&GATEWAYS, |it| it.amount = almost, Mismatch::OtherAmount).await;
    rig.assert_refused(&GATEWAYS, |it| it.currency = "KRW".into(), Mismatch::OtherAmount).await;
}

#[tokio::test]
async fn a_payment_to_another_app_is_rejected() {
    let rig = Rig::start().await;
    rig.assert_refused(&STORES, |it| it.for_other_app = true, Rejection::OtherApp).await;
    rig.assert_refused(&[Bootpay, Hecto], |it| it.for_other_app = true, Rejection::NotFound).await;
}

#[tokio::test]
async fn a_test_purchase_verifies_only_for_a_claim_that_allows_one() {
    let rig = Rig::start().await;
    let kinds = [Bootpay, Hecto, Apple, Google];
    rig.assert_refused(&kinds, |it| it.is_test = true, Rejection::TestPurchase).await;
    for kind in kinds {
        for is_test in [true, false] {
            let id = rig.sandbox.pay(&Purchase { is_test, ..purchase(kind) });
            assert_eq!(rig.verify_for_tester(kind, &id).await.unwrap().is_test, is_test);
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
        assert_eq!(rig.sandbox.calls(gateway(kind)), 0);
    }
}

#[tokio::test]
async fn a_failed_payverse_inquiry_or_an_unknown_type_decides_nothing() {
    let rig = Rig::start().await;
    unavailable(rig.verify(Payverse, "unknown").await);
    unavailable(rig.verify_changed(Payverse, |it| it.state = State::RefundUnderWay).await);
    unavailable(rig.verify_changed(Payverse, |it| it.for_other_app = true).await);
    unavailable(rig.verify_changed(Payverse, |it| it.is_test = true).await);
}
