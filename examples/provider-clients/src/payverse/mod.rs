//! Payverse's transaction inquiry. The protocol is taken from third-party integrations.

mod webhook;

use async_trait::async_trait;
use reqwest::Client;
use reqwest::header::{HeaderMap, HeaderValue, InvalidHeaderValue};
use serde::Deserialize;

pub use self::webhook::{PayverseNotice, PayverseWebhook, WebhookRefusal};
use crate::amount::Amount;
use crate::http::{Answer, Endpoint};
use crate::secret::Secret;
use crate::{Claim, Mismatch, Payment, Provider, ProviderError, Rejection, require};

/// The `transactionType` of a payment. What the other types mean is not known.
const PAYMENT: &str = "0040";

pub(crate) struct Payverse {
    http: Client,
    endpoint: Endpoint,
    credentials: HeaderMap,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Inquiry {
    result_status: String,
    transaction_status: String,
    transaction_type: Option<String>,
    tid: String,
    order_id: String,
    request_currency: String,
    request_amount: Amount,
}

impl Payverse {
    pub(crate) fn new(
        http: Client,
        endpoint: Endpoint,
        mid: &str,
        client_key: &Secret,
    ) -> Result<Self, InvalidHeaderValue> {
        let mut client_key = HeaderValue::from_str(client_key.expose())?;
        client_key.set_sensitive(true);
        let mut credentials = HeaderMap::new();
        credentials.insert("mid", mid.parse()?);
        credentials.insert("clientkey", client_key);
        Ok(Self { http, endpoint, credentials })
    }
}

#[async_trait]
impl Provider for Payverse {
    async fn verify(&self, claim: &Claim<'_>) -> Result<Payment, ProviderError> {
        let url = self.endpoint.join(&["payment", "search", "transaction", claim.payment_id]);
        let answer = Answer::to(self.http.get(url).headers(self.credentials.clone())).await?;
        // No known code tells an unknown `tid` from refused keys, so a failed inquiry rejects nothing.
        let inquiry: Inquiry = answer.success()?;
        if inquiry.result_status != "SUCCESS" {
            return Err(answer.unexpected("the inquiry failed"));
        }
        match (inquiry.transaction_status.as_str(), inquiry.transaction_type.as_deref()) {
            ("SUCCESS", Some(PAYMENT)) => {}
            ("PROCESSING" | "PENDING", _) => return Err(ProviderError::Pending),
            ("DECLINE" | "FAILED", _) => return Err(Rejection::NotPaid.into()),
            other => return Err(answer.unexpected(&format!("the transaction is {other:?}"))),
        }
        require(inquiry.order_id == claim.order_id, Mismatch::OtherOwner)?;
        let is_exact = inquiry.request_amount.value == claim.amount
            && inquiry.request_currency == claim.currency;
        require(is_exact, Mismatch::OtherAmount)?;
        Ok(Payment { id: inquiry.tid, is_test: false })
    }
}
