//! The short-lived JSON Web Tokens with which the server proves itself to Apple and Google.

use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, anyhow};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use ring::error::Unspecified;
use ring::rand::SystemRandom;
use ring::signature::{
    ECDSA_P256_SHA256_FIXED_SIGNING, EcdsaKeyPair, RSA_PKCS1_SHA256, RsaKeyPair,
};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::pki_types::pem::PemObject;
use serde_json::{Value, json};

use super::ProviderError;

const LIFETIME_SECONDS: u64 = 300;

pub(super) struct JwtSigner {
    key: Key,
    key_id: String,
}

enum Key {
    Es256(EcdsaKeyPair),
    Rs256(RsaKeyPair),
}

impl JwtSigner {
    pub(super) fn es256(key_id: &str, pem: &str) -> anyhow::Result<Self> {
        let der = pkcs8(pem)?;
        let key = EcdsaKeyPair::from_pkcs8(
            &ECDSA_P256_SHA256_FIXED_SIGNING,
            der.secret_pkcs8_der(),
            &SystemRandom::new(),
        )
        .map_err(|reason| anyhow!("not a P-256 key ({reason})"))?;
        Ok(Self { key: Key::Es256(key), key_id: key_id.to_owned() })
    }

    pub(super) fn rs256(key_id: &str, pem: &str) -> anyhow::Result<Self> {
        let key = RsaKeyPair::from_pkcs8(pkcs8(pem)?.secret_pkcs8_der())
            .map_err(|reason| anyhow!("not an RSA key ({reason})"))?;
        Ok(Self { key: Key::Rs256(key), key_id: key_id.to_owned() })
    }

    /// Signs an object of claims, to which it adds `iat` and `exp`.
    pub(super) fn sign(&self, mut claims: Value) -> Result<String, ProviderError> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        claims["iat"] = json!(now);
        claims["exp"] = json!(now + LIFETIME_SECONDS);
        let header = json!({ "alg": self.key.algorithm(), "kid": self.key_id, "typ": "JWT" });
        let content =
            [header, claims].map(|part| BASE64_URL_SAFE_NO_PAD.encode(part.to_string())).join(".");
        let signature = self
            .key
            .sign(content.as_bytes())
            .map_err(|_| ProviderError::Unavailable("signing failed".to_owned()))?;
        Ok(format!("{content}.{}", BASE64_URL_SAFE_NO_PAD.encode(signature)))
    }
}

impl Key {
    fn algorithm(&self) -> &'static str {
        match self {
            Self::Es256(_) => "ES256",
            Self::Rs256(_) => "RS256",
        }
    }

    fn sign(&self, content: &[u8]) -> Result<Vec<u8>, Unspecified> {
        let random = SystemRandom::new();
        match self {
            Self::Es256(key) => Ok(key.sign(&random, content)?.as_ref().to_vec()),
            Self::Rs256(key) => {
                let mut signature = vec![0; key.public().modulus_len()];
                key.sign(&RSA_PKCS1_SHA256, &random, content, &mut signature)?;
                Ok(signature)
            }
        }
    }
}

fn pkcs8(pem: &str) -> anyhow::Result<PrivatePkcs8KeyDer<'static>> {
    // The parser's error can quote a line of the key.
    PrivatePkcs8KeyDer::from_pem_slice(pem.as_bytes())
        .ok()
        .context("expected PEM text, from `-----BEGIN PRIVATE KEY-----` on, with its line breaks")
}
