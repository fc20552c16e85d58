//! A proof of payment, and the reasons for which one is not credited.

use provider_clients::{Mismatch, ProviderError, ProviderKind, Rejection};

use crate::prelude::*;

/// A payment, and what it is said to pay for. It is all that a job needs in order to ask again.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Proof {
    pub provider: ProviderKind,
    pub payment_id: String,
    #[serde(flatten)]
    pub order: Order,
}

/// Who asks, and for which charge.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum Order {
    /// A member, for a charge that they created.
    Created { member_id: Id, charge_id: Id },
    /// A member, for a store purchase that becomes a charge once the store confirms it.
    Purchased { member_id: Id, product_id: String },
    /// A provider's authenticated webhook.
    Notified { charge_id: String },
}

impl Order {
    pub fn member_id(&self) -> Option<&Id> {
        match self {
            Self::Created { member_id, .. } | Self::Purchased { member_id, .. } => Some(member_id),
            Self::Notified { .. } => None,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum NotCredited {
    #[error("the charge is missing, another member's or on another gateway")]
    NotOwn,
    #[error("the provider tells of an order that is no charge of its gateway")]
    UnknownOrder,
    #[error("the payment has paid for another charge")]
    Spent,
    #[error("the charge was refunded")]
    Refunded,
    #[error("the charge already has another payment")]
    SecondPayment,
    #[error("a refund notice with another payment id closed the charge before this sale")]
    ClosedByRefund,
    #[error("an admin has settled the payment")]
    Resolved,
    #[error("the payment is confirmed, but the credit was not stored")]
    NotStored(#[source] Unexpected),
    #[error("the provider is not configured")]
    NotConfigured,
    #[error(transparent)]
    Provider(#[from] ProviderError),
    #[error(transparent)]
    Unexpected(#[from] Unexpected),
}

/// What the server still owes a payment that it did not credit.
pub enum FollowUp {
    /// There may be money.
    AskAgain,
    /// There is money.
    Review,
}

impl NotCredited {
    /// `None`: there is no money, or it is accounted for.
    pub fn follow_up(&self) -> Option<FollowUp> {
        use ProviderError::{Mismatched, Pending, Rejected, Unavailable};
        match self {
            Self::NotOwn
            | Self::Spent
            | Self::Refunded
            | Self::Resolved
            | Self::Provider(Rejected(_)) => None,
            Self::Provider(Pending | Unavailable(_))
            | Self::NotConfigured
            | Self::NotStored(_)
            | Self::Unexpected(_) => Some(FollowUp::AskAgain),
            Self::Provider(Mismatched(_))
            | Self::SecondPayment
            | Self::ClosedByRefund
            | Self::UnknownOrder => Some(FollowUp::Review),
        }
    }

    /// Whether the provider has called the payment pending or paid, so the proof is not made up.
    pub fn is_acknowledged_by(&self, provider: ProviderKind) -> bool {
        match self {
            // From Apple, this only means that it does not know the id yet.
            Self::Provider(ProviderError::Pending) => provider != ProviderKind::Apple,
            Self::NotStored(_) => true,
            _ => false,
        }
    }

    /// The error for the caller. The log gets the exact reason.
    pub fn raise(self) -> Raised<sets::ChargeCompletion> {
        use ProviderError::{Mismatched, Pending, Rejected, Unavailable};
        match self {
            Self::Refunded | Self::Provider(Rejected(Rejection::Refunded)) => {
                errors::PaymentAlreadyRefunded.with_cause(self).into()
            }
            // The holder of somebody else's proof learns nothing about it.
            Self::NotOwn
            | Self::Spent
            | Self::Provider(Rejected(_) | Mismatched(Mismatch::OtherOwner)) => {
                errors::PaymentInfoInvalid.with_cause(self).into()
            }
            Self::Provider(Mismatched(_))
            | Self::SecondPayment
            | Self::ClosedByRefund
            | Self::Resolved
            | Self::UnknownOrder => errors::PaymentInReview.with_cause(self).into(),
            Self::Provider(Pending) => errors::PaymentPending.into(),
            Self::Provider(Unavailable(_)) => {
                errors::PaymentProviderUnavailable.with_cause(self).into()
            }
            Self::NotConfigured => errors::PaymentProviderNotConfigured.into(),
            Self::NotStored(error) | Self::Unexpected(error) => error.into(),
        }
    }
}
