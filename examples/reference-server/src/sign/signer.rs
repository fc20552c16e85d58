//! The signer's routes. The three that complete differ only in how the signer is known.

use super::{
    Sign,
    complete::{CompletedContract, Signer, complete},
    contract::{Contract, ContractStatus},
    session::Session,
};
use crate::prelude::*;

pub fn routes() -> ApiRouter<Arc<Sign>> {
    ApiRouter::new()
        .route_with(read, about("Signing", "Read a contract"))
        .route_with(save_signature, about("Signing", "Save a signature for later"))
        .route_with(complete_as_non_member, about("Signing", "Sign in a signer session"))
        .route_with(complete_as_member, about("Signing", "Sign as a member"))
        .route_with(complete_with_person_auth, about("Signing", "Sign with a verified identity"))
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct ContractView {
    contract_id: Id,
    title: Text,
    body: Text,
    deadline: Timestamp,
    status: ContractStatus,
    completed_at: Option<Timestamp>,
}

async fn read(
    session: Session,
    State(context): State<Context>,
    Path(contract_id): Path<Id>,
) -> ApiResult<ContractView, operations::GetContract> {
    let signer_id = session.signer_of(&contract_id)?;
    let Contract { title, body, deadline, status, completed_at, .. } =
        Contract::find(&context.db, &contract_id).await?.for_signer(signer_id)?;
    Ok(ContractView { contract_id, title, body, deadline, status, completed_at })
}

#[derive(Deserialize, ToSchema)]
struct SignatureDraft {
    signature: Text,
}

async fn save_signature(
    session: Session,
    State(context): State<Context>,
    Path(contract_id): Path<Id>,
    Json(draft): Json<SignatureDraft>,
) -> ApiResult<(), operations::SaveSignature> {
    let signer_id = session.signer_of(&contract_id)?;
    let mut tx = context.db.begin().await?;
    let contract = Contract::lock(&mut tx, &contract_id).await?.for_signer(signer_id)?;
    contract.check_changeable(context.clock.now())?;
    let update = "UPDATE sign_contracts SET signature = ? WHERE id = ?";
    tx.sql(update, (draft.signature, contract_id)).run().await?;
    Ok(tx.commit().await?)
}

#[derive(Deserialize, ToSchema)]
struct Submission {
    /// A typed name or an image's data URL. Without one, the saved signature is used.
    signature: Option<Text>,
}

async fn complete_as_non_member(
    session: Session,
    State(sign): State<Arc<Sign>>,
    Path(contract_id): Path<Id>,
    Json(submission): Json<Submission>,
) -> ApiResult<CompletedContract, operations::CompleteContract> {
    let signer = Signer { id: session.signer_of(&contract_id)?, identity: None };
    Ok(complete(&sign, &contract_id, signer, submission.signature).await?)
}

async fn complete_as_member(
    member: Member,
    State(sign): State<Arc<Sign>>,
    Path(contract_id): Path<Id>,
    Json(submission): Json<Submission>,
) -> ApiResult<CompletedContract, operations::CompleteContractAsMember> {
    let signer = Signer { id: &member.id, identity: None };
    Ok(complete(&sign, &contract_id, signer, submission.signature).await?)
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct PersonSubmission {
    signature: Option<Text>,
    /// What the identity service gave the signer. It must be the key that the sender named.
    identity_key: String,
}

async fn complete_with_person_auth(
    session: Session,
    State(sign): State<Arc<Sign>>,
    Path(contract_id): Path<Id>,
    Json(submission): Json<PersonSubmission>,
) -> ApiResult<CompletedContract, operations::CompleteContractWithPersonAuth> {
    let identity = Some(Hash::of(&submission.identity_key));
    let signer = Signer { id: session.signer_of(&contract_id)?, identity };
    Ok(complete(&sign, &contract_id, signer, submission.signature).await?)
}
