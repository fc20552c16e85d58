//! The only way to change a balance, so the ledger always sums to it.

use super::Charge;
use crate::prelude::*;

#[derive(Clone, Copy)]
pub enum Entry {
    Credit,
    Refund,
}

pub async fn post(
    tx: &mut Transaction,
    charge: &Charge,
    entry: Entry,
    now: Timestamp,
) -> Result<(), Unexpected> {
    let (reason, cans) = match entry {
        Entry::Credit => ("CREDIT", charge.cans),
        Entry::Refund => ("REFUND", -charge.cans),
    };
    let update = "UPDATE members SET cans = cans + ? WHERE id = ?";
    tx.sql(update, (cans, &charge.member_id)).run().await?;
    let insert = "INSERT INTO ledger (charge_id, reason, member_id, cans, created_at)
        VALUES (?, ?, ?, ?, ?)";
    tx.sql(insert, (&charge.id, reason, &charge.member_id, cans, now)).run().await
}
