//! The one way in which a charge becomes complete.

use faultbook::{ApiError, OptionExt, Raised, Unexpected};
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    Charge, Charges, Gateway, Product, consume,
    ledger::{self, Entry},
    model::{ChargeStatus, FirstCharged, PaymentStatus},
    price::{Currency, Price},
};
use crate::{
    auth::Member,
    contract::{errors, sets},
    db::{Database, Transaction},
    providers::{Claim, Payment, ProviderError, ProviderKind},
    text::Id,
};

type Result<T> = std::result::Result<T, Raised<sets::ChargeCompletion>>;

/// Who asks, and for which charge.
#[derive(Clone, Copy)]
pub enum Order<'a> {
    /// A member, for a charge that they created.
    Created(&'a Member, &'a Id),
    /// A member, for a store purchase that becomes a charge once the store confirms it.
    Purchased(&'a Member, Product),
    /// A provider's authenticated webhook.
    Notified(&'a Id),
}

/// A completed charge. Every retry gives the same answer.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CompletedCharge {
    price: Price,
    currency_code: Currency,
    is_first_charged: FirstCharged,
    is_iap: bool,
}

impl From<&Charge> for CompletedCharge {
    fn from(charge: &Charge) -> Self {
        Self {
            price: charge.price,
            currency_code: charge.currency_code,
            is_first_charged: charge.is_first_charged,
            is_iap: charge.gateway.is_iap(),
        }
    }
}

pub async fn complete(
    charges: &Charges,
    order: Order<'_>,
    provider: ProviderKind,
    proof: &str,
) -> Result<CompletedCharge> {
    let (db, gateway) = (&charges.context.db, Gateway::from(provider));
    let mut charge = match (find_own(db, order, gateway, proof).await?, order) {
        (Some(charge), _) => charge,
        (None, Order::Purchased(member, product)) => {
            Charge::new(&member.id, product, gateway, charges.context.clock.now())
        }
        (None, _) => return Err(errors::PaymentInfoInvalid.into()),
    };
    if let Some(answer) = stored_answer(&charge)? {
        return Ok(answer);
    }

    // No transaction is open here: a slow provider holds no lock and no connection.
    let payment = confirm(charges, &charge, provider, proof).await?;

    // Stored only now, so that nobody can reserve another buyer's purchase by sending it first.
    if matches!(order, Order::Purchased(..)) && !charge.insert(db, Some(&payment.id)).await? {
        charge = find_own(db, order, gateway, &payment.id).await?.or_unexpected()?;
    }
    credit(charges, &charge.id, &payment).await
}

/// The charge that `order` names. One that is not the caller's is refused like a missing one.
async fn find_own(
    db: &Database,
    order: Order<'_>,
    gateway: Gateway,
    proof: &str,
) -> Result<Option<Charge>> {
    let charge = match order {
        Order::Created(_, id) | Order::Notified(id) => Charge::find(db, id).await?,
        Order::Purchased(..) => Charge::find_by_payment(db, gateway, proof).await?,
    };
    let Some(charge) = charge else { return Ok(None) };
    let is_own = match order {
        Order::Created(member, _) => charge.member_id == member.id,
        Order::Purchased(member, product) => {
            charge.member_id == member.id && charge.product_id == product.id
        }
        Order::Notified(_) => true,
    };
    if !is_own || charge.gateway != gateway {
        return Err(errors::PaymentInfoInvalid.with_private("charge_id", charge.id).into());
    }
    Ok(Some(charge))
}

/// The answer that a charge already has, or `None` while it is open.
fn stored_answer(charge: &Charge) -> Result<Option<CompletedCharge>> {
    match (charge.status, charge.payment_status) {
        (ChargeStatus::Charge, PaymentStatus::Request) => Ok(None),
        (ChargeStatus::Charge, PaymentStatus::Complete) => Ok(Some(charge.into())),
        (_, PaymentStatus::Return) => Err(errors::PaymentAlreadyRefunded.into()),
        _ => Err(errors::PaymentInfoInvalid.into()),
    }
}

/// Asks the provider whether `proof` pays for this very charge. No answer closes the charge.
async fn confirm(
    charges: &Charges,
    charge: &Charge,
    provider: ProviderKind,
    proof: &str,
) -> Result<Payment> {
    let provider = charges.providers.get(provider).ok_or(errors::PaymentProviderNotConfigured)?;
    let claim = Claim {
        payment_id: proof,
        order_id: &charge.id,
        buyer_id: &charge.member_id,
        product_id: &charge.product_id,
        amount: charge.price.0,
        currency: &String::from(charge.currency_code),
    };
    provider.verify(&claim).await.map_err(|error| {
        let raised: Raised<_> = match error {
            ProviderError::Pending => errors::PaymentPending.into(),
            ProviderError::Unavailable(_) => errors::PaymentProviderUnavailable.into(),
            ProviderError::Rejected(_) => errors::PaymentInfoInvalid.into(),
        };
        raised.with_private("charge_id", charge.id.clone()).with_cause(error)
    })
}

/// Writes the state, the first-charge fact, the balance and all that follows from them, or nothing.
async fn credit(charges: &Charges, charge_id: &Id, payment: &Payment) -> Result<CompletedCharge> {
    let mut tx = charges.context.db.begin().await?;
    let mut charge = Charge::lock(&mut tx, charge_id).await?.or_unexpected()?;
    // Another request may have completed it while the provider was being asked.
    if let Some(answer) = stored_answer(&charge)? {
        return Ok(answer);
    }
    // A member's completions take turns, so each sees those before it and only one is the first.
    tx.sql("SELECT id FROM members WHERE id = ? FOR UPDATE")
        .bind(&charge.member_id)
        .execute()
        .await?;
    let is_first = !has_paid_before(&mut tx, &charge.member_id).await?;
    charge.is_first_charged = FirstCharged(is_first);

    let payment_is_unused = tx
        .sql(
            "UPDATE charges SET payment_status = 'COMPLETE', payment_id = ?, is_first_charged = ?
             WHERE id = ?",
        )
        .bind(&payment.id)
        .bind(i64::from(is_first))
        .bind(&charge.id)
        .execute_unless_duplicate()
        .await?;
    if !payment_is_unused {
        return Err(errors::PaymentInfoInvalid.with_cause("it paid for another charge").into());
    }
    let now = charges.context.clock.now();
    ledger::post(&mut tx, &charge, Entry::Credit, now).await?;
    tx.sql("INSERT INTO tracking_events (charge_id, event_type, created_at) VALUES (?, ?, ?)")
        .bind(&charge.id)
        .bind(if is_first { "FIRST_PAYMENT" } else { "REPEAT_PAYMENT" })
        .bind(now)
        .execute()
        .await?;
    let must_consume = charge.gateway == Gateway::GoogleIap;
    if must_consume {
        consume::schedule(&mut tx, charges, &charge).await?;
    }
    tx.commit().await?;

    if must_consume {
        charges.consume_jobs.wake();
    }
    Ok((&charge).into())
}

/// A refunded charge was paid, and a grant was not. The charge under way is still `REQUEST`.
async fn has_paid_before(
    tx: &mut Transaction,
    member_id: &Id,
) -> std::result::Result<bool, Unexpected> {
    let paid = tx.sql(
        "SELECT id FROM charges
         WHERE member_id = ? AND (status = 'CHARGE' AND payment_status = 'COMPLETE'
                               OR status = 'CANCEL' AND payment_status = 'RETURN')
         LIMIT 1",
    );
    Ok(paid.bind(member_id).optional::<(Id,)>().await?.is_some())
}
