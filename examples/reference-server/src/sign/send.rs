//! Creating a contract, once for each request key.

use std::sync::Arc;

use axum::{Json, extract::State};
use faultbook::{ApiResult, ResultExt, Unexpected};

use super::{
    Occasion, Sender, Sign,
    contract::{Contract, ContractStatus},
    outbox,
    protocol::{ContractRequest, EventType, SentContract},
};
use crate::{
    auth::Hash,
    contract::{errors, operations},
    text::Id,
};

pub async fn send(
    _: Sender,
    State(sign): State<Arc<Sign>>,
    Json(request): Json<ContractRequest>,
) -> ApiResult<SentContract, operations::SendContract> {
    let content_hash = Hash::of(&serde_json::to_string(&request).or_unexpected()?);
    let contract = Contract {
        id: Id::generate(),
        title: request.title,
        body: request.body,
        signer_id: request.signer_id,
        identity_hash: request.identity_key.as_deref().map(Hash::of),
        signature: None,
        status: ContractStatus::Waiting,
        completed_at: None,
        request_key: request.request_key,
        external_organization_id: request.external_organization_id,
        notification_policy: request.notification_policy,
        deadline: request.deadline,
    };
    if publish(&sign, &contract, &content_hash).await? {
        sign.outbox.wake();
        sign.notify(&contract, Occasion::Invitation);
        return Ok(SentContract { contract_id: contract.id });
    }

    let select = "SELECT contract_id, content_hash FROM sign_requests WHERE request_key = ?";
    let (contract_id, first_content_hash): (Id, Hash) =
        sign.context.db.sql(select).bind(&contract.request_key).one().await?;
    if first_content_hash != content_hash {
        return Err(errors::ContractRequestConflict.into());
    }
    Ok(SentContract { contract_id })
}

/// Stores the contract, its request, its ticket and its first event. `false`: the key is taken.
async fn publish(
    sign: &Sign,
    contract: &Contract,
    content_hash: &Hash,
) -> Result<bool, Unexpected> {
    let now = sign.context.clock.now();
    let mut tx = sign.context.db.begin().await?;
    tx.sql(
        "INSERT INTO sign_contracts (id, title, body, signer_id, identity_hash, status)
         VALUES (?, ?, ?, ?, ?, ?)",
    )
    .bind(&contract.id)
    .bind(&contract.title)
    .bind(&contract.body)
    .bind(&contract.signer_id)
    .bind(contract.identity_hash.as_ref())
    .bind(contract.status)
    .execute()
    .await?;
    let is_new = tx
        .sql(
            "INSERT INTO sign_requests (request_key, contract_id, external_organization_id,
                 content_hash, notification_policy, deadline, status)
             VALUES (?, ?, ?, ?, ?, ?, 'published')",
        )
        .bind(&contract.request_key)
        .bind(&contract.id)
        .bind(&contract.external_organization_id)
        .bind(content_hash)
        .bind(contract.notification_policy)
        .bind(contract.deadline)
        .execute_unless_duplicate()
        .await?;
    if !is_new {
        return Ok(false);
    }
    let ticket = tx.sql("INSERT INTO sign_tickets (contract_id, created_at) VALUES (?, ?)");
    ticket.bind(&contract.id).bind(now).execute().await?;
    outbox::add(&mut tx, contract, EventType::SignerWaiting, now).await?;
    tx.commit().await?;
    Ok(true)
}
