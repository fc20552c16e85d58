//! The App Store Server API's Get Transaction Info, in its production and sandbox environments.

mod signer;

use std::sync::Arc;

use axum::extract::{self, Path};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use rcgen::{KeyPair, PKCS_ECDSA_P256_SHA256};
use ring::signature::ECDSA_P256_SHA256_FIXED;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use serde_json::{Value, json};
use uuid::Uuid;

pub use self::signer::Forgery;
use self::signer::Signer;
use crate::jwt::{self, Jwt, PublicKey};
use crate::ledger::Ledger;
use crate::{Fault, Gateway, Purchase, Service, State};

const BUNDLE_ID: &str = "com.example.cans";
const ISSUER_ID: &str = "00000000-0000-4000-8000-000000000000";
const KEY_ID: &str = "SANDBOXKEY";

struct AppStore {
    ledger: Arc<Ledger>,
    api_key: PublicKey,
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
    let api_key = PublicKey::new(&ECDSA_P256_SHA256_FIXED, api_key.public_key_raw().to_vec());
    let routes = Router::new()
        .route("/{environment}/inApps/v1/transactions/{transaction_id}", get(transaction_info))
        .with_state(Arc::new(AppStore { ledger, api_key, signer }));
    Ok(Service { routes, settings })
}

async fn transaction_info(
    extract::State(store): extract::State<Arc<AppStore>>,
    Path((environment, transaction_id)): Path<(String, String)>,
    headers: HeaderMap,
) -> Response {
    let token = jwt::bearer_token(&headers).and_then(|token| jwt::verify(token, &store.api_key));
    if !token.is_some_and(is_for_this_app) {
        return StatusCode::UNAUTHORIZED.into_response();
    }
    let purchase = store.ledger.find(Gateway::Apple, &transaction_id).filter(|purchase| {
        environment == environment_of(purchase)
            && matches!(purchase.state, State::Paid | State::Refunded)
    });
    let Some(purchase) = purchase else {
        let error = json!({ "errorCode": 4_040_010, "errorMessage": "Transaction id not found." });
        return (StatusCode::NOT_FOUND, Json(error)).into_response();
    };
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

fn is_for_this_app(Jwt { header, claims }: Jwt) -> bool {
    header == json!({ "alg": "ES256", "kid": KEY_ID, "typ": "JWT" })
        && claims["iss"] == ISSUER_ID
        && claims["aud"] == "appstoreconnect-v1"
        && claims["bid"] == BUNDLE_ID
}

fn environment_of(purchase: &Purchase) -> &'static str {
    if purchase.is_test { "Sandbox" } else { "Production" }
}

fn transaction(id: &str, purchase: &Purchase) -> Value {
    let now = jwt::unix_seconds() * 1000;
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
    if purchase.state == State::Refunded {
        payload["revocationDate"] = json!(now);
        payload["revocationReason"] = json!(0);
    }
    payload
}
