mod answer;
mod concurrency;
mod failures;
mod first_charge;
mod proof;
mod refund;
mod webhook;

use provider_sandbox::Gateway;
use reference_server::db::Database;

use crate::support::{Bought, Inspect, Reply, Shopper, World, text};

const WEBHOOK: &str = "/charge/payverse/webhook";

impl World {
    async fn notify(&self, bought: &Bought) -> Reply {
        self.anyone.post(WEBHOOK, self.providers.payverse_webhook(&bought.proof)).await
    }

    /// Refunds the member's newest charge.
    async fn refund(&self, member: &Shopper) -> Reply {
        let charges = self.admin.get("/admin/charges").await.data();
        let newest = charges.as_array().unwrap().iter().find(|row| row["memberId"] == *member.id);
        self.admin
            .post(&format!("/admin/charges/{}/refund", text(&newest.unwrap()["id"])), "")
            .await
    }

    fn provider_calls(&self) -> usize {
        Gateway::ALL.iter().map(|&gateway| self.providers.calls(gateway)).sum()
    }
}

/// Exactly `credits` charges have been completed, each with all of its writes.
async fn assert_credits(db: &Database, credits: i64) {
    for rows in [
        "charges WHERE payment_status <> 'REQUEST'",
        "charges WHERE is_first_charged IS NOT NULL",
        "ledger WHERE reason = 'CREDIT'",
        "tracking_events",
    ] {
        assert_eq!(db.count(rows).await, credits, "{rows}");
    }
    let unbalanced = "members m
        WHERE m.cans <> (SELECT COALESCE(SUM(l.cans), 0) FROM ledger l WHERE l.member_id = m.id)";
    assert_eq!(db.count(unbalanced).await, 0);
}
