//! Money that the server has heard of and not yet accounted for.
//!
//! Each case is a job that repeats the work of the request. It ends once the money is credited,
//! taken back or known not to exist. Otherwise it goes to review, with the reason.

use anyhow::anyhow;
use async_trait::async_trait;
use provider_clients::ProviderKind;

use super::{
    Charges, Gateway, complete,
    proof::{FollowUp, NotCredited, Proof},
    refund::{self, RefundNotice},
};
use crate::{
    jobs::{Handler, Job, JobError, QueueSpec},
    prelude::*,
};

/// A deposit to a virtual account can take days.
pub const QUEUE: QueueSpec = QueueSpec {
    name: "payments",
    table: "payment_jobs",
    case_column: "payment_key",
    patience: Duration::from_hours(7 * 24),
};

/// Anyone can make up a proof that a provider can neither confirm nor deny. Without a limit, a
/// member could have the server ask about thousands, and use up its quota.
const MAX_UNCONFIRMED_PER_MEMBER: i64 = 20;

const COUNT_WAITING: &str =
    "SELECT COUNT(*) FROM payment_jobs WHERE status IN ('pending', 'processing', 'retry_wait')";
const COUNT_RESOLVED: &str =
    "SELECT COUNT(*) FROM payment_jobs WHERE status = 'resolved' AND payment_key = ?";

/// Only a credit is followed by the consume that acknowledges a purchase.
const GOOGLE_WARNING: &str =
    "; do not grant it: Google refunds an unacknowledged purchase after 72 hours";

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Unsettled {
    Payment(Proof),
    Refund(RefundNotice),
}

/// Each order that a payment is sent for gets a job, since any of them may be the right one.
pub(super) async fn keep_payment(
    charges: &Charges,
    proof: &Proof,
    reason: &NotCredited,
) -> Result<(), Unexpected> {
    let db = &charges.context.db;
    let key = payment_key(proof.provider.into(), &proof.payment_id);
    let is_exempt = match reason.follow_up() {
        Some(FollowUp::Review) => true,
        // Only once, or one pending payment could be asked about for thousands of charges.
        _ if reason.is_acknowledged_by(proof.provider) => {
            let exempt = format!("{COUNT_WAITING} AND payment_key = ? AND member_id IS NULL");
            db.sql(&exempt, (&key,)).one::<(i64,)>().await? == (0,)
        }
        _ => false,
    };
    let limited_member = proof.order.member_id().filter(|_| !is_exempt);
    if let Some(member_id) = limited_member {
        let count = format!("{COUNT_WAITING} AND member_id = ?");
        let (unconfirmed,): (i64,) = db.sql(&count, (member_id,)).one().await?;
        if unconfirmed >= MAX_UNCONFIRMED_PER_MEMBER {
            tracing::warn!(%member_id, "too many unconfirmed proofs; the app must send this again");
            return Ok(());
        }
    }
    keep(charges, &Unsettled::Payment(proof.clone()), limited_member, Some(key)).await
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
///
/// `false`: an admin has already settled the payment, and the transaction must be dropped.
pub(super) async fn close_jobs_of(
    tx: &mut Transaction,
    gateway: Gateway,
    payment_id: &str,
    now: Timestamp,
) -> Result<bool, Unexpected> {
    let key = payment_key(gateway, payment_id);
    let close = "UPDATE payment_jobs SET status = 'delivered', claim_id = NULL, delivered_at = ?
        WHERE payment_key = ? AND status <> 'resolved'";
    tx.sql(close, (now, &key)).run().await?;
    // The update has locked the jobs, so an admin either shows here or finds none left to resolve.
    let (resolved,): (i64,) = tx.sql(COUNT_RESOLVED, (&key,)).one().await?;
    Ok(resolved == 0)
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
        let key = payment_key(proof.provider.into(), &proof.payment_id);
        let (resolved,): (i64,) = self.0.context.db.sql(COUNT_RESOLVED, (key,)).one().await?;
        if resolved > 0 {
            return Ok(());
        }
        let Err(reason) = complete::attempt(&self.0, &proof).await else { return Ok(()) };
        let Some(follow_up) = reason.follow_up() else { return Ok(()) };
        let warning = if proof.provider == ProviderKind::Google { GOOGLE_WARNING } else { "" };
        let reason = anyhow!("{:#}{warning}", anyhow::Error::from(reason));
        Err(match follow_up {
            FollowUp::AskAgain => JobError::retry(reason),
            FollowUp::Review => JobError::review(reason),
        })
    }
}
