//! The rules that hold for every provider.

use std::time::Duration;

use async_trait::async_trait;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::http::unavailable;
use crate::{Claim, Payment, Provider, ProviderError, Rejection, require};

/// The most bytes in a payment id. Google Play's tokens are the longest, at several hundred.
pub const MAX_PAYMENT_ID: usize = 2048;
/// A burst takes turns. Started together, its calls would slow each other past their deadlines.
const CALLS_AT_ONCE: usize = 16;
/// How many timeouts a call waits for its turn, so that no queue grows behind a silent provider.
const TIMEOUTS_IN_QUEUE: u32 = 3;

/// Puts a client under one deadline, however many requests it makes, and screens ids.
pub(crate) struct Guarded<P> {
    client: P,
    turns: Semaphore,
    timeout: Duration,
}

#[async_trait]
impl<P: Provider> Provider for Guarded<P> {
    async fn verify(&self, claim: &Claim<'_>) -> Result<Payment, ProviderError> {
        require(could_be_payment_id(claim.payment_id), Rejection::NotFound)?;
        let payment = self.in_time(self.client.verify(claim)).await?;
        // Were two spellings of one id both accepted, the payment could be credited under each.
        require(payment.id == claim.payment_id, Rejection::NotFound)?;
        Ok(payment)
    }

    async fn consume(&self, product_id: &str, payment_id: &str) -> Result<(), ProviderError> {
        require(could_be_payment_id(payment_id), Rejection::NotFound)?;
        self.in_time(self.client.consume(product_id, payment_id)).await
    }
}

impl<P> Guarded<P> {
    pub(crate) fn new(client: P, timeout: Duration) -> Self {
        Self { client, turns: Semaphore::new(CALLS_AT_ONCE), timeout }
    }

    async fn in_time<T>(
        &self,
        call: impl Future<Output = Result<T, ProviderError>>,
    ) -> Result<T, ProviderError> {
        let busy = |_| ProviderError::Unavailable("too many calls are waiting for it".into());
        let turn = timeout(self.timeout * TIMEOUTS_IN_QUEUE, self.turns.acquire());
        let _turn = turn.await.map_err(busy)?.map_err(unavailable)?;
        let late = |_| ProviderError::Unavailable(format!("no answer within {:?}", self.timeout));
        timeout(self.timeout, call).await.map_err(late)?
    }
}

/// Whether `text` is visible ASCII of a possible length. No provider is asked about any other.
pub fn could_be_payment_id(text: &str) -> bool {
    // No escaping can keep `.` and `..` in a URL's path.
    !matches!(text, "" | "." | "..")
        && text.len() <= MAX_PAYMENT_ID
        && text.bytes().all(|byte| byte.is_ascii_graphic())
}
