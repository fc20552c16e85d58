//! Checks the JSON Web Tokens with which callers authenticate to Apple and Google.

use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use jsonwebtoken::{Algorithm, DecodingKey, TokenData, Validation};
use serde_json::Value;

/// Apple and Google both refuse a token that lives longer.
const MAX_LIFETIME_SECONDS: u64 = 3600;

/// Accepts the live tokens that one issuer has signed for one audience.
pub(crate) struct Verifier {
    key: DecodingKey,
    validation: Validation,
}

impl Verifier {
    pub(crate) fn new(
        key: DecodingKey,
        algorithm: Algorithm,
        issuer: &str,
        audience: &str,
    ) -> Self {
        let mut validation = Validation::new(algorithm);
        validation.set_required_spec_claims(&["exp", "iss", "aud"]);
        validation.set_issuer(&[issuer]);
        validation.set_audience(&[audience]);
        Self { key, validation }
    }

    pub(crate) fn verify(&self, token: &str) -> Option<TokenData<Value>> {
        let token: TokenData<Value> =
            jsonwebtoken::decode(token, &self.key, &self.validation).ok()?;
        let (issued, expires) = (token.claims["iat"].as_u64()?, token.claims["exp"].as_u64()?);
        (expires <= issued + MAX_LIFETIME_SECONDS).then_some(token)
    }
}

pub(crate) fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    headers.get(AUTHORIZATION)?.to_str().ok()?.strip_prefix("Bearer ")
}
