//! Checks the JSON Web Tokens with which callers authenticate to Apple and Google.

use std::time::{SystemTime, UNIX_EPOCH};

use axum::http::HeaderMap;
use axum::http::header::AUTHORIZATION;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use ring::signature::UnparsedPublicKey;
use serde_json::Value;

/// Apple and Google both refuse a token that lives longer.
const MAX_LIFETIME_SECONDS: u64 = 3600;
const CLOCK_SKEW_SECONDS: u64 = 60;

pub(crate) type PublicKey = UnparsedPublicKey<Vec<u8>>;

pub(crate) struct Jwt {
    pub(crate) header: Value,
    pub(crate) claims: Value,
}

/// The token's content, if `key` signed it and it is live.
pub(crate) fn verify(token: &str, key: &PublicKey) -> Option<Jwt> {
    let decode = |part: &str| BASE64_URL_SAFE_NO_PAD.decode(part).ok();
    let (signed, signature) = token.rsplit_once('.')?;
    key.verify(signed.as_bytes(), &decode(signature)?).ok()?;

    let (header, claims) = signed.split_once('.')?;
    let header: Value = serde_json::from_slice(&decode(header)?).ok()?;
    let claims: Value = serde_json::from_slice(&decode(claims)?).ok()?;
    let (issued, expires, now) = (claims["iat"].as_u64()?, claims["exp"].as_u64()?, unix_seconds());
    let is_live = issued <= now + CLOCK_SKEW_SECONDS
        && now < expires
        && expires <= issued + MAX_LIFETIME_SECONDS;
    is_live.then_some(Jwt { header, claims })
}

pub(crate) fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    headers.get(AUTHORIZATION)?.to_str().ok()?.strip_prefix("Bearer ")
}

pub(crate) fn unix_seconds() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}
