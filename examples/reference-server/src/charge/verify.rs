//! The five routes by which a member completes a charge. They differ only in the proof.

use std::sync::Arc;

use axum::{Json, extract::State};
use faultbook::{ApiResult, ApiRouter};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    Charges, Product,
    complete::{CompletedCharge, Order, complete},
};
use crate::{
    auth::Member,
    contract::operations,
    providers::ProviderKind,
    text::{Id, Text},
};

pub fn routes() -> ApiRouter<Arc<Charges>> {
    ApiRouter::new().route(bootpay).route(hecto).route(payverse).route(apple).route(google)
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct BootpayProof {
    charge_id: Id,
    receipt_id: String,
}

async fn bootpay(
    member: Member,
    State(charges): State<Arc<Charges>>,
    Json(proof): Json<BootpayProof>,
) -> ApiResult<CompletedCharge, operations::VerifyCharge> {
    let order = Order::Created(&member, &proof.charge_id);
    Ok(complete(&charges, order, ProviderKind::Bootpay, &proof.receipt_id).await?)
}

async fn hecto(
    member: Member,
    State(charges): State<Arc<Charges>>,
    Json(proof): Json<BootpayProof>,
) -> ApiResult<CompletedCharge, operations::VerifyHectoCharge> {
    let order = Order::Created(&member, &proof.charge_id);
    Ok(complete(&charges, order, ProviderKind::Hecto, &proof.receipt_id).await?)
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct PayverseProof {
    charge_id: Id,
    tid: String,
}

async fn payverse(
    member: Member,
    State(charges): State<Arc<Charges>>,
    Json(proof): Json<PayverseProof>,
) -> ApiResult<CompletedCharge, operations::VerifyPayverseCharge> {
    let order = Order::Created(&member, &proof.charge_id);
    Ok(complete(&charges, order, ProviderKind::Payverse, &proof.tid).await?)
}

/// The app must have bought with the charge's id as `appAccountToken`.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct AppleProof {
    charge_id: Id,
    transaction_id: String,
}

async fn apple(
    member: Member,
    State(charges): State<Arc<Charges>>,
    Json(proof): Json<AppleProof>,
) -> ApiResult<CompletedCharge, operations::VerifyAppleCharge> {
    let order = Order::Created(&member, &proof.charge_id);
    Ok(complete(&charges, order, ProviderKind::Apple, &proof.transaction_id).await?)
}

/// The app must have bought with the member's id as the obfuscated account id.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct GoogleProof {
    product_id: String,
    purchase_token: Text,
}

async fn google(
    member: Member,
    State(charges): State<Arc<Charges>>,
    Json(proof): Json<GoogleProof>,
) -> ApiResult<CompletedCharge, operations::CompleteGoogleCharge> {
    let order = Order::Purchased(&member, Product::find(&proof.product_id)?);
    Ok(complete(&charges, order, ProviderKind::Google, &proof.purchase_token).await?)
}
