//! A contract that is out for signature, and a switch that makes Hub's receiver fail.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use axum::{
    Json,
    extract::{Request, State},
    http::StatusCode,
    middleware::Next,
    response::{IntoResponse, Response},
};
use faultbook::{ApiResult, ApiRouter, ResultExt};
use serde::{Deserialize, Serialize};
use tokio::sync::watch;
use utoipa::ToSchema;

use super::ADMIN_TOKEN;
use crate::{
    contract::{errors, operations},
    hub::{self, Hub, Notice},
    text::{Id, Text},
};

#[derive(Clone)]
pub struct Office {
    hub: Arc<Hub>,
    receiver: watch::Sender<ReceiverMode>,
}

impl Office {
    pub fn new(hub: Arc<Hub>) -> Self {
        Self { hub, receiver: watch::Sender::new(ReceiverMode::Accept) }
    }
}

pub fn routes() -> ApiRouter<Office> {
    ApiRouter::new().route(create_promotion).route(set_receiver)
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct PromotionToSign {
    promotion_id: Id,
    contract_id: Id,
    signer_token: String,
    /// The request that completes it.
    body: BTreeMap<&'static str, &'static str>,
    admin_token: &'static str,
}

async fn create_promotion(
    State(Office { hub, .. }): State<Office>,
) -> ApiResult<PromotionToSign, operations::CreateSandboxPromotion> {
    let text = |text: &str| Text::try_from(text.to_owned()).or_unexpected();
    let notice = Notice {
        employee_id: Id::generate(),
        period: "this-year".parse().or_unexpected()?,
        title: text("Annual leave notice")?,
        body: text("You have unused annual leave. Please use it before the period ends.")?,
        sender: text("People team")?,
        deadline: hub.context.clock.now() + Duration::from_hours(10 * 24),
    };
    let sent = hub::send(&hub, &notice).await?;
    let session = hub.sign.open_session(&sent.contract_id, notice.employee_id).await;
    Ok(PromotionToSign {
        promotion_id: sent.promotion_id,
        contract_id: sent.contract_id,
        signer_token: session.or_raise(errors::PromotionSignUnavailable)?.signer_token,
        body: BTreeMap::from([("signature", "A sandbox employee")]),
        admin_token: ADMIN_TOKEN,
    })
}

/// Hub's receiver answers as usual, with 400, or with 503.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum ReceiverMode {
    Accept,
    Refuse,
    Unavailable,
}

#[derive(Deserialize, ToSchema)]
struct ReceiverSetting {
    mode: ReceiverMode,
}

async fn set_receiver(
    State(office): State<Office>,
    Json(setting): Json<ReceiverSetting>,
) -> ApiResult<(), operations::SetSandboxReceiver> {
    office.receiver.send_replace(setting.mode);
    Ok(())
}

/// Stands in front of Hub's receiver.
pub async fn fail_as_told(State(office): State<Office>, request: Request, next: Next) -> Response {
    let mode = *office.receiver.borrow();
    let status = match mode {
        ReceiverMode::Accept => return next.run(request).await,
        ReceiverMode::Refuse => StatusCode::BAD_REQUEST,
        ReceiverMode::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
    };
    (status, "the sandbox was told to fail").into_response()
}
