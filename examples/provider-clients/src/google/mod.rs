//! Google Play's product purchases: looking one up, and consuming it.

mod account;

use async_trait::async_trait;
use reqwest::header::CONTENT_LENGTH;
use reqwest::{Client, RequestBuilder, StatusCode, Url};
use serde::Deserialize;

pub(crate) use self::account::ServiceAccount;
use crate::http::{Answer, Endpoint};
use crate::{Claim, Mismatch, Payment, Provider, ProviderError, Rejection, require};

const CONSUMED: u8 = 1;
const LICENSE_TEST: u8 = 0;

pub(crate) struct Google {
    pub(crate) http: Client,
    pub(crate) endpoint: Endpoint,
    pub(crate) package_name: String,
    pub(crate) account: ServiceAccount,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Purchase {
    purchase_state: u8,
    consumption_state: Option<u8>,
    /// Absent when money was paid.
    purchase_type: Option<u8>,
    purchase_token: Option<String>,
    product_id: Option<String>,
    quantity: Option<u32>,
    refundable_quantity: Option<u32>,
    obfuscated_external_account_id: Option<String>,
}

#[derive(Deserialize)]
struct Refusal {
    error: Causes,
}

#[derive(Deserialize)]
struct Causes {
    errors: Vec<Cause>,
}

#[derive(Deserialize)]
struct Cause {
    reason: String,
}

#[async_trait]
impl Provider for Google {
    async fn verify(&self, claim: &Claim<'_>) -> Result<Payment, ProviderError> {
        let purchase = self.look_up(claim.product_id, claim.payment_id).await?;
        let is_test = purchase.purchase_type == Some(LICENSE_TEST);
        require(claim.may_be_test || !is_test, Rejection::TestPurchase)?;
        // The other types are promo codes and rewards for watching an advertisement.
        require(is_test || purchase.purchase_type.is_none(), Rejection::NotPaid)?;
        purchase.require_purchased()?;
        let buyer_id = purchase.obfuscated_external_account_id.ok_or(Mismatch::NoOwner)?;
        require(buyer_id == claim.buyer_id, Mismatch::OtherOwner)?;
        let is_this_product = purchase.product_id.is_none_or(|id| id == claim.product_id);
        require(is_this_product, Mismatch::OtherProduct)?;
        require(purchase.quantity.unwrap_or(1) == 1, Mismatch::OtherQuantity)?;
        let id = purchase.purchase_token.unwrap_or_else(|| claim.payment_id.to_owned());
        Ok(Payment { id, is_test })
    }

    async fn consume(&self, product_id: &str, payment_id: &str) -> Result<(), ProviderError> {
        let url = self.url(product_id, &format!("{payment_id}:consume"));
        let answer = self.call(|| self.http.post(url.clone()).header(CONTENT_LENGTH, 0)).await?;
        // A success has no body to tell it from a proxy's 200, and the answer to a second consume is not
        // documented. The purchase itself settles both.
        let purchase = self.look_up(product_id, payment_id).await?;
        purchase.require_purchased()?;
        let is_consumed = purchase.consumption_state == Some(CONSUMED);
        require(is_consumed, answer.unexpected("the purchase is not consumed yet"))
    }
}

impl Google {
    async fn look_up(&self, product_id: &str, token: &str) -> Result<Purchase, ProviderError> {
        let answer = self.call(|| self.http.get(self.url(product_id, token))).await?;
        let Some(cause) =
            answer.refusal().and_then(|refusal: Refusal| refusal.error.errors.into_iter().next())
        else {
            return answer.success();
        };
        Err(match cause.reason.as_str() {
            "invalid" | "invalidValue" | "notFound" | "purchaseTokenNotFound" => {
                Rejection::NotFound.into()
            }
            _ if answer.status == StatusCode::GONE => Rejection::NotFound.into(),
            "purchaseTokenDoesNotMatchPackageName" => Rejection::OtherApp.into(),
            "purchaseTokenDoesNotMatchProductId" => Mismatch::OtherProduct.into(),
            other => answer.unexpected(&format!("{other:?}")),
        })
    }

    /// Sends a request under the held access token, and once more under a new one if that is refused.
    async fn call(&self, request: impl Fn() -> RequestBuilder) -> Result<Answer, ProviderError> {
        let token = self.account.access_token(&self.http, None).await?;
        let answer = Answer::to(request().bearer_auth(&token)).await?;
        if answer.status != StatusCode::UNAUTHORIZED {
            return Ok(answer);
        }
        let token = self.account.access_token(&self.http, Some(&token)).await?;
        Answer::to(request().bearer_auth(token)).await
    }

    fn url(&self, product_id: &str, token: &str) -> Url {
        let app = ["androidpublisher", "v3", "applications", &self.package_name];
        self.endpoint
            .join(&[&app[..], &["purchases", "products", product_id, "tokens", token]].concat())
    }
}

impl Purchase {
    fn require_purchased(&self) -> Result<(), ProviderError> {
        match self.purchase_state {
            // A refund that does not revoke the purchase leaves its state as it was.
            0 => require(self.refundable_quantity != Some(0), Rejection::Refunded),
            1 => Err(Rejection::NotPaid.into()),
            2 => Err(ProviderError::Pending),
            other => Err(ProviderError::Unavailable(format!("the purchase has state {other}"))),
        }
    }
}
