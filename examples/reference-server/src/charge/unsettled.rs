//! Money that the server has heard of and not yet accounted for.
//!
//! Each case is a job that repeats the work of the request. It ends once the money is credited,
//! taken back or known not to exist. Otherwise it goes to review, with the reason.

use async_trait::async_trait;

use super::{
    Charges, Gateway, complete,
    proof::{FollowUp, Proof},
    refund::{self, RefundNotice},
};
use crate::{
    jobs::{Handler, Job, JobError, QueueSpec},
    prelude::*,
};

/// A deposit to a virtual account can take days.
pub const QUEUE: QueueSpec =
    QueueSpec { name: "payments", table: "payment_jobs", patience: Duration::from_hours(7 * 24) };

/// Anyone can make up a proof that a provider can neither confirm nor deny. Without a limit, a
/// member could have the server ask about thousands, and use up its quota.
const MAX_UNCONFIRMED_PER_MEMBER: i64 = 20;

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Unsettled {
    Payment(Proof),
    Refund(RefundNotice),
}

pub(super) async fn keep_payment(
    charges: &Charges,
    proof: &Proof,
    follow_up: FollowUp,
) -> Result<(), Unexpected> {
    let member_id = proof.order.member_id();
    if let (FollowUp::AskAgain, Some(member_id)) = (follow_up, member_id) {
        let count = "SELECT COUNT(*) FROM payment_jobs
            WHERE member_id = ? AND status IN ('pending', 'processing', 'retry_wait')";
        let (unconfirmed,): (i64,) = charges.context.db.sql(count, (member_id,)).one().await?;
        if unconfirmed >= MAX_UNCONFIRMED_PER_MEMBER {
            tracing::warn!(%member_id, "too many unconfirmed proofs; the app must send this again");
            return Ok(());
        }
    }
    let key = payment_key(proof.provider.into(), &proof.payment_id);
    keep(charges, &Unsettled::Payment(proof.clone()), member_id, Some(key)).await
}

pub(super) async fn keep_refund(charges: &Charges, notice: RefundNotice) -> Result<(), Unexpected> {
    keep(charges, &Unsettled::Refund(notice), None, None).await
}

/// Hearing the same again makes no second job, but reopens one that had found nothing to do.
async fn keep(
    charges: &Charges,
    unsettled: &Unsettled,
    member_id: Option<&Id>,
    payment_key: Option<Hash>,
) -> Result<(), Unexpected> {
    let (db, now) = (&charges.context.db, charges.context.clock.now());
    let payload = serde_json::to_string(unsettled).or_unexpected()?;
    let event_id = Hash::of(&payload);
    let insert = "INSERT INTO payment_jobs
            (event_id, member_id, payment_key, payload, available_at, created_at, updated_at)
        VALUES (?, ?, ?, ?, ?, ?, ?)";
    let row = (&event_id, member_id, payment_key, payload, now, now, now);
    if !db.sql(insert, row).run_unless_duplicate().await? {
        let reopen =
            "UPDATE payment_jobs SET status = 'pending', attempt_count = 0, available_at = ?
             WHERE event_id = ? AND status = 'delivered'";
        db.sql(reopen, (now, event_id)).run().await?;
    }
    charges.payment_jobs.wake();
    Ok(())
}

/// Ends the jobs of a payment that is being credited, so that no admin refunds it from the list.
pub(super) async fn close_jobs_of(
    tx: &mut Transaction,
    gateway: Gateway,
    payment_id: &str,
    now: Timestamp,
) -> Result<(), Unexpected> {
    let close = "UPDATE payment_jobs SET status = 'delivered', claim_id = NULL, delivered_at = ?
        WHERE payment_key = ? AND status <> 'resolved'";
    tx.sql(close, (now, payment_key(gateway, payment_id))).run().await
}

fn payment_key(gateway: Gateway, payment_id: &str) -> Hash {
    Hash::of(&format!("{gateway:?} {payment_id}"))
}

pub struct Settler(pub Arc<Charges>);

#[async_trait]
impl Handler for Settler {
    async fn handle(&self, job: &Job) -> Result<(), JobError> {
        let proof = match serde_json::from_str(&job.payload).map_err(JobError::review)? {
            Unsettled::Payment(proof) => proof,
            Unsettled::Refund(notice) => return refund::apply(&self.0, &notice).await,
        };
        let Err(reason) = complete::attempt(&self.0, &proof).await else { return Ok(()) };
        match reason.follow_up() {
            Some(FollowUp::AskAgain) => Err(JobError::retry(reason)),
            Some(FollowUp::Review) => Err(JobError::review(reason)),
            None => Ok(()),
        }
    }
}
