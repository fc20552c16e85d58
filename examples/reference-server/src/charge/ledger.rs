//! The only way to change a balance, so the ledger always sums to it.

use faultbook::Unexpected;

use super::Charge;
use crate::{clock::Timestamp, db::Transaction};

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
    tx.sql("UPDATE members SET cans = cans + ? WHERE id = ?")
        .bind(cans)
        .bind(&charge.member_id)
        .execute()
        .await?;
    tx.sql("INSERT INTO ledger (charge_id, reason, member_id, cans, created_at) VALUES (?, ?, ?, ?, ?)")
        .bind(&charge.id)
        .bind(reason)
        .bind(&charge.member_id)
        .bind(cans)
        .bind(now)
        .execute()
        .await?;
    Ok(())
}
