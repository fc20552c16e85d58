//! Clients for the payment providers, behind one trait.
//!
//! They have met only `provider-sandbox`, never a live provider.

mod amount;
mod apple;
mod bootpay;
mod config;
mod error;
mod google;
mod guard;
mod http;
mod jwt;
mod payverse;
mod registry;
mod secret;

use async_trait::async_trait;
use rust_decimal::Decimal;

pub use self::config::ProviderConfig;
pub use self::error::{Mismatch, ProviderError, Rejection};
pub use self::guard::{MAX_PAYMENT_ID, could_be_payment_id};
pub use self::payverse::{PayverseNotice, PayverseWebhook, WebhookRefusal};
pub use self::registry::{ProviderKind, Providers};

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
    /// Whether this buyer may pay with a purchase for which no money moved.
    pub may_be_test: bool,
}

/// A payment that the provider confirmed and that matches its claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Payment {
    /// The provider's id for it, always equal to the claim's.
    pub id: String,
    /// No money moved, and the claim allowed that.
    pub is_test: bool,
}

fn require(condition: bool, otherwise: impl Into<ProviderError>) -> Result<(), ProviderError> {
    if condition { Ok(()) } else { Err(otherwise.into()) }
}
