//! A charge and its states.

use faultbook::Unexpected;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    Product,
    price::{Currency, Price},
};
use crate::{
    clock::Timestamp,
    db::{Database, Transaction, stored_as_text},
    providers::ProviderKind,
    text::Id,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Gateway {
    Pg,
    Payverse,
    AppleIap,
    GoogleIap,
}

impl Gateway {
    pub fn is_iap(self) -> bool {
        matches!(self, Self::AppleIap | Self::GoogleIap)
    }
}

impl From<ProviderKind> for Gateway {
    fn from(provider: ProviderKind) -> Self {
        match provider {
            ProviderKind::Bootpay | ProviderKind::Hecto => Self::Pg,
            ProviderKind::Payverse => Self::Payverse,
            ProviderKind::Apple => Self::AppleIap,
            ProviderKind::Google => Self::GoogleIap,
        }
    }
}

/// Why cans were given. This server writes only `CHARGE` and `CANCEL`; the rest are grants.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ChargeStatus {
    Charge,
    Cancel,
    Event,
    Coupon,
    Admin,
    Ads,
    RefundCharge,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum PaymentStatus {
    Request,
    Complete,
    Return,
}

stored_as_text!(Gateway, ChargeStatus, PaymentStatus);

/// Whether a charge is known to be its member's first paid one.
#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
pub struct FirstCharged(pub bool);

impl From<Option<i64>> for FirstCharged {
    fn from(column: Option<i64>) -> Self {
        Self(column == Some(1))
    }
}

#[derive(Debug, Serialize, ToSchema, sqlx::FromRow)]
#[serde(rename_all = "camelCase")]
pub struct Charge {
    /// Also the order id to give to the provider.
    pub id: Id,
    pub member_id: Id,
    pub product_id: String,
    pub cans: i64,
    #[sqlx(try_from = "String")]
    pub price: Price,
    pub currency_code: Currency,
    pub gateway: Gateway,
    pub status: ChargeStatus,
    pub payment_status: PaymentStatus,
    #[sqlx(try_from = "Option<i64>")]
    pub is_first_charged: FirstCharged,
    pub created_at: Timestamp,
}

const SELECT: &str =
    "SELECT id, member_id, product_id, cans, price, currency_code, gateway, status,
    payment_status, is_first_charged, created_at FROM charges";

impl Charge {
    /// An open charge that is not stored yet.
    pub fn new(member_id: &Id, product: Product, gateway: Gateway, now: Timestamp) -> Self {
        Self {
            id: Id::generate(),
            member_id: member_id.clone(),
            product_id: product.id.to_owned(),
            cans: product.cans,
            price: product.price,
            currency_code: product.currency_code,
            gateway,
            status: ChargeStatus::Charge,
            payment_status: PaymentStatus::Request,
            is_first_charged: FirstCharged(false),
            created_at: now,
        }
    }

    /// Stores a new charge. `false`: another charge has this payment.
    pub async fn insert(
        &self,
        db: &Database,
        payment_id: Option<&str>,
    ) -> Result<bool, Unexpected> {
        db.sql(
            "INSERT INTO charges (id, member_id, product_id, cans, price, currency_code, gateway,
                 status, payment_status, payment_id, created_at)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )
        .bind(&self.id)
        .bind(&self.member_id)
        .bind(&self.product_id)
        .bind(self.cans)
        .bind(self.price.0.to_string())
        .bind(self.currency_code)
        .bind(self.gateway)
        .bind(self.status)
        .bind(self.payment_status)
        .bind(payment_id)
        .bind(self.created_at)
        .execute_unless_duplicate()
        .await
    }

    pub async fn find(db: &Database, id: &Id) -> Result<Option<Self>, Unexpected> {
        db.sql(&format!("{SELECT} WHERE id = ?")).bind(id).optional().await
    }

    pub async fn find_by_payment(
        db: &Database,
        gateway: Gateway,
        payment_id: &str,
    ) -> Result<Option<Self>, Unexpected> {
        let select = format!("{SELECT} WHERE gateway = ? AND payment_id = ?");
        db.sql(&select).bind(gateway).bind(payment_id).optional().await
    }

    /// Every transaction locks the charge before its member, so none can deadlock.
    pub async fn lock(tx: &mut Transaction, id: &Id) -> Result<Option<Self>, Unexpected> {
        tx.sql(&format!("{SELECT} WHERE id = ? FOR UPDATE")).bind(id).optional().await
    }

    /// A hundred charges, newest first.
    pub async fn page(db: &Database, before: Option<&Id>) -> Result<Vec<Self>, Unexpected> {
        let newest =
            |filter: &str| db.sql(&format!("{SELECT} {filter} ORDER BY id DESC LIMIT 100"));
        match before {
            Some(id) => newest("WHERE id < ?").bind(id).all().await,
            None => newest("").all().await,
        }
    }
}
