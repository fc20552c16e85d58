//! Creating a contract, once for each request key.

use super::{
    Occasion, Sender, Sign,
    contract::{Contract, ContractStatus},
    outbox,
    protocol::{ContractRequest, EventType, SentContract},
};
use crate::prelude::*;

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
        sign.context.db.sql(select, (&contract.request_key,)).one().await?;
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
    let Contract { id, title, body, signer_id, identity_hash, status, deadline, .. } = contract;
    let insert = "INSERT INTO sign_contracts (id, title, body, signer_id, identity_hash, status)
        VALUES (?, ?, ?, ?, ?, ?)";
    tx.sql(insert, (id, title, body, signer_id, identity_hash, status)).run().await?;

    let Contract { request_key, external_organization_id, notification_policy, .. } = contract;
    let insert = "INSERT INTO sign_requests (request_key, contract_id, external_organization_id,
            content_hash, notification_policy, deadline, status)
        VALUES (?, ?, ?, ?, ?, ?, 'published')";
    let row =
        (request_key, id, external_organization_id, content_hash, notification_policy, deadline);
    if !tx.sql(insert, row).run_unless_duplicate().await? {
        return Ok(false);
    }
    let ticket = "INSERT INTO sign_tickets (contract_id, created_at) VALUES (?, ?)";
    tx.sql(ticket, (id, now)).run().await?;
    outbox::add(&mut tx, contract, EventType::SignerWaiting, now).await?;
    tx.commit().await?;
    Ok(true)
}
