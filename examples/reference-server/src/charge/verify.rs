//! The five routes by which a member completes a charge. They differ only in the proof.

use provider_clients::ProviderKind::{self, Apple, Bootpay, Google, Hecto, Payverse};

use super::{
    Charges, Product,
    complete::{CompletedCharge, complete},
    proof::{Order, Proof},
};
use crate::prelude::*;

pub fn routes() -> ApiRouter<Arc<Charges>> {
    ApiRouter::new()
        .route_with(bootpay, about("Charges", "Complete with a Bootpay receipt"))
        .route_with(hecto, about("Charges", "Complete with a Hecto receipt"))
        .route_with(payverse, about("Charges", "Complete with a Payverse transaction"))
        .route_with(apple, about("Charges", "Complete with an App Store transaction"))
        .route_with(google, about("Charges", "Open and complete with a Google Play token"))
}

fn proof(provider: ProviderKind, member: Member, charge_id: Id, payment_id: String) -> Proof {
    Proof { provider, payment_id, order: Order::Created { member_id: member.id, charge_id } }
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
    Json(body): Json<BootpayProof>,
) -> ApiResult<CompletedCharge, operations::VerifyCharge> {
    Ok(complete(&charges, proof(Bootpay, member, body.charge_id, body.receipt_id)).await?)
}

async fn hecto(
    member: Member,
    State(charges): State<Arc<Charges>>,
    Json(body): Json<BootpayProof>,
) -> ApiResult<CompletedCharge, operations::VerifyHectoCharge> {
    Ok(complete(&charges, proof(Hecto, member, body.charge_id, body.receipt_id)).await?)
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
    Json(body): Json<PayverseProof>,
) -> ApiResult<CompletedCharge, operations::VerifyPayverseCharge> {
    Ok(complete(&charges, proof(Payverse, member, body.charge_id, body.tid)).await?)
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
    Json(body): Json<AppleProof>,
) -> ApiResult<CompletedCharge, operations::VerifyAppleCharge> {
    Ok(complete(&charges, proof(Apple, member, body.charge_id, body.transaction_id)).await?)
}

/// The app must have bought with the member's id as the obfuscated account id.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct GoogleProof {
    #[schema(example = "cans_100")]
    product_id: String,
    purchase_token: Text,
}

async fn google(
    member: Member,
    State(charges): State<Arc<Charges>>,
    Json(body): Json<GoogleProof>,
) -> ApiResult<CompletedCharge, operations::CompleteGoogleCharge> {
    let product_id = Product::find(&body.product_id)?.id.to_owned();
    let order = Order::Purchased { member_id: member.id, product_id };
    let payment_id = body.purchase_token.to_string();
    Ok(complete(&charges, Proof { provider: Google, payment_id, order }).await?)
}
