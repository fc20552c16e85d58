//! The admin's routes to promotions.

use std::sync::Arc;

use axum::{
    Json,
    extract::{Path, State},
};
use faultbook::{ApiResult, ApiRouter, ResultExt};
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    Hub, Notice,
    promotion::{Promotion, PromotionStatus},
    send::{SentPromotion, send},
};
use crate::{
    auth::Admin,
    clock::Timestamp,
    context::Context,
    contract::{errors, operations},
    sign::protocol::OpenedSession,
    text::Id,
};

pub fn routes() -> ApiRouter<Arc<Hub>> {
    ApiRouter::new().route(send_promotion).route(read).route(open_session)
}

async fn send_promotion(
    _: Admin,
    State(hub): State<Arc<Hub>>,
    Json(notice): Json<Notice>,
) -> ApiResult<SentPromotion, operations::SendPromotion> {
    Ok(send(&hub, &notice).await?)
}

#[derive(Serialize, ToSchema)]
struct PromotionView {
    status: PromotionStatus,
    timeline: Vec<TimelineEntry>,
}

#[derive(Serialize, ToSchema, sqlx::FromRow)]
#[serde(rename_all = "camelCase")]
struct TimelineEntry {
    /// `completed`, `review_required` or `lapsed`.
    #[serde(rename = "type")]
    entry_type: String,
    detail: Option<String>,
    occurred_at: Timestamp,
}

async fn read(
    _: Admin,
    State(Context { db, .. }): State<Context>,
    Path(id): Path<Id>,
) -> ApiResult<PromotionView, operations::GetPromotion> {
    let promotion = Promotion::find(&db, &id).await?.ok_or(errors::PromotionNotFound)?;
    // Under the lock, the status and the timeline are of the same moment.
    let mut tx = db.begin().await?;
    let status = promotion.lock(&mut tx).await?;
    let timeline = tx.sql(
        "SELECT entry_type, detail, occurred_at FROM hub_timeline
         WHERE promotion_id = ? ORDER BY occurred_at",
    );
    Ok(PromotionView { status, timeline: timeline.bind(id).all().await? })
}

/// What the notice's button does. The messenger calls it for the employee that it has signed in.
async fn open_session(
    _: Admin,
    State(hub): State<Arc<Hub>>,
    Path(id): Path<Id>,
) -> ApiResult<OpenedSession, operations::OpenPromotionSession> {
    let promotion = Promotion::find(&hub.context.db, &id).await?;
    let Some(Promotion { contract_id: Some(contract_id), notice, .. }) = promotion else {
        return Err(errors::PromotionNotFound.into());
    };
    let session = hub.sign.open_session(&contract_id, notice.employee_id).await;
    Ok(session.or_raise(errors::PromotionSignUnavailable)?)
}
