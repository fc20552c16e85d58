//! The short-lived JSON Web Tokens with which the server proves itself to Apple and Google.

use anyhow::Context;
use jsonwebtoken::{Algorithm, EncodingKey, Header, get_current_timestamp};
use serde_json::{Value, json};

use crate::ProviderError;
use crate::http::unavailable;

const LIFETIME_SECONDS: u64 = 300;

pub(crate) struct JwtSigner {
    header: Header,
    key: EncodingKey,
}

impl JwtSigner {
    pub(crate) fn es256(key_id: &str, pem: &str) -> anyhow::Result<Self> {
        Self::new(Algorithm::ES256, key_id, EncodingKey::from_ec_pem(pem.as_bytes()).ok())
            .context("expected the PEM text of a P-256 key, with its line breaks")
    }

    pub(crate) fn rs256(key_id: &str, pem: &str) -> anyhow::Result<Self> {
        Self::new(Algorithm::RS256, key_id, EncodingKey::from_rsa_pem(pem.as_bytes()).ok())
            .context("expected the PEM text of an RSA key, with its line breaks")
    }

    /// The parser's error is left out, since it can quote the key.
    fn new(algorithm: Algorithm, key_id: &str, key: Option<EncodingKey>) -> Option<Self> {
        let header = Header { kid: Some(key_id.to_owned()), ..Header::new(algorithm) };
        let signer = Self { header, key: key? };
        // The library reads the key only to sign, and a bad one must fail before the first payment.
        signer.sign(json!({})).is_ok().then_some(signer)
    }

    /// Signs an object of claims, to which it adds `iat` and `exp`.
    pub(crate) fn sign(&self, mut claims: Value) -> Result<String, ProviderError> {
        let now = get_current_timestamp();
        claims["iat"] = json!(now);
        claims["exp"] = json!(now + LIFETIME_SECONDS);
        jsonwebtoken::encode(&self.header, &claims, &self.key).map_err(unavailable)
    }
}
