use std::net::{IpAddr, Ipv4Addr};

use provider_clients::{PayverseNotice, WebhookRefusal};
use provider_sandbox::State;
use serde_json::{Value, json};

use super::*;

const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

fn receive(rig: &Rig, source: IpAddr, body: &str) -> Result<PayverseNotice, WebhookRefusal> {
    rig.providers.payverse_webhook().unwrap().authenticate(source, body.as_bytes())
}

#[tokio::test]
async fn a_notice_tells_a_sale_from_a_decline_and_a_refund() {
    let rig = Rig::start().await;
    let id = rig.pay(Payverse);
    let paid = PayverseNotice::Paid { order_id: ORDER.into(), payment_id: id.clone() };
    let refunded = |whole_amount, details: &str| PayverseNotice::Refunded {
        order_id: ORDER.into(),
        payment_id: id.clone(),
        whole_amount,
        details: details.into(),
    };
    for (state, notice) in [
        (State::Paid, paid),
        (State::Declined, PayverseNotice::Declined),
        (
            State::Refunded,
            refunded(Some((Decimal::new(999, 2), "USD".into())), "9.99 USD 20260102"),
        ),
        (State::PartlyRefunded, refunded(None, "4.995 USD 20260102")),
    ] {
        rig.sandbox.set_state(&id, state);
        assert_eq!(receive(&rig, LOOPBACK, &rig.sandbox.payverse_webhook(&id)), Ok(notice));
    }
}

#[tokio::test]
async fn a_refund_whose_amount_cannot_be_read_is_still_a_refund() {
    let rig = Rig::start().await;
    let id = rig.sandbox.pay(&Purchase { state: State::Refunded, ..purchase(Payverse) });
    let mut body: Value = rig.sandbox.payverse_webhook(&id).parse().unwrap();
    for amount in [json!(null), json!("")] {
        body["cancelAmount"] = amount;
        let notice = receive(&rig, LOOPBACK, &body.to_string());
        assert!(
            matches!(notice, Ok(PayverseNotice::Refunded { whole_amount: None, .. })),
            "{notice:?}"
        );
    }
}

#[tokio::test]
async fn the_source_must_be_allowed_however_it_is_written() {
    let rig = Rig::start().await;
    let body = rig.sandbox.payverse_webhook(&rig.pay(Payverse));
    assert_eq!(receive(&rig, "192.0.2.1".parse().unwrap(), &body), Err(WebhookRefusal::Source));
    assert!(receive(&rig, "::ffff:127.0.0.1".parse().unwrap(), &body).is_ok());
}

#[tokio::test]
async fn a_changed_or_malformed_body_is_refused() {
    let rig = Rig::start().await;
    let body: Value = rig.sandbox.payverse_webhook(&rig.pay(Payverse)).parse().unwrap();
    for (field, value, refusal) in [
        ("mid", json!("OTHER"), WebhookRefusal::Signature),
        ("orderId", json!("other"), WebhookRefusal::Signature),
        ("requestAmount", json!("0.99"), WebhookRefusal::Signature),
        ("approvalDay", json!(null), WebhookRefusal::Signature),
        ("sign", json!(""), WebhookRefusal::Signature),
        ("sign", json!(null), WebhookRefusal::Malformed),
        ("type", json!("Gift"), WebhookRefusal::Malformed),
    ] {
        let mut changed = body.clone();
        changed[field] = value;
        assert_eq!(receive(&rig, LOOPBACK, &changed.to_string()), Err(refusal), "{field}");
    }
}

#[test]
fn a_numeric_amount_is_signed_as_it_was_written() {
    let settings = [
        ("PAYVERSE_MID", "M"),
        ("PAYVERSE_CLIENT_KEY", "c"),
        ("PAYVERSE_SECRET_KEY", "k"),
        ("PAYVERSE_WEBHOOK_SOURCES", "127.0.0.1"),
    ];
    let providers = build(&settings.map(|(name, value)| (name, value.to_owned()))).unwrap();
    let webhook = providers.payverse_webhook().unwrap();
    // printf '||k||M||o||10.50||20260101||' | sha512sum
    let sign = concat!(
        "5ea2a6085de2a109261121f98dd7f21a44a5240d74026a36512efa70f04c4433",
        "40928950b0ed737e9a38ae317e748efcaf9cbc92bbe6a012c0840da14177a075",
    );
    let body = format!(
        r#"{{"type":"Sale","mid":"M","tid":"t","orderId":"o","requestAmount":10.50,
            "resultStatus":"SUCCESS","approvalDay":"20260101","sign":"{sign}"}}"#
    );
    let paid = PayverseNotice::Paid { order_id: "o".into(), payment_id: "t".into() };
    assert_eq!(webhook.authenticate(LOOPBACK, body.as_bytes()), Ok(paid));
}
