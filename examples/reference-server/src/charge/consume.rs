//! Consuming a Google Play purchase. Google refunds one that is not consumed within three days,
//! so the job is committed with the credit.

use anyhow::anyhow;
use async_trait::async_trait;
use faultbook::Unexpected;
use serde_json::json;

use super::{Charge, Charges};
use crate::{
    db::Transaction,
    jobs::{Handler, Job, JobError},
    providers::{ProviderError, ProviderKind},
};

pub async fn schedule(
    tx: &mut Transaction,
    charges: &Charges,
    charge: &Charge,
) -> Result<(), Unexpected> {
    // An admin can read a payload, so the purchase token stays in the charge.
    let payload = json!({ "chargeId": charge.id, "productId": charge.product_id }).to_string();
    if !charges.consume_jobs.insert(&charge.id, &payload, |text| tx.sql(text)).await? {
        return Err(Unexpected::new("an open charge already has a consume job"));
    }
    Ok(())
}

#[async_trait]
impl Handler for Charges {
    async fn handle(&self, job: &Job) -> Result<(), JobError> {
        let select = self.context.db.sql("SELECT product_id, payment_id FROM charges WHERE id = ?");
        let (product_id, token): (String, String) = select.bind(&job.event_id).one().await?;
        let google = self.providers.get(ProviderKind::Google);
        let google =
            google.ok_or_else(|| JobError::retry(anyhow!("Google Play is not configured")))?;
        google.consume(&product_id, &token).await.map_err(|error| match error {
            ProviderError::Rejected(_) => JobError::review(error),
            ProviderError::Pending | ProviderError::Unavailable(_) => JobError::retry(error),
        })
    }
}
