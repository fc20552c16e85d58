//! A purchase, and the payment id that carries it.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use ring::digest::{SHA256, digest};
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// A payment provider.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Hash, PartialEq, Serialize)]
pub enum Gateway {
    /// Bootpay.
    Bootpay,
    /// Hecto: Bootpay's protocol under its own keys.
    Hecto,
    /// Payverse.
    Payverse,
    /// Apple's App Store.
    Apple,
    /// Google Play.
    Google,
}

impl Gateway {
    /// Every provider.
    pub const ALL: [Self; 5] =
        [Self::Bootpay, Self::Hecto, Self::Payverse, Self::Apple, Self::Google];
}

/// How far a payment has come.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub enum State {
    /// The money was taken.
    Paid,
    /// The money may still arrive. Apple has no transaction to show for it yet.
    Pending,
    /// The money will not arrive. Apple has no transaction to show for it.
    Declined,
    /// The money was taken and given back. Payverse says so only in its webhook.
    Refunded,
    /// Half of the money was given back. Google Play shows it as paid.
    PartlyRefunded,
    /// A refund has begun. Only Bootpay and Payverse show that.
    RefundUnderWay,
    /// A refund was tried, and failed. Only Bootpay shows that.
    RefundFailed,
    /// Google Play no longer keeps the purchase. The others show it as paid.
    Expired,
}

/// What a buyer did at checkout.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Purchase {
    /// Who took the payment.
    pub gateway: Gateway,
    /// The merchant's order id. Apple shows it as `appAccountToken`, if it is a UUID.
    pub order_id: String,
    /// Google Play's `obfuscatedExternalAccountId`.
    pub buyer_id: String,
    /// The product's id in the stores.
    pub product_id: String,
    /// In major units.
    pub amount: Decimal,
    /// An ISO 4217 code.
    pub currency: String,
    /// How many of the product.
    pub quantity: u32,
    /// How far the payment has come.
    pub state: State,
    /// Made with a tester's account or card.
    pub is_test: bool,
    /// Paid to some other merchant or app.
    pub for_other_app: bool,
}

impl Purchase {
    /// A real, paid purchase of one item, for no order or buyer in particular.
    pub fn new(gateway: Gateway) -> Self {
        Self {
            gateway,
            order_id: String::new(),
            buyer_id: String::new(),
            product_id: String::new(),
            amount: Decimal::ZERO,
            currency: "KRW".to_owned(),
            quantity: 1,
            state: State::Paid,
            is_test: false,
            for_other_app: false,
        }
    }

    pub(crate) fn refunded_amount(&self) -> Decimal {
        match self.state {
            State::Refunded => self.amount,
            State::PartlyRefunded => self.amount / Decimal::TWO,
            _ => Decimal::ZERO,
        }
    }

    /// A random part, the purchase itself and a checksum. The sandbox then needs no storage.
    pub(crate) fn new_id(&self) -> String {
        let Self {
            gateway, order_id, buyer_id, product_id, amount, currency, quantity, state, ..
        } = self;
        let flags = (u8::from(self.is_test), u8::from(self.for_other_app));
        let fields =
            (gateway, order_id, buyer_id, product_id, amount, currency, quantity, state, flags);
        let encoded = BASE64_URL_SAFE_NO_PAD.encode(serde_json::json!(fields).to_string());
        let content = format!("{}.{encoded}", Uuid::new_v4().simple());
        format!("{content}.{}", checksum(&content))
    }

    pub(crate) fn from_id(id: &str) -> Option<Self> {
        let (content, _) =
            id.rsplit_once('.').filter(|(content, sum)| checksum(content) == *sum)?;
        let (_, encoded) = content.split_once('.')?;
        let (gateway, order_id, buyer_id, product_id, amount, currency, quantity, state, flags) =
            serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(encoded).ok()?).ok()?;
        let [is_test, for_other_app] = <[u8; 2]>::map(flags, |flag| flag == 1);
        Some(Self {
            gateway,
            order_id,
            buyer_id,
            product_id,
            amount,
            currency,
            quantity,
            state,
            is_test,
            for_other_app,
        })
    }
}

fn checksum(content: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(&digest(&SHA256, content.as_bytes()).as_ref()[..6])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn purchase() -> Purchase {
        Purchase {
            order_id: "주문 \"1\".".into(),
            amount: Decimal::new(999, 2),
            is_test: true,
            ..Purchase::new(Gateway::Hecto)
        }
    }

    #[test]
    fn equal_purchases_get_different_ids_that_carry_them() {
        let ids = [purchase().new_id(), purchase().new_id()];
        assert_ne!(ids[0], ids[1]);
        assert_eq!(ids.map(|id| Purchase::from_id(&id)), [Some(purchase()), Some(purchase())]);
    }

    #[test]
    fn an_altered_id_is_no_payment() {
        let id = purchase().new_id();
        for index in 0..id.len() {
            let mut altered = id.clone();
            altered.remove(index);
            assert_eq!(Purchase::from_id(&altered), None);
        }
    }
}
