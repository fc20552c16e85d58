//! Consuming a Google Play purchase. Google refunds one that is not consumed within three days,
//! so the job is committed with the credit.

use anyhow::anyhow;
use async_trait::async_trait;
use provider_clients::{ProviderError, ProviderKind};
use serde_json::json;

use super::{Charge, Charges};
use crate::{
    jobs::{Handler, Job, JobError, QueueSpec},
    prelude::*,
};

pub const QUEUE: QueueSpec = QueueSpec {
    name: "consume",
    table: "consume_jobs",
    case_column: "event_id",
    patience: Duration::from_hours(72),
};

pub(super) async fn schedule(
    tx: &mut Transaction,
    charges: &Charges,
    charge: &Charge,
) -> Result<(), Unexpected> {
    let payload = json!({ "chargeId": charge.id, "productId": charge.product_id }).to_string();
    if !charges.consume_jobs.insert(tx, &charge.id, &payload).await? {
        return Err(Unexpected::new("an open charge already has a consume job"));
    }
    Ok(())
}

pub struct Consumer(pub Arc<Charges>);

#[async_trait]
impl Handler for Consumer {
    async fn handle(&self, job: &Job) -> Result<(), JobError> {
        let Charges { context, providers, .. } = &*self.0;
        let select = "SELECT product_id, payment_id FROM charges WHERE id = ?";
        let (product_id, token): (String, String) =
            context.db.sql(select, (&job.event_id,)).one().await?;
        let google = providers.get(ProviderKind::Google);
        let google =
            google.ok_or_else(|| JobError::retry(anyhow!("Google Play is not configured")))?;
        google.consume(&product_id, &token).await.map_err(|error| match error {
            ProviderError::Rejected(_) | ProviderError::Mismatched(_) => JobError::review(error),
            ProviderError::Pending | ProviderError::Unavailable(_) => JobError::retry(error),
        })
    }
}
