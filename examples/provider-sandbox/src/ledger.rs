//! What the sandbox remembers beyond what a payment id carries.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Fault, Gateway, Purchase, State};

#[derive(Default)]
pub(crate) struct Ledger(Mutex<Notes>);

#[derive(Default)]
pub(crate) struct Notes {
    pub(crate) states: HashMap<String, State>,
    pub(crate) consumed: HashSet<String>,
    pub(crate) access_tokens: HashSet<String>,
    pub(crate) faults: HashMap<Gateway, Fault>,
    pub(crate) calls: HashMap<Gateway, usize>,
}

impl Ledger {
    pub(crate) fn notes(&self) -> MutexGuard<'_, Notes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The purchase in its present state, if it was made with this provider.
    pub(crate) fn find(&self, gateway: Gateway, payment_id: &str) -> Option<Purchase> {
        let purchase =
            Purchase::from_id(payment_id).filter(|purchase| purchase.gateway == gateway)?;
        let state = self.notes().states.get(payment_id).copied().unwrap_or(purchase.state);
        Some(Purchase { state, ..purchase })
    }

    pub(crate) fn fault(&self, gateway: Gateway) -> Option<Fault> {
        self.notes().faults.get(&gateway).copied()
    }
}
