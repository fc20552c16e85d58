//! Bootpay's receipt lookup, version 2.

use std::sync::Arc;

use axum::extract::{self, Path};
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use crate::ledger::Ledger;
use crate::{Gateway, Service, State};

/// A merchant's project, which sees only its own receipts.
pub(crate) struct Project {
    gateway: Gateway,
    client_key: &'static str,
    secret_key: &'static str,
    setting_names: [&'static str; 3],
}

pub(crate) const BOOTPAY: Project = Project {
    gateway: Gateway::Bootpay,
    client_key: "sandbox-bootpay-client",
    secret_key: "sandbox-bootpay-secret",
    setting_names: ["BOOTPAY_URL", "BOOTPAY_CLIENT_KEY", "BOOTPAY_SECRET_KEY"],
};

pub(crate) const HECTO: Project = Project {
    gateway: Gateway::Hecto,
    client_key: "sandbox-hecto-client",
    secret_key: "sandbox-hecto-secret",
    setting_names: ["HECTO_URL", "HECTO_CLIENT_KEY", "HECTO_SECRET_KEY"],
};

pub(crate) fn service(project: &'static Project, ledger: Arc<Ledger>, url: String) -> Service {
    let values = [url + "/v2", project.client_key.to_owned(), project.secret_key.to_owned()];
    Service {
        routes: Router::new()
            .route("/v2/receipt/{receipt_id}", get(receipt))
            .with_state((project, ledger)),
        settings: project.setting_names.into_iter().zip(values).collect(),
    }
}

async fn receipt(
    extract::State((project, ledger)): extract::State<(&'static Project, Arc<Ledger>)>,
    Path(receipt_id): Path<String>,
    headers: HeaderMap,
) -> Response {
    let credentials =
        BASE64_STANDARD.encode(format!("{}:{}", project.client_key, project.secret_key));
    if headers.get(AUTHORIZATION).is_none_or(|given| *given != format!("Basic {credentials}")) {
        return error(StatusCode::UNAUTHORIZED, "TOKEN_KEY_INVALID");
    }
    let Some(purchase) =
        ledger.find(project.gateway, &receipt_id).filter(|purchase| !purchase.for_other_app)
    else {
        return error(StatusCode::BAD_REQUEST, "RC_NOT_FOUND");
    };
    let status = match purchase.state {
        State::Paid | State::Expired => 1,
        State::Pending => 5,
        State::Declined => -2,
        State::Refunded | State::PartlyRefunded => 20,
        State::RefundFailed => -20,
        State::RefundUnderWay => -30,
    };
    let receipt = json!({
        "receipt_id": receipt_id,
        "order_id": purchase.order_id,
        "order_name": purchase.product_id,
        "currency": purchase.currency,
        "status": status,
        "sandbox": purchase.is_test,
        "tax_free": 0,
        "method_symbol": "card",
        "metadata": {},
    });
    // A `Value` would round the amounts through a float, so they join the object as text.
    let body = format!(
        r#"{{"price":{},"cancelled_price":{},{}"#,
        purchase.amount,
        purchase.refunded_amount(),
        &receipt.to_string()[1..]
    );
    ([(CONTENT_TYPE, "application/json")], body).into_response()
}

fn error(status: StatusCode, code: &str) -> Response {
    (status, Json(json!({ "error_code": code, "message": "The request was refused." })))
        .into_response()
}
