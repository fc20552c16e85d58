//! Payverse's webhook. Payverse reads 200 as "stored", so this route is outside the envelope.

use std::net::{IpAddr, SocketAddr};

use axum::{
    body::Bytes,
    extract::ConnectInfo,
    http::{HeaderMap, StatusCode},
};
use provider_clients::{PayverseNotice, ProviderKind, WebhookRefusal};

use super::{
    Charges,
    complete::complete,
    proof::{Order, Proof},
    refund::{self, RefundNotice},
    unsettled,
};
use crate::prelude::*;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PayverseAcknowledgement {
    /// `SUCCESS` or `FAILED`.
    receive_result: &'static str,
}

/// Receive Payverse's notices of sales and refunds
#[utoipa::path(
    post,
    path = "/charge/payverse/webhook",
    tag = "Webhooks",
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
    let Err(raised) = act_on(charges, notice).await else { return Ok(()) };
    // Turning it into data logs its cause.
    let error = raised.into_error_data();
    if error.is::<errors::PaymentInReview>() || error.is::<errors::PaymentAlreadyRefunded>() {
        Ok(())
    } else if error.is::<errors::PaymentInfoInvalid>() {
        Err(StatusCode::BAD_REQUEST)
    } else {
        Err(StatusCode::SERVICE_UNAVAILABLE)
    }
}

async fn act_on(
    charges: &Charges,
    notice: PayverseNotice,
) -> Result<(), Raised<sets::ChargeCompletion>> {
    match notice {
        // The signature does not cover the payment id, so completion still asks Payverse.
        PayverseNotice::Paid { order_id, payment_id } => {
            let order = Order::Notified { charge_id: order_id };
            complete(charges, Proof { provider: ProviderKind::Payverse, payment_id, order })
                .await?;
        }
        PayverseNotice::Refunded { order_id, payment_id, whole_amount, details } => {
            let notice = RefundNotice { charge_id: order_id, payment_id, whole_amount, details };
            unsettled::keep_refund(charges, notice.clone()).await?;
            // The job does this too, and reports any failure. But the sale could come before it.
            refund::apply(charges, &notice).await.ok();
        }
        PayverseNotice::Declined => {}
    }
    Ok(())
}

/// The nearest hop that is not a trusted proxy. What stands left of it, the sender could have written.
fn source_address(peer: IpAddr, headers: &HeaderMap, trusted_proxies: &[IpAddr]) -> Option<IpAddr> {
    let forwarded = headers.get_all("x-forwarded-for").iter().rev();
    let mut hops = forwarded.flat_map(|header| header.as_bytes().rsplit(|&byte| byte == b','));
    let mut source = peer.to_canonical();
    while trusted_proxies.iter().any(|proxy| proxy.to_canonical() == source) {
        let Some(hop) = hops.next() else { break };
        source = str::from_utf8(hop).ok()?.trim().parse::<IpAddr>().ok()?.to_canonical();
    }
    Some(source)
}
