//! What an admin settles at once: all the jobs in which one member claims one payment.
//!
//! Anyone can send another's proof, so resolving a case binds its member and nobody else.

use super::{
    Charge, Gateway,
    proof::{Order, Proof},
};
use crate::prelude::*;

const RESOLVED: &str =
    "SELECT COUNT(*) FROM payment_jobs WHERE status = 'resolved' AND case_key = ?";

/// Its keys are hashes, because a payment id can be too long for an index.
pub struct Case {
    pub payment_key: Hash,
    pub key: Hash,
}

impl Case {
    pub fn new(gateway: Gateway, payment_id: &str, member_id: Option<&Id>) -> Self {
        let payment = format!("{gateway:?} {payment_id}");
        let key = Hash::of(&format!("{payment} {}", member_id.map_or("", |id| id)));
        Self { payment_key: Hash::of(&payment), key }
    }

    /// A webhook claims the payment for the member whose charge it names.
    pub async fn of(db: &Database, proof: &Proof) -> Result<Self, Unexpected> {
        let gateway = proof.provider.into();
        let member_id = match &proof.order {
            Order::Notified { charge_id } => {
                Charge::find(db, gateway, charge_id).await?.map(|charge| charge.member_id)
            }
            order => order.member_id().cloned(),
        };
        Ok(Self::new(gateway, &proof.payment_id, member_id.as_ref()))
    }

    pub async fn is_resolved(&self, db: &Database) -> Result<bool, Unexpected> {
        Ok(db.sql(RESOLVED, (&self.key,)).number().await? > 0)
    }

    /// Whether another case, of any member, claims the same payment.
    pub async fn has_rival(&self, db: &Database) -> Result<bool, Unexpected> {
        let rivals = "SELECT COUNT(*) FROM payment_jobs WHERE payment_key = ? AND case_key <> ?";
        Ok(db.sql(rivals, (&self.payment_key, &self.key)).number().await? > 0)
    }

    /// Ends every job of a payment that is being credited, so that no admin refunds it from the list.
    ///
    /// `false`: an admin has already resolved this case, and the transaction must be dropped.
    pub async fn close(&self, tx: &mut Transaction, now: Timestamp) -> Result<bool, Unexpected> {
        let close =
            "UPDATE payment_jobs SET status = 'delivered', claim_id = NULL, delivered_at = ?
            WHERE payment_key = ? AND status <> 'resolved'";
        tx.sql(close, (now, &self.payment_key)).run().await?;
        // The update has locked the jobs, so an admin either shows here or finds none left to resolve.
        Ok(tx.sql(RESOLVED, (&self.key,)).number().await? == 0)
    }
}
