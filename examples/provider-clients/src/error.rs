//! Why a payment is not to be credited.
//!
//! Each client first asks whether there is money, and only then what it is for. So a [`Rejection`]
//! is safe to forget, and a [`Mismatch`] never is.

/// Why a payment is not to be credited now.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProviderError {
    /// The money may still arrive.
    #[error("the payment is pending")]
    Pending,
    /// Nothing was learned about the payment. The text is for the log, and holds no secret.
    #[error("the provider is unavailable: {0}")]
    Unavailable(String),
    /// The merchant has no money from this proof.
    #[error(transparent)]
    Rejected(#[from] Rejection),
    /// The merchant has money from this proof, but not what the claim describes.
    #[error(transparent)]
    Mismatched(#[from] Mismatch),
}

/// Why the merchant has no money from a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    /// The provider knows no such payment, or no longer keeps it.
    #[error("the provider knows no such payment")]
    NotFound,
    /// It was declined or cancelled.
    #[error("the payment was declined or cancelled")]
    NotPaid,
    /// It was refunded in full.
    #[error("the payment was refunded")]
    Refunded,
    /// It is a test purchase, and the claim allows none.
    #[error("the payment is a test purchase")]
    TestPurchase,
    /// It was made in another app.
    #[error("the payment is for another app")]
    OtherApp,
}

/// How a real payment differs from its claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    /// It names another order, or on Google Play another buyer.
    #[error("the payment is for another order or buyer")]
    OtherOwner,
    /// The app gave the store no order or buyer to record.
    #[error("the payment names no order or buyer")]
    NoOwner,
    /// It pays for another product.
    #[error("the payment is for another product")]
    OtherProduct,
    /// It pays for more than one of the product.
    #[error("the payment is for more than one of the product")]
    OtherQuantity,
    /// Its amount or currency differs.
    #[error("the payment is for another amount")]
    OtherAmount,
    /// Some of the money was given back.
    #[error("the payment was refunded in part")]
    PartlyRefunded,
    /// A refund has failed or is under way.
    #[error("a refund of the payment has failed or is under way")]
    RefundUnfinished,
}
