//! Signer sessions: one signer, one contract, ten minutes.

use axum::{extract::FromRequestParts, http::request::Parts};
use faultbook::{Documented, utoipa::OperationDoc};

use super::{
    Sender, Sign,
    contract::Contract,
    protocol::{OpenedSession, SessionRequest},
};
use crate::{auth::generate_token, prelude::*};

const LIFETIME: Duration = Duration::from_mins(10);

#[derive(sqlx::FromRow)]
pub struct Session {
    contract_id: Id,
    signer_id: Id,
    expires_at: Timestamp,
}

impl Session {
    /// The session's signer, who can be had only by naming the session's own contract.
    pub fn signer_of(&self, contract_id: &Id) -> Result<&Id, errors::ContractNotFound> {
        (self.contract_id == *contract_id)
            .then_some(&self.signer_id)
            .ok_or(errors::ContractNotFound)
    }
}

impl FromRequestParts<Arc<Sign>> for Session {
    type Rejection = Raised<sets::SignerSession>;

    async fn from_request_parts(
        request: &mut Parts,
        sign: &Arc<Sign>,
    ) -> Result<Self, Self::Rejection> {
        let Context { db, clock, .. } = &sign.context;
        let token = Hash::of_bearer(request).ok_or(errors::AuthTokenInvalid)?;
        let select =
            "SELECT contract_id, signer_id, expires_at FROM sign_sessions WHERE token_hash = ?";
        let found = db.sql(select, (token,)).optional().await?;
        let session: Self = found.ok_or(errors::AuthTokenInvalid)?;
        if clock.now() >= session.expires_at {
            return Err(errors::AuthSignerSessionExpired.into());
        }
        Ok(session)
    }
}

impl Documented for Session {
    fn document(doc: &mut OperationDoc) {
        doc.bearer_auth("signerSession");
    }
}

/// A finished contract still gets a session: a signer who never saw the answer needs one to ask again.
pub async fn open(
    _: Sender,
    State(Context { db, clock, .. }): State<Context>,
    Path(contract_id): Path<Id>,
    Json(request): Json<SessionRequest>,
) -> ApiResult<OpenedSession, operations::OpenSignerSession> {
    let contract = Contract::find(&db, &contract_id).await?.for_signer(&request.signer_id)?;
    let (signer_token, expires_at) = (generate_token(), clock.now() + LIFETIME);
    let insert = "INSERT INTO sign_sessions (token_hash, contract_id, signer_id, expires_at)
        VALUES (?, ?, ?, ?)";
    let row = (Hash::of(&signer_token), &contract.id, &contract.signer_id, expires_at);
    db.sql(insert, row).run().await?;
    Ok(OpenedSession { contract_id, signer_token, expires_at })
}
