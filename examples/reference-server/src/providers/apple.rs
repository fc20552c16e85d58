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

use super::http::{Answer, Endpoint};
use super::jwt::JwtSigner;
use super::{Claim, Payment, Provider, ProviderError, Rejection, require};

const INVALID_TRANSACTION_ID: u32 = 4_000_006;
const TRANSACTION_NOT_FOUND: u32 = 4_040_010;

pub(super) struct Apple {
    pub(super) http: Client,
    pub(super) signer: JwtSigner,
    pub(super) issuer_id: String,
    pub(super) bundle_id: String,
    pub(super) production: Store,
    /// Asked only where test purchases are accepted.
    pub(super) sandbox: Option<Store>,
}

/// One of the App Store's two environments.
pub(super) struct Store {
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
    pub(super) fn new(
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
        let is_this_order = Uuid::parse_str(claim.order_id)
            .is_ok_and(|id| transaction.app_account_token == Some(id));
        require(is_this_order, Rejection::OtherOrder)?;
        require(
            transaction.product_id.as_deref() == Some(claim.product_id),
            Rejection::OtherProduct,
        )?;
        require(transaction.quantity.unwrap_or(1) == 1, Rejection::OtherProduct)?;
        require(transaction.revocation_date.is_none(), Rejection::Refunded)?;
        Ok(Payment {
            id: transaction.transaction_id.ok_or(Rejection::NotFound)?,
            is_test: transaction.environment != Some(Environment::Production),
        })
    }
}

impl Apple {
    async fn find(&self, transaction_id: &str) -> Result<Transaction, ProviderError> {
        match (self.fetch(&self.production, transaction_id).await, &self.sandbox) {
            (Err(ProviderError::Rejected(Rejection::NotFound)), Some(sandbox)) => {
                self.fetch(sandbox, transaction_id).await
            }
            // Production answers 401 until the app's first release, which is when testers need the sandbox.
            // The sandbox cannot speak for production, so only its success counts.
            (Err(unavailable @ ProviderError::Unavailable(_)), Some(sandbox)) => {
                self.fetch(sandbox, transaction_id).await.or(Err(unavailable))
            }
            (outcome, _) => outcome,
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
                Some(INVALID_TRANSACTION_ID | TRANSACTION_NOT_FOUND) => {
                    return Err(Rejection::NotFound.into());
                }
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
