//! A contract, read together with the request that it came from.

use super::protocol::NotificationPolicy;
use crate::{db::stored_as_text, prelude::*};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ContractStatus {
    Waiting,
    Complete,
    Cancelled,
}
stored_as_text!(ContractStatus);

#[derive(Debug, sqlx::FromRow)]
pub struct Contract {
    pub id: Id,
    pub title: Text,
    pub body: Text,
    pub signer_id: Id,
    pub identity_hash: Option<Hash>,
    pub signature: Option<Text>,
    pub status: ContractStatus,
    pub completed_at: Option<Timestamp>,
    pub request_key: Id,
    pub external_organization_id: Id,
    pub notification_policy: NotificationPolicy,
    pub deadline: Timestamp,
}

const SELECT: &str = "SELECT c.id, c.title, c.body, c.signer_id, c.identity_hash, c.signature,
        c.status, c.completed_at, r.request_key, r.external_organization_id, r.notification_policy,
        r.deadline
    FROM sign_contracts c JOIN sign_requests r ON r.contract_id = c.id
    WHERE c.id = ?";

type Found<T> = Result<T, Raised<sets::ContractLookup>>;

impl Contract {
    pub async fn find(db: &Database, id: &Id) -> Found<Self> {
        Ok(db.sql(SELECT, (id,)).optional().await?.ok_or(errors::ContractNotFound)?)
    }

    /// Locks the contract and its request, and reads both as they are now.
    pub async fn lock(tx: &mut Transaction, id: &Id) -> Found<Self> {
        let locked = tx.sql(&format!("{SELECT} FOR UPDATE"), (id,)).optional().await?;
        Ok(locked.ok_or(errors::ContractNotFound)?)
    }

    /// Another signer's contract is refused like a missing one.
    pub fn for_signer(self, signer_id: &Id) -> Found<Self> {
        if self.signer_id != *signer_id {
            return Err(errors::ContractNotFound.into());
        }
        Ok(self)
    }

    pub fn check_not_lapsed(&self, now: Timestamp) -> Result<(), Raised<sets::ContractLapse>> {
        if self.status == ContractStatus::Cancelled {
            return Err(errors::ContractCancelled.into());
        }
        if now > self.deadline {
            return Err(errors::ContractDeadlinePassed.into());
        }
        Ok(())
    }

    /// For every change but completion, which alone may be repeated.
    pub fn check_changeable(&self, now: Timestamp) -> Result<(), Raised<sets::ContractChange>> {
        if self.status == ContractStatus::Complete {
            return Err(errors::ContractAlreadyCompleted.into());
        }
        self.check_not_lapsed(now).widen()
    }
}
