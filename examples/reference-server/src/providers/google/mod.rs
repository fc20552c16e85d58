//! Google Play's product purchases: looking one up, and consuming it.

mod account;

use async_trait::async_trait;
use reqwest::header::CONTENT_LENGTH;
use reqwest::{Client, RequestBuilder, StatusCode, Url};
use serde::Deserialize;

pub(super) use self::account::ServiceAccount;
use super::http::{Answer, Endpoint};
use super::{Claim, Payment, Provider, ProviderError, Rejection, require};

const CONSUMED: u8 = 1;
const LICENSE_TEST: u8 = 0;

pub(super) struct Google {
    pub(super) http: Client,
    pub(super) endpoint: Endpoint,
    pub(super) package_name: String,
    pub(super) account: ServiceAccount,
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
        require(
            purchase.obfuscated_external_account_id.as_deref() == Some(claim.buyer_id),
            Rejection::OtherBuyer,
        )?;
        require(
            purchase.product_id.as_deref().is_none_or(|id| id == claim.product_id),
            Rejection::OtherProduct,
        )?;
        require(purchase.quantity.unwrap_or(1) == 1, Rejection::OtherProduct)?;
        purchase.require_purchased()?;
        // The other types are promo codes and rewards for watching an advertisement.
        require(matches!(purchase.purchase_type, None | Some(LICENSE_TEST)), Rejection::NotPaid)?;
        Ok(Payment {
            id: purchase.purchase_token.unwrap_or_else(|| claim.payment_id.to_owned()),
            is_test: purchase.purchase_type.is_some(),
        })
    }

    async fn consume(&self, product_id: &str, payment_id: &str) -> Result<(), ProviderError> {
        let url = self.url(product_id, &format!("{payment_id}:consume"));
        let answer = self.call(|| self.http.post(url.clone()).header(CONTENT_LENGTH, 0)).await?;
        // A success has no body to tell it from a proxy's 200, and the answer to a second consume is not
        // documented. The purchase itself settles both.
        let purchase = self.look_up(product_id, payment_id).await?;
        if purchase.consumption_state == Some(CONSUMED) {
            return Ok(());
        }
        purchase.require_purchased()?;
        Err(answer.unexpected("the purchase is not consumed yet"))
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
            "purchaseTokenDoesNotMatchPackageName" => Rejection::OtherApp.into(),
            "purchaseTokenDoesNotMatchProductId" => Rejection::OtherProduct.into(),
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
            0 => Ok(()),
            1 => Err(Rejection::NotPaid.into()),
            2 => Err(ProviderError::Pending),
            other => Err(ProviderError::Unavailable(format!("the purchase has state {other}"))),
        }
    }
}
