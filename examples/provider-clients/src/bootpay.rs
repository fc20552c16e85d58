//! Bootpay's receipt lookup, version 2. Hecto is the same under its own keys.

use async_trait::async_trait;
use reqwest::Client;
use reqwest::header::ACCEPT;
use serde::Deserialize;
use serde_json::Value;

use crate::amount::Amount;
use crate::http::{Answer, Endpoint};
use crate::secret::Secret;
use crate::{Claim, Mismatch, Payment, Provider, ProviderError, Rejection, require};

pub(crate) struct Bootpay {
    pub(crate) http: Client,
    pub(crate) endpoint: Endpoint,
    pub(crate) client_key: Secret,
    pub(crate) secret_key: Secret,
}

#[derive(Deserialize)]
struct Receipt {
    receipt_id: String,
    order_id: String,
    price: Amount,
    cancelled_price: Amount,
    currency: Option<String>,
    status: i32,
    sandbox: bool,
}

#[derive(Deserialize)]
struct Refusal {
    /// Declared as a number and observed as a string.
    error_code: Value,
}

#[async_trait]
impl Provider for Bootpay {
    async fn verify(&self, claim: &Claim<'_>) -> Result<Payment, ProviderError> {
        let request = self
            .http
            .get(self.endpoint.join(&["receipt", claim.payment_id]))
            .basic_auth(self.client_key.expose(), Some(self.secret_key.expose()))
            .header(ACCEPT, "application/json");
        let answer = Answer::to(request).await?;
        match answer.refusal() {
            Some(Refusal { error_code }) if error_code == "RC_NOT_FOUND" => {
                Err(Rejection::NotFound.into())
            }
            Some(Refusal { error_code }) => Err(answer.unexpected(&error_code.to_string())),
            None => answer.success::<Receipt>()?.settle(claim),
        }
    }
}

impl Receipt {
    fn settle(self, claim: &Claim<'_>) -> Result<Payment, ProviderError> {
        require(claim.may_be_test || !self.sandbox, Rejection::TestPurchase)?;
        self.require_paid()?;
        require(self.order_id == claim.order_id, Mismatch::OtherOwner)?;
        let currency = self.currency.as_deref().unwrap_or("KRW");
        let is_exact = self.price.value == claim.amount && currency == claim.currency;
        require(is_exact, Mismatch::OtherAmount)?;
        Ok(Payment { id: self.receipt_id, is_test: self.sandbox })
    }

    fn require_paid(&self) -> Result<(), ProviderError> {
        let cancelled = self.cancelled_price.value;
        match self.status {
            1 if cancelled.is_zero() => Ok(()),
            // 20 is a cancellation of any size.
            1 | 20 if cancelled >= self.price.value => Err(Rejection::Refunded.into()),
            1 | 20 => Err(Mismatch::PartlyRefunded.into()),
            -20 | -30 => Err(Mismatch::RefundUnfinished.into()),
            // Waiting for the buyer, the merchant's confirmation, the approval, or a deposit.
            0 | 2 | 3 | 5 => Err(ProviderError::Pending),
            -3..=-1 => Err(Rejection::NotPaid.into()),
            other => Err(ProviderError::Unavailable(format!("the receipt has status {other}"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settle(status: i32, cancelled_price: u32) -> Result<Payment, ProviderError> {
        let json = format!(
            r#"{{"receipt_id":"r","order_id":"o","price":1000.0,"cancelled_price":{cancelled_price},
                "status":{status},"sandbox":false}}"#
        );
        let claim = Claim {
            payment_id: "r",
            order_id: "o",
            buyer_id: "",
            product_id: "",
            amount: 1000.into(),
            currency: "KRW",
            may_be_test: false,
        };
        serde_json::from_str::<Receipt>(&json).unwrap().settle(&claim)
    }

    #[test]
    fn a_receipt_without_a_currency_is_in_won() {
        assert_eq!(settle(1, 0), Ok(Payment { id: "r".into(), is_test: false }));
    }

    #[test]
    fn a_paid_receipt_with_a_cancelled_amount_is_not_credited() {
        assert_eq!(settle(1, 1), Err(Mismatch::PartlyRefunded.into()));
        assert_eq!(settle(1, 1000), Err(Rejection::Refunded.into()));
    }

    #[test]
    fn an_unknown_status_decides_nothing() {
        assert!(matches!(settle(77, 0), Err(ProviderError::Unavailable(_))));
    }
}
