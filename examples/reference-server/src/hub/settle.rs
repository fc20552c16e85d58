//! The one way in which a promotion ends. An event is only a prompt: the truth is fetched from Sign.

use super::{
    Hub,
    promotion::{Promotion, PromotionStatus},
    sign_client::SignError,
};
use crate::{prelude::*, sign::protocol::ContractResult};

#[derive(Debug, thiserror::Error)]
pub enum SettleError {
    #[error(transparent)]
    Sign(#[from] SignError),
    #[error(transparent)]
    Unexpected(#[from] Unexpected),
}

/// How a promotion ends.
enum Verdict {
    Signed(ContractResult),
    BadEvidence(&'static str),
    Lapsed,
}

/// Brings a promotion up to date with its contract, and gives the status that it then has.
pub async fn settle(hub: &Hub, promotion: &Promotion) -> Result<PromotionStatus, SettleError> {
    if is_final(promotion.status) {
        return Ok(promotion.status);
    }
    let contract_id = promotion.contract_id.as_ref().or_unexpected()?;
    let verdict = match hub.sign.result(contract_id).await {
        Ok(result) => judge(promotion, result),
        Err(SignError::Refused(error)) if error.is::<errors::ContractResultNotReady>() => {
            return Ok(PromotionStatus::AwaitingSignature);
        }
        Err(SignError::Refused(error))
            if error.is::<errors::ContractCancelled>()
                || error.is::<errors::ContractDeadlinePassed>() =>
        {
            Verdict::Lapsed
        }
        Err(error) => return Err(error.into()),
    };
    Ok(record(hub, promotion, verdict).await?)
}

/// A lapse is not final: a signature made just in time can commit just after Sign reported one.
fn is_final(status: PromotionStatus) -> bool {
    matches!(status, PromotionStatus::Applied | PromotionStatus::ReviewRequired)
}

fn judge(promotion: &Promotion, result: ContractResult) -> Verdict {
    if result.request_key != promotion.request_key {
        Verdict::BadEvidence("the contract answers another request")
    } else if result.signer_id != promotion.notice.employee_id {
        Verdict::BadEvidence("the signer is not the employee")
    } else if result.signature_sha256.is_none() {
        Verdict::BadEvidence("the contract has no signature")
    } else if result.completed_at > promotion.notice.deadline {
        Verdict::BadEvidence("the contract was signed after the deadline")
    } else {
        Verdict::Signed(result)
    }
}

/// Writes the record, the attempt, the promotion and the timeline together, once.
async fn record(
    hub: &Hub,
    promotion: &Promotion,
    verdict: Verdict,
) -> Result<PromotionStatus, Unexpected> {
    let (status, entry_type, detail) = match verdict {
        Verdict::Signed(_) => (PromotionStatus::Applied, "completed", None),
        Verdict::BadEvidence(why) => {
            (PromotionStatus::ReviewRequired, "review_required", Some(why))
        }
        Verdict::Lapsed => (PromotionStatus::Lapsed, "lapsed", None),
    };
    let mut tx = hub.context.db.begin().await?;
    // The inbox and reconciliation may both have come this far. The second finds it done.
    let current = promotion.lock(&mut tx).await?;
    if is_final(current) || current == status {
        return Ok(current);
    }
    promotion.set_status(&mut tx, status).await?;
    if let Verdict::Signed(result) = verdict {
        let update = "UPDATE hub_sign_records SET status = 'completed', completed_at = ?
            WHERE request_key = ?";
        tx.sql(update, (result.completed_at, &promotion.request_key)).run().await?;
    }
    let insert = "INSERT INTO hub_timeline (promotion_id, entry_type, detail, occurred_at)
        VALUES (?, ?, ?, ?)";
    tx.sql(insert, (&promotion.id, entry_type, detail, hub.context.clock.now())).run().await?;
    tx.commit().await?;
    Ok(status)
}
