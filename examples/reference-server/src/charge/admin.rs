//! The admin's routes: listing and refunding.

use std::sync::Arc;

use axum::extract::{Path, Query, State};
use faultbook::{ApiResult, ApiRouter};
use serde::Deserialize;
use utoipa::IntoParams;

use super::{
    Charge, Charges,
    ledger::{self, Entry},
    model::{ChargeStatus, PaymentStatus},
};
use crate::{
    auth::Admin,
    context::Context,
    contract::{errors, operations},
    text::Id,
};

pub fn routes() -> ApiRouter<Arc<Charges>> {
    ApiRouter::new().route(list).route(refund)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Page {
    /// The last id of the page before. A page has 100 charges at most, newest first.
    #[param(value_type = Option<String>)]
    before: Option<Id>,
}

async fn list(
    _: Admin,
    State(context): State<Context>,
    Query(page): Query<Page>,
) -> ApiResult<Vec<Charge>, operations::ListCharges> {
    Ok(Charge::page(&context.db, page.before.as_ref()).await?)
}

/// Takes the cans back. The charge keeps its payment id, so that proof can never be used again.
async fn refund(
    _: Admin,
    State(context): State<Context>,
    Path(charge_id): Path<Id>,
) -> ApiResult<(), operations::RefundCharge> {
    let mut tx = context.db.begin().await?;
    let charge = Charge::lock(&mut tx, &charge_id).await?.ok_or(errors::PaymentInfoInvalid)?;
    match (charge.status, charge.payment_status) {
        (ChargeStatus::Charge, PaymentStatus::Complete) => {}
        (_, PaymentStatus::Return) => return Err(errors::PaymentAlreadyRefunded.into()),
        _ => return Err(errors::PaymentNotRefundable.into()),
    }
    ledger::post(&mut tx, &charge, Entry::Refund, context.clock.now()).await?;
    tx.sql("UPDATE charges SET status = 'CANCEL', payment_status = 'RETURN' WHERE id = ?")
        .bind(&charge.id)
        .execute()
        .await?;
    tx.commit().await?;
    tracing::info!(%charge_id, "an admin refunded a charge");
    Ok(())
}
