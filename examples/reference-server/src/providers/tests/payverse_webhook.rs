use std::net::{IpAddr, Ipv4Addr};

use provider_sandbox::State;
use serde_json::{Value, json};

use super::*;
use crate::providers::{PayverseNotice, PayverseWebhook, WebhookRefusal};

const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

fn receive(rig: &Rig, source: IpAddr, body: &str) -> Result<PayverseNotice, WebhookRefusal> {
    rig.providers.payverse_webhook().unwrap().authenticate(source, body.as_bytes())
}

#[tokio::test]
async fn only_an_approved_sale_is_reported_as_paid() {
    let rig = Rig::start().await;
    let id = rig.pay(Payverse);
    let paid = PayverseNotice::Paid { order_id: ORDER.into(), payment_id: id.clone() };
    for (state, notice) in [
        (State::Paid, paid),
        (State::Declined, PayverseNotice::Other),
        (State::Refunded, PayverseNotice::Other),
    ] {
        rig.sandbox.set_state(&id, state);
        assert_eq!(receive(&rig, LOOPBACK, &rig.sandbox.payverse_webhook(&id)), Ok(notice));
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
    let webhook = PayverseWebhook {
        mid: "M".into(),
        secret_key: "k".parse().unwrap(),
        sources: vec![LOOPBACK],
    };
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
