//! The rules that hold for every provider.

use std::time::Duration;

use async_trait::async_trait;

use super::{Claim, MAX_PAYMENT_ID, Payment, Provider, ProviderError, Rejection, require};

/// Puts a client under one deadline, however many requests it makes, and screens ids and test purchases.
pub(super) struct Guarded<P> {
    pub(super) client: P,
    pub(super) timeout: Duration,
    pub(super) accept_test_purchases: bool,
}

#[async_trait]
impl<P: Provider> Provider for Guarded<P> {
    async fn verify(&self, claim: &Claim<'_>) -> Result<Payment, ProviderError> {
        require(could_be_id(claim.payment_id), Rejection::NotFound)?;
        let payment = self.in_time(self.client.verify(claim)).await?;
        // Were two spellings of one id both accepted, the payment could be credited under each.
        require(payment.id == claim.payment_id, Rejection::NotFound)?;
        require(self.accept_test_purchases || !payment.is_test, Rejection::TestPurchase)?;
        Ok(payment)
    }

    async fn consume(&self, product_id: &str, payment_id: &str) -> Result<(), ProviderError> {
        require(could_be_id(payment_id), Rejection::NotFound)?;
        self.in_time(self.client.consume(product_id, payment_id)).await
    }
}

impl<P> Guarded<P> {
    async fn in_time<T>(
        &self,
        call: impl Future<Output = Result<T, ProviderError>>,
    ) -> Result<T, ProviderError> {
        let late = |_| ProviderError::Unavailable(format!("no answer within {:?}", self.timeout));
        tokio::time::timeout(self.timeout, call).await.map_err(late)?
    }
}

/// No escaping can keep `.` and `..` in a URL's path.
fn could_be_id(text: &str) -> bool {
    !matches!(text, "" | "." | "..")
        && text.len() <= MAX_PAYMENT_ID
        && text.bytes().all(|byte| byte.is_ascii_graphic())
}
