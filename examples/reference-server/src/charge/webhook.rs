//! Payverse's webhook. Payverse reads 200 as "stored", so this route is outside the envelope.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use axum::{
    Json,
    body::Bytes,
    extract::{ConnectInfo, State},
    http::{HeaderMap, StatusCode},
};
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    Charges,
    complete::{Order, complete},
};
use crate::{
    contract::errors,
    providers::{PayverseNotice, ProviderKind, WebhookRefusal},
    text::Id,
};

pub const PATH: &str = "/charge/payverse/webhook";

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PayverseAcknowledgement {
    /// `SUCCESS` or `FAILED`.
    receive_result: &'static str,
}

/// Receives Payverse's payment notices.
#[utoipa::path(
    post,
    path = PATH,
    tag = "webhooks",
    operation_id = "receivePayverseWebhook",
    request_body = Object,
    responses(
        (status = 200, description = "Committed.", body = PayverseAcknowledgement),
        (status = 413, description = "The body is too large."),
        (status = "4XX", description = "Refused.", body = PayverseAcknowledgement),
        (status = 503, description = "Send it again.", body = PayverseAcknowledgement),
    ),
)]
pub async fn receive(
    State(charges): State<Arc<Charges>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    body: Bytes,
) -> (StatusCode, Json<PayverseAcknowledgement>) {
    let source = source_address(peer.ip(), &headers, &charges.trusted_proxies);
    let (status, receive_result) = match process(&charges, source, &body).await {
        Ok(()) => (StatusCode::OK, "SUCCESS"),
        Err(status) => (status, "FAILED"),
    };
    (status, Json(PayverseAcknowledgement { receive_result }))
}

async fn process(charges: &Charges, source: Option<IpAddr>, body: &[u8]) -> Result<(), StatusCode> {
    let webhook = charges.providers.payverse_webhook().ok_or(StatusCode::SERVICE_UNAVAILABLE)?;
    let source = source.ok_or(StatusCode::FORBIDDEN)?;
    let notice = webhook.authenticate(source, body).map_err(|refusal| {
        tracing::warn!(%source, %refusal, "refused a Payverse webhook");
        match refusal {
            WebhookRefusal::Source => StatusCode::FORBIDDEN,
            WebhookRefusal::Signature => StatusCode::UNAUTHORIZED,
            WebhookRefusal::Malformed => StatusCode::BAD_REQUEST,
        }
    })?;
    let PayverseNotice::Paid { order_id, payment_id } = notice else { return Ok(()) };
    let charge_id = Id::try_from(order_id).map_err(|_| StatusCode::BAD_REQUEST)?;

    // The signature does not cover the payment id, so completion still asks Payverse.
    match complete(charges, Order::Notified(&charge_id), ProviderKind::Payverse, &payment_id).await
    {
        Ok(_) => Ok(()),
        Err(raised) if raised.is::<errors::PaymentAlreadyRefunded>() => Ok(()),
        // Turning it into data logs its cause.
        Err(raised) => Err(if raised.into_error_data().is::<errors::PaymentInfoInvalid>() {
            StatusCode::BAD_REQUEST
        } else {
            StatusCode::SERVICE_UNAVAILABLE
        }),
    }
}

/// The nearest hop that is not a trusted proxy. What stands left of it, the sender could have written.
fn source_address(peer: IpAddr, headers: &HeaderMap, trusted_proxies: &[IpAddr]) -> Option<IpAddr> {
    let forwarded = headers.get_all("x-forwarded-for").iter().rev();
    let mut hops = forwarded.flat_map(|header| header.as_bytes().rsplit(|&byte| byte == b','));
    let mut source = peer.to_canonical();
    while trusted_proxies.contains(&source) {
        let Some(hop) = hops.next() else { break };
        source = str::from_utf8(hop).ok()?.trim().parse::<IpAddr>().ok()?.to_canonical();
    }
    Some(source)
}
