//! A contract that is out for signature, and a switch that makes Hub's receiver fail.

use std::collections::BTreeMap;

use axum::{
    extract::Request,
    http::StatusCode,
    middleware::{Next, from_fn_with_state},
    response::{IntoResponse, Response},
};
use tokio::sync::watch;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;

use super::ADMIN_TOKEN;
use crate::{
    hub::{self, Hub, Notice, inbox},
    prelude::*,
    server::routes::documented,
};

#[derive(Clone)]
struct Office {
    hub: Arc<Hub>,
    receiver: watch::Sender<ReceiverMode>,
}

pub fn add_to(api: OpenApiRouter, hub: Arc<Hub>) -> OpenApiRouter {
    let office = Office { hub, receiver: watch::Sender::new(ReceiverMode::Accept) };
    let routes = ApiRouter::new()
        .route_with(create_promotion, about("Sandbox", "Send a notice, and open a signer session"))
        .route_with(set_receiver, about("Sandbox", "Make Hub's webhook receiver fail, or work"));
    api.route_layer(from_fn_with_state(office.clone(), fail_as_told))
        .merge(documented(routes).with_state(office))
}

#[derive(Deserialize, IntoParams)]
struct Language {
    /// `ko` for a notice in Korean. Any other is in English.
    locale: Option<String>,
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
    Query(language): Query<Language>,
) -> ApiResult<PromotionToSign, operations::CreateSandboxPromotion> {
    let (title, body, sender) = if language.locale.as_deref() == Some("ko") {
        ("연차 사용촉진 안내", "남은 연차가 있어요. 사용 기간이 끝나기 전에 써 주세요.", "인사팀")
    } else {
        let body = "You have unused annual leave. Please use it before the period ends.";
        ("Annual leave notice", body, "People team")
    };
    let text = |text: &str| Text::try_from(text.to_owned()).or_unexpected();
    let notice = Notice {
        employee_id: Id::generate(),
        period: "this-year".parse().or_unexpected()?,
        title: text(title)?,
        body: text(body)?,
        sender: text(sender)?,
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
async fn fail_as_told(State(office): State<Office>, request: Request, next: Next) -> Response {
    let (mode, is_webhook) = (*office.receiver.borrow(), request.uri().path() == inbox::PATH);
    let status = match mode {
        ReceiverMode::Refuse if is_webhook => StatusCode::BAD_REQUEST,
        ReceiverMode::Unavailable if is_webhook => StatusCode::SERVICE_UNAVAILABLE,
        _ => return next.run(request).await,
    };
    (status, "the sandbox was told to fail").into_response()
}
