//! Clients for the payment providers, behind one trait.

mod amount;
mod apple;
mod bootpay;
mod config;
mod google;
mod guard;
pub mod http;
mod jwt;
mod payverse;
mod registry;
mod secret;
#[cfg(test)]
mod tests;

use async_trait::async_trait;
use rust_decimal::Decimal;

pub use self::config::ProviderConfig;
pub use self::payverse::{PayverseNotice, PayverseWebhook, WebhookRefusal};
pub use self::registry::{ProviderKind, Providers};
pub use self::secret::Secret;

/// The most bytes in a payment id. A longer one is refused without asking the provider.
pub const MAX_PAYMENT_ID: usize = 512;

/// A payment provider.
#[async_trait]
pub trait Provider: Send + Sync {
    /// Asks the provider about a payment, and matches the answer against the claim.
    ///
    /// A payment verifies any number of times. Crediting it once is the caller's job.
    async fn verify(&self, claim: &Claim<'_>) -> Result<Payment, ProviderError>;

    /// Tells the provider that the goods were delivered. It is safe to repeat.
    ///
    /// Only Google Play needs this: it refunds a purchase that is not consumed within three days.
    async fn consume(&self, _product_id: &str, _payment_id: &str) -> Result<(), ProviderError> {
        Ok(())
    }
}

/// A buyer's proof, and what the server's own records say it must pay for.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    /// The proof: a Bootpay receipt id, Payverse `tid`, Apple transaction id or Google Play purchase token.
    pub payment_id: &'a str,
    /// The charge's id, which ties the payment to its buyer. Apple needs a UUID; Google Play has no use for it.
    pub order_id: &'a str,
    /// What the app gave Google Play as the obfuscated account id.
    pub buyer_id: &'a str,
    /// The product's id in the stores.
    pub product_id: &'a str,
    /// The price, in major units. The stores set their own, so only Bootpay and Payverse check it.
    pub amount: Decimal,
    /// The price's ISO 4217 code.
    pub currency: &'a str,
}

/// A payment that the provider confirmed and that matches its claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Payment {
    /// The provider's id for it, always equal to the claim's.
    pub id: String,
    /// No money moved. Such a payment verifies only where test purchases are accepted.
    pub is_test: bool,
}

/// Why a payment is not to be credited now.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProviderError {
    /// The money may still arrive.
    #[error("the payment is pending")]
    Pending,
    /// Nothing was learned about the payment. The text is for the log, and holds no secret.
    #[error("the provider is unavailable: {0}")]
    Unavailable(String),
    /// The proof does not pay for this claim.
    #[error(transparent)]
    Rejected(#[from] Rejection),
}

/// Why a proof does not pay for a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    /// The provider knows no such payment.
    #[error("the provider knows no such payment")]
    NotFound,
    /// It was declined or cancelled.
    #[error("the payment was declined or cancelled")]
    NotPaid,
    /// It was refunded, in full or in part.
    #[error("the payment was refunded")]
    Refunded,
    /// It is a test purchase, and those are not accepted.
    #[error("the payment is a test purchase")]
    TestPurchase,
    /// It pays for another order.
    #[error("the payment is for another order")]
    OtherOrder,
    /// Another member made it.
    #[error("the payment is another buyer's")]
    OtherBuyer,
    /// It was made in another app.
    #[error("the payment is for another app")]
    OtherApp,
    /// It pays for another product, or for more than one.
    #[error("the payment is for another product or quantity")]
    OtherProduct,
    /// Its amount or currency differs.
    #[error("the payment is for another amount")]
    OtherAmount,
}

fn require(condition: bool, otherwise: Rejection) -> Result<(), Rejection> {
    if condition { Ok(()) } else { Err(otherwise) }
}
