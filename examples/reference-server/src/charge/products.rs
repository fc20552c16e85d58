//! What is on sale. Credit comes from this list, never from a client or a provider.

use rust_decimal::Decimal;

use super::price::{Currency, Price};
use crate::prelude::*;

#[derive(Debug, Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Product {
    /// Also the product's id in the App Store and Google Play.
    pub id: &'static str,
    pub cans: i64,
    pub price: Price,
    pub currency_code: Currency,
}

const PRODUCTS: [Product; 3] = [
    Product { id: "cans_50", cans: 50, price: price(5500, 0), currency_code: Currency::KRW },
    Product { id: "cans_100", cans: 100, price: price(999, 2), currency_code: Currency::USD },
    Product { id: "cans_550", cans: 550, price: price(4999, 2), currency_code: Currency::USD },
];

const fn price(digits: u32, decimals: u32) -> Price {
    Price(Decimal::from_parts(digits, 0, 0, false, decimals))
}

impl Product {
    pub fn find(id: &str) -> Result<Self, errors::PaymentProductUnknown> {
        PRODUCTS.into_iter().find(|product| product.id == id).ok_or(errors::PaymentProductUnknown)
    }
}

pub async fn list() -> ApiResult<Vec<Product>, operations::ListProducts> {
    Ok(PRODUCTS.to_vec())
}
