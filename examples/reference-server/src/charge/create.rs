//! The routes that open a charge before the member pays.

use std::sync::Arc;

use axum::{Json, extract::State};
use faultbook::{ApiResult, ApiRouter, Raised};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    Charge, Charges, Product,
    price::{Currency, Price},
};
use crate::{
    auth::Member,
    contract::{errors, operations, sets},
    providers::ProviderKind,
};

pub fn routes() -> ApiRouter<Arc<Charges>> {
    ApiRouter::new().route(create_pg).route(create_payverse).route(create_apple)
}

/// Stores an open charge, unless `provider` could never confirm its payment.
pub async fn open(
    charges: &Charges,
    member: &Member,
    product: Product,
    provider: ProviderKind,
) -> Result<Charge, Raised<sets::ChargeCreation>> {
    charges.providers.get(provider).ok_or(errors::PaymentProviderNotConfigured)?;
    let charge = Charge::new(&member.id, product, provider.into(), charges.context.clock.now());
    charge.insert(&charges.context.db, None).await?;
    Ok(charge)
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct NewCharge {
    product_id: String,
}

async fn create_pg(
    member: Member,
    State(charges): State<Arc<Charges>>,
    Json(body): Json<NewCharge>,
) -> ApiResult<Charge, operations::CreateCharge> {
    // Either of the two can complete it.
    let has_hecto = charges.providers.get(ProviderKind::Hecto).is_some();
    let provider = if has_hecto { ProviderKind::Hecto } else { ProviderKind::Bootpay };
    Ok(open(&charges, &member, Product::find(&body.product_id)?, provider).await?)
}

async fn create_payverse(
    member: Member,
    State(charges): State<Arc<Charges>>,
    Json(body): Json<NewCharge>,
) -> ApiResult<Charge, operations::CreatePayverseCharge> {
    Ok(open(&charges, &member, Product::find(&body.product_id)?, ProviderKind::Payverse).await?)
}

/// The price is what the App Store showed the member. It is recorded, and decides no credit.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct NewAppleCharge {
    product_id: String,
    /// 0 when absent.
    price: Option<Price>,
    /// KRW when absent.
    currency_code: Option<Currency>,
}

async fn create_apple(
    member: Member,
    State(charges): State<Arc<Charges>>,
    Json(body): Json<NewAppleCharge>,
) -> ApiResult<Charge, operations::CreateAppleCharge> {
    let product = Product {
        price: body.price.unwrap_or_default(),
        currency_code: body.currency_code.unwrap_or(Currency::KRW),
        ..Product::find(&body.product_id)?
    };
    Ok(open(&charges, &member, product, ProviderKind::Apple).await?)
}
