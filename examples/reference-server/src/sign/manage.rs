//! The sender's routes to a contract that it has sent.

use std::sync::Arc;

use axum::extract::{Path, State};
use faultbook::{ApiResult, ApiRouter};

use super::{Occasion, Sender, Sign, contract::Contract, protocol::ContractResult};
use crate::{
    auth::Hash,
    context::Context,
    contract::{errors, operations},
    text::Id,
};

pub fn routes() -> ApiRouter<Arc<Sign>> {
    ApiRouter::new().route(remind).route(cancel).route(result)
}

async fn remind(
    _: Sender,
    State(sign): State<Arc<Sign>>,
    Path(contract_id): Path<Id>,
) -> ApiResult<(), operations::RemindSigner> {
    let contract = Contract::find(&sign.context.db, &contract_id).await?;
    contract.check_changeable(sign.context.clock.now())?;
    sign.notify(&contract, Occasion::Reminder);
    Ok(())
}

async fn cancel(
    _: Sender,
    State(context): State<Context>,
    Path(contract_id): Path<Id>,
) -> ApiResult<(), operations::CancelContract> {
    let mut tx = context.db.begin().await?;
    Contract::lock(&mut tx, &contract_id).await?.check_changeable(context.clock.now())?;
    for update in [
        "UPDATE sign_contracts SET status = 'cancelled' WHERE id = ?",
        "UPDATE sign_requests SET status = 'cancelled' WHERE contract_id = ?",
    ] {
        tx.sql(update).bind(&contract_id).execute().await?;
    }
    Ok(tx.commit().await?)
}

async fn result(
    _: Sender,
    State(context): State<Context>,
    Path(contract_id): Path<Id>,
) -> ApiResult<ContractResult, operations::GetContractResult> {
    let contract = Contract::find(&context.db, &contract_id).await?;
    let Some(completed_at) = contract.completed_at else {
        contract.check_not_lapsed(context.clock.now())?;
        return Err(errors::ContractResultNotReady.into());
    };
    Ok(ContractResult {
        request_key: contract.request_key,
        signer_id: contract.signer_id,
        signature_sha256: contract.signature.map(|signature| Hash::of(&signature).into()),
        completed_at,
    })
}
