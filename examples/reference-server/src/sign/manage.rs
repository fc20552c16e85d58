//! The sender's routes to a contract that it has sent.

use super::{
    Occasion, Sender, Sign,
    contract::Contract,
    protocol::{ContractProgress, ContractResult},
};
use crate::prelude::*;

pub fn routes() -> ApiRouter<Arc<Sign>> {
    ApiRouter::new()
        .route_with(remind, about("Contracts", "Remind the signer"))
        .route_with(cancel, about("Contracts", "Cancel a contract"))
        .route_with(progress, about("Contracts", "Ask whether it still waits for a signature"))
        .route_with(result, about("Contracts", "Fetch the evidence of its completion"))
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
        tx.sql(update, (&contract_id,)).run().await?;
    }
    Ok(tx.commit().await?)
}

async fn progress(
    _: Sender,
    State(context): State<Context>,
    Path(contract_id): Path<Id>,
) -> ApiResult<ContractProgress, operations::GetContractProgress> {
    let contract = Contract::find(&context.db, &contract_id).await?;
    Ok(ContractProgress {
        awaits_signature: contract.check_changeable(context.clock.now()).is_ok(),
    })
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
