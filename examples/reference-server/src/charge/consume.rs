//! Consuming a Google Play purchase. Google refunds one that is not consumed within three days,
//! so the job is committed with the credit.

use anyhow::anyhow;
use async_trait::async_trait;
use faultbook::{ResultExt, Unexpected};
use serde::{Deserialize, Serialize};

use super::{Charge, Charges};
use crate::{
    db::Transaction,
    jobs::{Handler, Job, JobError},
    providers::{Payment, ProviderError, ProviderKind},
};

#[derive(Serialize, Deserialize)]
struct Purchase {
    product_id: String,
    token: String,
}

pub async fn schedule(
    tx: &mut Transaction,
    charges: &Charges,
    charge: &Charge,
    payment: &Payment,
) -> Result<(), Unexpected> {
    let purchase = Purchase { product_id: charge.product_id.clone(), token: payment.id.clone() };
    let payload = serde_json::to_string(&purchase).or_unexpected()?;
    if !charges.consume_jobs.insert(&charge.id, &payload, |text| tx.sql(text)).await? {
        return Err(Unexpected::new("an open charge already has a consume job"));
    }
    Ok(())
}

#[async_trait]
impl Handler for Charges {
    async fn handle(&self, job: &Job) -> Result<(), JobError> {
        let purchase: Purchase = serde_json::from_str(&job.payload).map_err(JobError::review)?;
        let google = self.providers.get(ProviderKind::Google);
        let google =
            google.ok_or_else(|| JobError::retry(anyhow!("Google Play is not configured")))?;
        google.consume(&purchase.product_id, &purchase.token).await.map_err(|error| match error {
            ProviderError::Rejected(_) => JobError::review(error),
            ProviderError::Pending | ProviderError::Unavailable(_) => JobError::retry(error),
        })
    }
}
