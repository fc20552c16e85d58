//! Fetches a signed transaction from the App Store Server API and checks it against the configured root.
//!
//! The copy that the app holds is not used: one signed before a refund still verifies after it.

use anyhow::Context;
use app_store_server_library::models::app_store_environment::Environment;
use app_store_server_library::models::jws_transaction_decoded_payload::JWSTransactionDecodedPayload as Transaction;
use app_store_server_library::signed_data_verifier::{SignedDataVerifier, SignedDataVerifierError};
use async_trait::async_trait;
use reqwest::Client;
use rustls::RootCertStore;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use serde::Deserialize;
use serde_json::json;
use uuid::Uuid;

use crate::http::{Answer, Endpoint};
use crate::jwt::JwtSigner;
use crate::{Claim, Mismatch, Payment, Provider, ProviderError, Rejection, require};

const INVALID_TRANSACTION_ID: u32 = 4_000_006;
const TRANSACTION_NOT_FOUND: u32 = 4_040_010;
/// `revocationPercentage` is in thousandths of a percent.
const REFUNDED_IN_FULL: i32 = 100_000;

pub(crate) struct Apple {
    pub(crate) http: Client,
    pub(crate) signer: JwtSigner,
    pub(crate) issuer_id: String,
    pub(crate) bundle_id: String,
    pub(crate) production: Store,
    pub(crate) sandbox: Store,
}

/// One of the App Store's two environments.
pub(crate) struct Store {
    endpoint: Endpoint,
    verifier: SignedDataVerifier,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TransactionInfo {
    signed_transaction_info: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Refusal {
    error_code: u32,
}

impl Store {
    pub(crate) fn new(
        endpoint: Endpoint,
        is_test: bool,
        root_pem: &str,
        bundle_id: &str,
    ) -> anyhow::Result<Self> {
        let roots: Vec<CertificateDer<'_>> =
            CertificateDer::pem_slice_iter(root_pem.as_bytes()).collect::<Result<_, _>>()?;
        anyhow::ensure!(
            !roots.is_empty(),
            "expected PEM text, from `-----BEGIN CERTIFICATE-----` on"
        );
        for root in &roots {
            RootCertStore::empty().add(root.clone()).context("not an X.509 certificate")?;
        }
        // The library's other environments skip every check, so they cannot be chosen here.
        let environment = if is_test { Environment::Sandbox } else { Environment::Production };
        // The library demands the app's numeric id, and never compares it with a transaction.
        let app_apple_id = Some(0);
        let judge_certificates_now = true;
        let roots = roots.iter().map(|root| root.to_vec()).collect();
        let verifier = SignedDataVerifier::new(
            roots,
            environment,
            bundle_id.to_owned(),
            app_apple_id,
            judge_certificates_now,
        )?;
        Ok(Self { endpoint, verifier })
    }
}

#[async_trait]
impl Provider for Apple {
    async fn verify(&self, claim: &Claim<'_>) -> Result<Payment, ProviderError> {
        let transaction = self.find(claim.payment_id).await?;
        let is_test = transaction.environment != Some(Environment::Production);
        require(claim.may_be_test || !is_test, Rejection::TestPurchase)?;
        if transaction.revocation_date.is_some() {
            let share = transaction.revocation_percentage.unwrap_or(REFUNDED_IN_FULL);
            require(share >= REFUNDED_IN_FULL, Mismatch::PartlyRefunded)?;
            return Err(Rejection::Refunded.into());
        }
        let order_id = transaction.app_account_token.ok_or(Mismatch::NoOwner)?;
        require(Uuid::parse_str(claim.order_id) == Ok(order_id), Mismatch::OtherOwner)?;
        let product_id = transaction.product_id.as_deref();
        require(product_id == Some(claim.product_id), Mismatch::OtherProduct)?;
        require(transaction.quantity.unwrap_or(1) == 1, Mismatch::OtherQuantity)?;
        Ok(Payment { id: transaction.transaction_id.ok_or(Rejection::NotFound)?, is_test })
    }
}

impl Apple {
    /// Asks production, and then the sandbox, where App Review and testers buy. Production answers
    /// 401 until the app's first release, so the sandbox is asked then too.
    async fn find(&self, transaction_id: &str) -> Result<Transaction, ProviderError> {
        match self.fetch(&self.production, transaction_id).await {
            // The sandbox cannot speak for production, so only its success counts.
            Err(undecided @ (ProviderError::Pending | ProviderError::Unavailable(_))) => {
                self.fetch(&self.sandbox, transaction_id).await.or(Err(undecided))
            }
            outcome => outcome,
        }
    }

    async fn fetch(
        &self,
        store: &Store,
        transaction_id: &str,
    ) -> Result<Transaction, ProviderError> {
        let token = self.signer.sign(
            json!({ "iss": self.issuer_id, "aud": "appstoreconnect-v1", "bid": self.bundle_id }),
        )?;
        let url = store.endpoint.join(&["inApps", "v1", "transactions", transaction_id]);
        let answer = Answer::to(self.http.get(url).bearer_auth(token)).await?;
        let info: TransactionInfo =
            match answer.refusal().map(|refusal: Refusal| refusal.error_code) {
                Some(INVALID_TRANSACTION_ID) => return Err(Rejection::NotFound.into()),
                // Apple also answers this for a purchase that is too recent.
                Some(TRANSACTION_NOT_FOUND) => return Err(ProviderError::Pending),
                Some(code) => return Err(answer.unexpected(&format!("error {code}"))),
                None => answer.success()?,
            };
        store.verifier.verify_and_decode_signed_transaction(&info.signed_transaction_info).map_err(
            |error| match error {
                SignedDataVerifierError::InvalidAppIdentifier => Rejection::OtherApp.into(),
                // The buyer did not send these bytes, and may well have paid.
                error => ProviderError::Unavailable(format!(
                    "the signed transaction is not trusted: {error}"
                )),
            },
        )
    }
}
