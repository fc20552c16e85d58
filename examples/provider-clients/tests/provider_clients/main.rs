//! Each client against the sandbox.

mod configuration;
mod faults;
mod google;
mod payverse_webhook;
mod verification;

use provider_clients::ProviderKind::{Apple, Bootpay, Google, Hecto, Payverse};
use provider_clients::{Claim, Payment, ProviderConfig, ProviderError, ProviderKind, Providers};
use provider_sandbox::{Gateway, Purchase, Sandbox};
use rust_decimal::Decimal;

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
        let sandbox = Sandbox::start().await.unwrap();
        Self { providers: build(&sandbox.env()).unwrap(), sandbox }
    }

    /// New clients, with `value` in place of one of the sandbox's settings.
    fn with(&self, name: &'static str, value: &str) -> Self {
        let mut settings = self.sandbox.env();
        settings.retain(|(other, _)| *other != name);
        settings.push((name, value.to_owned()));
        Self { sandbox: self.sandbox.clone(), providers: build(&settings).unwrap() }
    }

    fn setting(&self, name: &str) -> String {
        self.sandbox.env().into_iter().find(|(other, _)| *other == name).unwrap().1
    }

    fn pay(&self, kind: ProviderKind) -> String {
        self.sandbox.pay(&purchase(kind))
    }

    async fn verify(&self, kind: ProviderKind, payment_id: &str) -> Result<Payment, ProviderError> {
        self.providers.get(kind).unwrap().verify(&claim(payment_id)).await
    }

    async fn verify_for_tester(
        &self,
        kind: ProviderKind,
        payment_id: &str,
    ) -> Result<Payment, ProviderError> {
        let claim = Claim { may_be_test: true, ..claim(payment_id) };
        self.providers.get(kind).unwrap().verify(&claim).await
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

fn build(settings: &[(&str, String)]) -> anyhow::Result<Providers> {
    Providers::new(&ProviderConfig::from_settings(settings)?)
}

fn gateway(kind: ProviderKind) -> Gateway {
    match kind {
        Bootpay => Gateway::Bootpay,
        Hecto => Gateway::Hecto,
        Payverse => Gateway::Payverse,
        Apple => Gateway::Apple,
        Google => Gateway::Google,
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
        may_be_test: false,
    }
}

fn purchase(kind: ProviderKind) -> Purchase {
    Purchase {
        order_id: ORDER.into(),
        buyer_id: BUYER.into(),
        product_id: PRODUCT.into(),
        amount: Decimal::new(999, 2),
        currency: "USD".into(),
        ..Purchase::new(gateway(kind))
    }
}

#[track_caller]
fn unavailable<T: std::fmt::Debug>(outcome: Result<T, ProviderError>) -> String {
    match outcome {
        Err(ProviderError::Unavailable(reason)) => reason,
        other => panic!("expected the provider to be unavailable, got {other:?}"),
    }
}
