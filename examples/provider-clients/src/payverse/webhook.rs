//! Authenticates Payverse's webhook.

use std::net::IpAddr;

use ring::digest::{SHA512, digest};
use rust_decimal::Decimal;
use serde::Deserialize;
use serde_json::value::RawValue;
use subtle::ConstantTimeEq;

use crate::amount::Amount;
use crate::secret::Secret;

/// Tells Payverse's webhook from anyone else's request.
#[derive(Clone, Debug)]
pub struct PayverseWebhook {
    pub(crate) mid: String,
    pub(crate) secret_key: Secret,
    pub(crate) sources: Vec<IpAddr>,
}

/// What an authentic webhook reports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PayverseNotice {
    /// An order is said to be paid. The signature covers neither the outcome nor the payment id, so this
    /// proves nothing until [`Provider::verify`](crate::Provider::verify) confirms it.
    Paid {
        /// The charge's id.
        order_id: String,
        /// Payverse's `tid`.
        payment_id: String,
    },
    /// Money was given back. No known inquiry confirms that.
    Refunded {
        /// The charge's id.
        order_id: String,
        /// Payverse's `tid`. Whether it is the sale's or one of the refund's own is not known.
        payment_id: String,
        /// The payment's amount and currency, if the notice says that all of it went back.
        whole_amount: Option<(Decimal, String)>,
        /// The amount and time as the notice has them, which tell two partial refunds apart.
        details: String,
    },
    /// A sale or a refund was declined, so no money moved.
    Declined,
}

/// Why a request is not Payverse's webhook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WebhookRefusal {
    /// It came from an address that is not allowed.
    #[error("the source address is not allowed")]
    Source,
    /// Its body is not a notice.
    #[error("the body is not a Payverse notice")]
    Malformed,
    /// It was not signed with this merchant's key.
    #[error("the signature does not match")]
    Signature,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Body {
    #[serde(rename = "type")]
    kind: Kind,
    mid: String,
    tid: String,
    order_id: String,
    request_amount: Amount,
    result_status: String,
    approval_day: Option<String>,
    cancel_day: Option<String>,
    cancel_time: Option<String>,
    cancel_currency: Option<String>,
    /// Read later, so that a notice is not lost over an amount that is blank.
    cancel_amount: Option<Box<RawValue>>,
    sign: String,
}

#[derive(Deserialize, PartialEq)]
enum Kind {
    Sale,
    Refund,
}

impl Body {
    fn into_refund(self) -> PayverseNotice {
        let amount: Option<Amount> =
            self.cancel_amount.and_then(|raw| serde_json::from_str(raw.get()).ok());
        let whole_amount = amount
            .as_ref()
            .map(|amount| amount.value)
            .filter(|&amount| amount == self.request_amount.value)
            .zip(self.cancel_currency.clone());
        let amount = amount.map(|amount| amount.text);
        let details = [amount, self.cancel_currency, self.cancel_day, self.cancel_time];
        PayverseNotice::Refunded {
            order_id: self.order_id,
            payment_id: self.tid,
            whole_amount,
            details: details.into_iter().flatten().collect::<Vec<_>>().join(" "),
        }
    }
}

impl PayverseWebhook {
    /// Checks the sender's address and the body's signature.
    pub fn authenticate(
        &self,
        source: IpAddr,
        body: &[u8],
    ) -> Result<PayverseNotice, WebhookRefusal> {
        // A dual-stack listener reports an IPv4 peer as `::ffff:a.b.c.d`.
        if !self.sources.iter().any(|allowed| allowed.to_canonical() == source.to_canonical()) {
            return Err(WebhookRefusal::Source);
        }
        let body: Body = serde_json::from_slice(body).map_err(|_| WebhookRefusal::Malformed)?;
        if body.mid != self.mid || !self.has_signed(&body) {
            return Err(WebhookRefusal::Signature);
        }
        if body.result_status != "SUCCESS" {
            return Ok(PayverseNotice::Declined);
        }
        Ok(match body.kind {
            Kind::Sale => PayverseNotice::Paid { order_id: body.order_id, payment_id: body.tid },
            Kind::Refund => body.into_refund(),
        })
    }

    fn has_signed(&self, body: &Body) -> bool {
        let Body { mid, order_id, request_amount: Amount { text: amount, .. }, .. } = body;
        let day = if body.kind == Kind::Sale { &body.approval_day } else { &body.cancel_day };
        let (secret, day) = (self.secret_key.expose(), day.as_deref().unwrap_or_default());
        let expected =
            digest(&SHA512, format!("||{secret}||{mid}||{order_id}||{amount}||{day}||").as_bytes());
        hex::decode(&body.sign).is_ok_and(|given| given.ct_eq(expected.as_ref()).into())
    }
}
