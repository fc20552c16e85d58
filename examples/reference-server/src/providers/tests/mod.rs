//! Each client against the sandbox.

mod configuration;
mod faults;
mod google;
mod payverse_webhook;
mod verification;

use provider_sandbox::{Purchase, Sandbox};
use rust_decimal::Decimal;

use super::ProviderKind::{Apple, Bootpay, Google, Hecto, Payverse};
use super::{Claim, Payment, ProviderConfig, ProviderError, ProviderKind, Providers};

const ALL: [ProviderKind; 5] = [Bootpay, Hecto, Payverse, Apple, Google];
const ORDER: &str = "7b0c7f0e-5c1d-4a53-9d0a-3f6f1e2b8c44";
const BUYER: &str = "member-1";
const PRODUCT: &str = "cans.100";

struct Rig {
    sandbox: Sandbox,
    providers: Providers,
}

impl Rig {
    async fn start() -> Self {
        Self::configured(|_| ()).await
    }

    async fn configured(change: impl FnOnce(&mut ProviderConfig)) -> Self {
        let sandbox = Sandbox::start().await.unwrap();
        let mut config = ProviderConfig::for_sandbox(&sandbox);
        change(&mut config);
        Self { sandbox, providers: Providers::new(&config).unwrap() }
    }

    fn pay(&self, kind: ProviderKind) -> String {
        self.sandbox.pay(&purchase(kind))
    }

    async fn verify(&self, kind: ProviderKind, payment_id: &str) -> Result<Payment, ProviderError> {
        self.providers.get(kind).unwrap().verify(&claim(payment_id)).await
    }

    /// Verifies a payment that differs from its claim by `change`.
    async fn verify_changed(
        &self,
        kind: ProviderKind,
        change: impl FnOnce(&mut Purchase),
    ) -> Result<Payment, ProviderError> {
        let mut purchase = purchase(kind);
        change(&mut purchase);
        self.verify(kind, &self.sandbox.pay(&purchase)).await
    }
}

fn claim(payment_id: &str) -> Claim<'_> {
    let amount = Decimal::new(9990, 3);
    Claim {
        payment_id,
        order_id: ORDER,
        buyer_id: BUYER,
        product_id: PRODUCT,
        amount,
        currency: "USD",
    }
}

fn purchase(kind: ProviderKind) -> Purchase {
    Purchase {
        order_id: ORDER.into(),
        buyer_id: BUYER.into(),
        product_id: PRODUCT.into(),
        amount: Decimal::new(999, 2),
        currency: "USD".into(),
        ..Purchase::new(kind.into())
    }
}

#[track_caller]
fn unavailable<T: std::fmt::Debug>(outcome: Result<T, ProviderError>) -> String {
    match outcome {
        Err(ProviderError::Unavailable(reason)) => reason,
        other => panic!("expected the provider to be unavailable, got {other:?}"),
    }
}
