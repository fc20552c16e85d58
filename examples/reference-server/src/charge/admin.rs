//! The admin's routes: listing and refunding.

use super::{
    Charge, Charges,
    model::{self, ChargeStatus, PaymentStatus},
    refund::take_back,
};
use crate::{db::Page, prelude::*};

pub fn routes() -> ApiRouter<Arc<Charges>> {
    ApiRouter::new()
        .route_with(list, about("Charges", "List every member's charges"))
        .route_with(refund, about("Charges", "Take a charge's cans back"))
}

async fn list(
    _: Admin,
    State(context): State<Context>,
    Query(page): Query<Page>,
) -> ApiResult<Vec<Charge>, operations::ListCharges> {
    Ok(page.of(&context.db, model::SELECT).await?)
}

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
    take_back(&mut tx, &charge, context.clock.now()).await?;
    tx.commit().await?;
    tracing::info!(%charge_id, "an admin refunded a charge");
    Ok(())
}
