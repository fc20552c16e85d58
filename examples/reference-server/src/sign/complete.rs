//! The one way in which a contract becomes complete.

use super::{Sign, contract::Contract, outbox, protocol::EventType};
use crate::prelude::*;

/// A caller that a route has authenticated.
pub struct Signer<'a> {
    pub id: &'a Id,
    /// The identity that they showed, on the person-auth route.
    pub identity: Option<Hash>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CompletedContract {
    contract_id: Id,
    completed_at: Timestamp,
    /// An earlier request completed it, and this one changed nothing.
    already_completed: bool,
}

/// Completes with `signature`, or else with the one that the signer saved earlier.
pub async fn complete(
    sign: &Sign,
    contract_id: &Id,
    signer: Signer<'_>,
    signature: Option<Text>,
) -> Result<CompletedContract, Raised<sets::ContractCompletion>> {
    let mut tx = sign.context.db.begin().await?;
    let contract = Contract::lock(&mut tx, contract_id).await.widen()?;
    let contract = contract.for_signer(signer.id).widen()?;
    if contract.identity_hash.is_some() && contract.identity_hash != signer.identity {
        return Err(errors::ContractIdentityRequired.into());
    }
    // After ownership, so that no stranger learns of it; before the deadline, so that a signer
    // whose answer was lost is never told that it failed.
    if let Some(completed_at) = contract.completed_at {
        return Ok(CompletedContract {
            contract_id: contract.id,
            completed_at,
            already_completed: true,
        });
    }
    let now = sign.context.clock.now();
    contract.check_not_lapsed(now).widen()?;
    let signature = signature.as_ref().or(contract.signature.as_ref());
    let signature = signature.filter(|signature| !signature.is_blank());
    let signature = signature.ok_or(errors::ContractSignatureRequired)?;

    let update = "UPDATE sign_contracts SET status = 'complete', completed_at = ?, signature = ?
        WHERE id = ?";
    tx.sql(update, (now, signature, &contract.id)).run().await?;
    let update =
        "UPDATE sign_requests SET status = 'completed', completed_at = ? WHERE contract_id = ?";
    tx.sql(update, (now, &contract.id)).run().await?;
    outbox::add(&mut tx, &contract, EventType::Completed, now).await?;
    tx.commit().await?;

    // Nothing from here on can fail or wait, so nothing can hide a committed success.
    sign.outbox.wake();
    sign.follow_completion(&contract);
    Ok(CompletedContract { contract_id: contract.id, completed_at: now, already_completed: false })
}
