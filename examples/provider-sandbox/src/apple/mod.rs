//! The App Store Server API's Get Transaction Info, in its production and sandbox environments.

mod signer;

use std::sync::Arc;

use axum::extract::{self, Path};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use jsonwebtoken::{Algorithm, DecodingKey, TokenData, get_current_timestamp};
use rcgen::{KeyPair, PKCS_ECDSA_P256_SHA256};
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use serde_json::{Value, json};
use uuid::Uuid;

pub use self::signer::Forgery;
use self::signer::Signer;
use crate::jwt::{self, Verifier};
use crate::ledger::Ledger;
use crate::{Fault, Gateway, Purchase, Service, State};

const BUNDLE_ID: &str = "com.example.cans";
const ISSUER_ID: &str = "00000000-0000-4000-8000-000000000000";
const KEY_ID: &str = "SANDBOXKEY";

struct AppStore {
    ledger: Arc<Ledger>,
    caller: Verifier,
    signer: Signer,
}

pub(crate) fn service(ledger: Arc<Ledger>, url: &str) -> Result<Service, rcgen::Error> {
    let api_key = KeyPair::generate_for(&PKCS_ECDSA_P256_SHA256)?;
    let signer = Signer::new()?;
    let settings = vec![
        ("APPLE_URL", format!("{url}/Production")),
        ("APPLE_SANDBOX_URL", format!("{url}/Sandbox")),
        ("APPLE_BUNDLE_ID", BUNDLE_ID.to_owned()),
        ("APPLE_ISSUER_ID", ISSUER_ID.to_owned()),
        ("APPLE_KEY_ID", KEY_ID.to_owned()),
        ("APPLE_PRIVATE_KEY", api_key.serialize_pem()),
        ("APPLE_ROOT_CERTIFICATE", signer.root_pem()),
    ];
    let public_key = DecodingKey::from_ec_der(api_key.public_key_raw());
    let caller = Verifier::new(public_key, Algorithm::ES256, ISSUER_ID, "appstoreconnect-v1");
    let routes = Router::new()
        .route("/{environment}/inApps/v1/transactions/{transaction_id}", get(transaction_info))
        .with_state(Arc::new(AppStore { ledger, caller, signer }));
    Ok(Service { routes, settings })
}

async fn transaction_info(
    extract::State(store): extract::State<Arc<AppStore>>,
    Path((environment, transaction_id)): Path<(String, String)>,
    headers: HeaderMap,
) -> Response {
    let token = jwt::bearer_token(&headers).and_then(|token| store.caller.verify(token));
    if !token.is_some_and(is_for_this_app) {
        return StatusCode::UNAUTHORIZED.into_response();
    }
    let Some(purchase) = store.ledger.find(Gateway::Apple, &transaction_id) else {
        return refusal(StatusCode::BAD_REQUEST, 4_000_006, "Invalid transaction id.");
    };
    if environment != environment_of(&purchase)
        || matches!(purchase.state, State::Pending | State::Declined)
    {
        return refusal(StatusCode::NOT_FOUND, 4_040_010, "Transaction id not found.");
    }
    let payload = transaction(&transaction_id, &purchase);
    let signed = match store.ledger.fault(Gateway::Apple) {
        Some(Fault::Forged(forgery)) => store.signer.forge(forgery, payload),
        _ => store.signer.sign(&payload),
    };
    match signed {
        Ok(signed) => Json(json!({ "signedTransactionInfo": signed })).into_response(),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
    }
}

fn is_for_this_app(TokenData { header, claims }: TokenData<Value>) -> bool {
    header.kid.as_deref() == Some(KEY_ID)
        && header.typ.as_deref() == Some("JWT")
        && claims["bid"] == BUNDLE_ID
}

fn refusal(status: StatusCode, code: u32, message: &str) -> Response {
    (status, Json(json!({ "errorCode": code, "errorMessage": message }))).into_response()
}

fn environment_of(purchase: &Purchase) -> &'static str {
    if purchase.is_test { "Sandbox" } else { "Production" }
}

fn transaction(id: &str, purchase: &Purchase) -> Value {
    let now = get_current_timestamp() * 1000;
    let mut payload = json!({
        "transactionId": id,
        "originalTransactionId": id,
        "bundleId": if purchase.for_other_app { "com.example.other" } else { BUNDLE_ID },
        "productId": purchase.product_id,
        "type": "Consumable",
        "quantity": purchase.quantity,
        "price": purchase.amount.saturating_mul(Decimal::ONE_THOUSAND).to_i64(),
        "currency": purchase.currency,
        "purchaseDate": now,
        "originalPurchaseDate": now,
        "signedDate": now,
        "environment": environment_of(purchase),
        "inAppOwnershipType": "PURCHASED",
        "transactionReason": "PURCHASE",
    });
    if let Ok(token) = Uuid::parse_str(&purchase.order_id) {
        payload["appAccountToken"] = json!(token.to_string());
    }
    let (kind, thousandths_of_a_percent) = match purchase.state {
        State::Refunded => ("REFUND_FULL", 100_000),
        State::PartlyRefunded => ("REFUND_PRORATED", 50_000),
        _ => return payload,
    };
    payload["revocationDate"] = json!(now);
    payload["revocationReason"] = json!(0);
    payload["revocationType"] = json!(kind);
    payload["revocationPercentage"] = json!(thousandths_of_a_percent);
    payload
}
