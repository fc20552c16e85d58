//! Payverse's transaction inquiry and webhook, as third-party integrations describe them.

use std::sync::Arc;

use axum::extract::{self, Path};
use axum::http::{HeaderMap, StatusCode};
use axum::routing::get;
use axum::{Json, Router};
use ring::digest::{SHA512, digest};
use serde_json::{Value, json};

use crate::ledger::Ledger;
use crate::{Gateway, Purchase, Service, State};

const MID: &str = "SANDBOXMID";
const CLIENT_KEY: &str = "sandbox-payverse-client";
const SECRET_KEY: &str = "sandbox-payverse-secret";
const APPROVAL_DAY: &str = "20260101";
const CANCEL_DAY: &str = "20260102";

pub(crate) fn service(ledger: Arc<Ledger>, url: String) -> Service {
    Service {
        routes: Router::new()
            .route("/payment/search/transaction/{tid}", get(inquiry))
            .with_state(ledger),
        settings: vec![
            ("PAYVERSE_URL", url),
            ("PAYVERSE_MID", MID.to_owned()),
            ("PAYVERSE_CLIENT_KEY", CLIENT_KEY.to_owned()),
            ("PAYVERSE_SECRET_KEY", SECRET_KEY.to_owned()),
            ("PAYVERSE_WEBHOOK_SOURCES", "127.0.0.1,::1".to_owned()),
        ],
    }
}

/// Test payments live on another host, so they are as unknown here as another merchant's.
pub(crate) fn find(ledger: &Ledger, tid: &str) -> Option<Purchase> {
    ledger
        .find(Gateway::Payverse, tid)
        .filter(|purchase| !purchase.for_other_app && !purchase.is_test)
}

async fn inquiry(
    extract::State(ledger): extract::State<Arc<Ledger>>,
    Path(tid): Path<String>,
    headers: HeaderMap,
) -> (StatusCode, Json<Value>) {
    let has = |name: &str, expected: &str| headers.get(name).is_some_and(|given| given == expected);
    let Some(purchase) =
        find(&ledger, &tid).filter(|_| has("mid", MID) && has("clientKey", CLIENT_KEY))
    else {
        let failure = json!({ "resultStatus": "FAILED", "resultMessage": "The inquiry failed." });
        return (StatusCode::BAD_REQUEST, Json(failure));
    };
    let (status, kind) = match purchase.state {
        State::Pending => ("PROCESSING", "0040"),
        State::Declined => ("DECLINE", "0040"),
        // Other types exist, but what they are is not known.
        State::RefundUnderWay => ("SUCCESS", "9999"),
        // Nor is how a refunded sale appears. In the worst case, only the webhook tells of it.
        _ => ("SUCCESS", "0040"),
    };
    let transaction = json!({
        "resultStatus": "SUCCESS",
        "resultMessage": "OK",
        "transactionStatus": status,
        "transactionType": kind,
        "tid": tid,
        "orderId": purchase.order_id,
        "requestCurrency": purchase.currency,
        "requestAmount": purchase.amount.normalize().to_string(),
        "schemeGroup": "CARD",
    });
    (StatusCode::OK, Json(transaction))
}

pub(crate) fn webhook(tid: &str, purchase: &Purchase) -> Value {
    let is_refund = matches!(purchase.state, State::Refunded | State::PartlyRefunded);
    let (kind, day_field, day) = if is_refund {
        ("Refund", "cancelDay", CANCEL_DAY)
    } else {
        ("Sale", "approvalDay", APPROVAL_DAY)
    };
    let amount = purchase.amount.normalize().to_string();
    let signed = ["", SECRET_KEY, MID, &purchase.order_id, &amount, day, ""].join("||");
    let sign: String = digest(&SHA512, signed.as_bytes())
        .as_ref()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    let mut notice = json!({
        "type": kind,
        "mid": MID,
        "tid": tid,
        "schemeGroup": "CARD",
        "schemeCode": "VISA",
        "orderId": purchase.order_id,
        "productName": purchase.product_id,
        "requestCurrency": purchase.currency,
        "requestAmount": amount,
        "resultStatus": if purchase.state == State::Declined { "DECLINE" } else { "SUCCESS" },
        "resultCode": "0000",
        "resultMessage": "OK",
        day_field: day,
        "sign": sign,
    });
    if is_refund {
        notice["cancelCurrency"] = json!(purchase.currency);
        notice["cancelAmount"] = json!(purchase.refunded_amount().normalize().to_string());
    }
    notice
}
