//! Sending a promotion for signature. Each step can be repeated, so a retry mends any failure.

use faultbook::{Raised, ResultExt, Unexpected};
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    Hub, Notice,
    promotion::{Promotion, PromotionStatus},
};
use crate::{
    contract::{errors, sets},
    db::Database,
    sign::protocol::{ContractRequest, NotificationPolicy},
    text::Id,
};

const ORGANIZATION: &str = "hub";

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SentPromotion {
    pub promotion_id: Id,
    pub contract_id: Id,
}

pub async fn send(
    hub: &Hub,
    notice: &Notice,
) -> Result<SentPromotion, Raised<sets::PromotionSending>> {
    let db = &hub.context.db;
    // The request key is durable before Sign hears of it, so a retry reuses it.
    store_unless_held(db, notice).await?;
    let mut promotion = Promotion::holding(db, notice).await?;
    if promotion.notice != *notice {
        return Err(errors::PromotionAlreadySent.into());
    }
    if let Some(contract_id) = promotion.contract_id {
        return Ok(SentPromotion { promotion_id: promotion.id, contract_id });
    }

    let request = ContractRequest {
        request_key: promotion.request_key.clone(),
        external_organization_id: ORGANIZATION.parse().or_unexpected()?,
        title: notice.title.clone(),
        body: notice.body.clone(),
        signer_id: notice.employee_id.clone(),
        identity_key: None,
        deadline: notice.deadline,
        notification_policy: NotificationPolicy::None,
    };
    let sent = hub.sign.send_contract(&request).await.or_raise(errors::PromotionSignUnavailable)?;
    record_contract(db, &mut promotion, &sent.contract_id).await?;
    Ok(SentPromotion { promotion_id: promotion.id, contract_id: sent.contract_id })
}

async fn store_unless_held(db: &Database, notice: &Notice) -> Result<(), Unexpected> {
    let id = Id::generate();
    let mut tx = db.begin().await?;
    let is_new = tx
        .sql(
            "INSERT INTO hub_promotions
                 (id, employee_id, leave_period, title, body, sender, deadline, status)
             VALUES (?, ?, ?, ?, ?, ?, ?, 'sending')",
        )
        .bind(&id)
        .bind(&notice.employee_id)
        .bind(&notice.period)
        .bind(&notice.title)
        .bind(&notice.body)
        .bind(&notice.sender)
        .bind(notice.deadline)
        .execute_unless_duplicate()
        .await?;
    if !is_new {
        return Ok(());
    }
    tx.sql("INSERT INTO hub_attempts (request_key, promotion_id, status) VALUES (?, ?, 'sending')")
        .bind(Id::generate())
        .bind(&id)
        .execute()
        .await?;
    tx.commit().await
}

/// Records Sign's contract and gives the employee their notice, once. Sign's answer and its first
/// event race to get here, and either is enough.
pub(super) async fn record_contract(
    db: &Database,
    promotion: &mut Promotion,
    contract_id: &Id,
) -> Result<(), Unexpected> {
    if promotion.contract_id.is_some() {
        return Ok(());
    }
    promotion.contract_id = Some(contract_id.clone());
    let mut tx = db.begin().await?;
    if promotion.lock(&mut tx).await? != PromotionStatus::Sending {
        return Ok(());
    }
    promotion.set_status(&mut tx, PromotionStatus::AwaitingSignature).await?;
    tx.sql(
        "INSERT INTO hub_sign_records (request_key, contract_id, status) VALUES (?, ?, 'waiting')",
    )
    .bind(&promotion.request_key)
    .bind(contract_id)
    .execute()
    .await?;
    tx.sql(
        "INSERT INTO hub_notices (promotion_id, employee_id, title, sender, deadline, action_path)
         VALUES (?, ?, ?, ?, ?, ?)",
    )
    .bind(&promotion.id)
    .bind(&promotion.notice.employee_id)
    .bind(&promotion.notice.title)
    .bind(&promotion.notice.sender)
    .bind(promotion.notice.deadline)
    .bind(format!("/promotions/{}/signer-sessions", promotion.id))
    .execute()
    .await?;
    tx.commit().await
}
