//! Google's service-account token endpoint, and Google Play's product purchases.

mod key;

use std::sync::Arc;

use axum::extract::{self, Path};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Form, Json, Router};
use jsonwebtoken::{Algorithm, get_current_timestamp};
use serde::Deserialize;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::jwt::{self, Verifier};
use crate::ledger::Ledger;
use crate::{Gateway, Purchase, Service, State};

const PACKAGE_NAME: &str = "com.example.cans";
const CLIENT_EMAIL: &str = "sandbox@example.com";
const AUDIENCE: &str = "https://oauth2.googleapis.com/token";
const SCOPE: &str = "https://www.googleapis.com/auth/androidpublisher";
const PURCHASE_PATH: &str =
    "/androidpublisher/v3/applications/{package}/purchases/products/{product}/tokens/{token}";

struct Play {
    ledger: Arc<Ledger>,
    account: Verifier,
}

#[derive(Deserialize)]
struct Grant {
    grant_type: String,
    assertion: String,
}

#[derive(Deserialize)]
struct PurchasePath {
    package: String,
    product: String,
    token: String,
}

/// An error's status and `reason`.
struct Refusal(StatusCode, &'static str);

pub(crate) fn service(ledger: Arc<Ledger>, url: String) -> Service {
    let key_file = json!({
        "type": "service_account",
        "client_email": CLIENT_EMAIL,
        "private_key_id": "sandbox",
        "private_key": key::private_pem(),
        "token_uri": format!("{url}/token"),
    });
    let account = Verifier::new(key::public(), Algorithm::RS256, CLIENT_EMAIL, AUDIENCE);
    Service {
        routes: Router::new()
            .route("/token", post(issue_token))
            .route(PURCHASE_PATH, get(get_purchase).post(consume))
            .with_state(Arc::new(Play { ledger, account })),
        settings: vec![
            ("GOOGLE_URL", url),
            ("GOOGLE_PACKAGE_NAME", PACKAGE_NAME.to_owned()),
            ("GOOGLE_SERVICE_ACCOUNT_KEY", key_file.to_string()),
        ],
    }
}

async fn issue_token(
    extract::State(play): extract::State<Arc<Play>>,
    Form(grant): Form<Grant>,
) -> Response {
    let is_granted = grant.grant_type == "urn:ietf:params:oauth:grant-type:jwt-bearer"
        && play
            .account
            .verify(&grant.assertion)
            .is_some_and(|token| token.claims["scope"] == SCOPE);
    if !is_granted {
        let error =
            json!({ "error": "invalid_grant", "error_description": "The assertion was refused." });
        return (StatusCode::BAD_REQUEST, Json(error)).into_response();
    }
    let token = Uuid::new_v4().to_string();
    play.ledger.notes().access_tokens.insert(token.clone());
    Json(json!({ "access_token": token, "expires_in": 3599, "token_type": "Bearer" }))
        .into_response()
}

async fn get_purchase(
    extract::State(play): extract::State<Arc<Play>>,
    Path(path): Path<PurchasePath>,
    headers: HeaderMap,
) -> Result<Json<Value>, Refusal> {
    let purchase = play.find(&path, &headers)?;
    let is_consumed = u8::from(play.ledger.notes().consumed.contains(&path.token));
    let mut answer = json!({
        "kind": "androidpublisher#productPurchase",
        "purchaseTimeMillis": (get_current_timestamp() * 1000).to_string(),
        "purchaseState": match purchase.state {
            State::Declined => 1,
            State::Pending => 2,
            // A refund that does not revoke the purchase leaves it in this state.
            _ => 0,
        },
        "refundableQuantity": if purchase.state == State::Refunded { 0 } else { purchase.quantity },
        "consumptionState": is_consumed,
        "acknowledgementState": is_consumed,
        "regionCode": "KR",
    });
    if !purchase.buyer_id.is_empty() {
        answer["obfuscatedExternalAccountId"] = json!(purchase.buyer_id);
    }
    if purchase.quantity != 1 {
        answer["quantity"] = json!(purchase.quantity);
    }
    if purchase.is_test {
        answer["purchaseType"] = json!(0);
    }
    Ok(Json(answer))
}

async fn consume(
    extract::State(play): extract::State<Arc<Play>>,
    Path(path): Path<PurchasePath>,
    headers: HeaderMap,
) -> Result<StatusCode, Refusal> {
    let token = path
        .token
        .strip_suffix(":consume")
        .ok_or(Refusal(StatusCode::NOT_FOUND, "notFound"))?
        .to_owned();
    let path = PurchasePath { token, ..path };
    if play.find(&path, &headers)?.state == State::Paid
        && play.ledger.notes().consumed.insert(path.token)
    {
        Ok(StatusCode::NO_CONTENT)
    } else {
        Err(Refusal(StatusCode::BAD_REQUEST, "productNotOwnedByUser"))
    }
}

impl Play {
    fn find(&self, path: &PurchasePath, headers: &HeaderMap) -> Result<Purchase, Refusal> {
        if !jwt::bearer_token(headers)
            .is_some_and(|token| self.ledger.notes().access_tokens.contains(token))
        {
            return Err(Refusal(StatusCode::UNAUTHORIZED, "authError"));
        }
        if path.package != PACKAGE_NAME {
            return Err(Refusal(StatusCode::FORBIDDEN, "userInsufficientPermission"));
        }
        match self.ledger.find(Gateway::Google, &path.token) {
            None => Err(Refusal(StatusCode::BAD_REQUEST, "invalidValue")),
            Some(purchase) if purchase.for_other_app => {
                Err(Refusal(StatusCode::BAD_REQUEST, "purchaseTokenDoesNotMatchPackageName"))
            }
            Some(purchase) if purchase.product_id != path.product => {
                Err(Refusal(StatusCode::BAD_REQUEST, "purchaseTokenDoesNotMatchProductId"))
            }
            Some(purchase) if purchase.state == State::Expired => {
                Err(Refusal(StatusCode::GONE, "purchaseTokenNoLongerValid"))
            }
            Some(purchase) => Ok(purchase),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let Self(status, reason) = self;
        let message = "The request was refused.";
        let errors =
            [json!({ "domain": "androidpublisher", "reason": reason, "message": message })];
        let error = json!({ "code": status.as_u16(), "message": message, "errors": errors });
        (status, Json(json!({ "error": error }))).into_response()
    }
}
