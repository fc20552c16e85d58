//! A Google service account, and the access token that it holds.

use std::time::Duration;

use anyhow::Context;
use reqwest::Client;
use serde::Deserialize;
use serde_json::json;
use tokio::sync::Mutex;
use tokio::time::Instant;

use crate::ProviderError;
use crate::http::{Answer, Endpoint};
use crate::jwt::JwtSigner;

const SCOPE: &str = "https://www.googleapis.com/auth/androidpublisher";
const AUDIENCE: &str = "https://oauth2.googleapis.com/token";
const GRANT_TYPE: &str = "urn:ietf:params:oauth:grant-type:jwt-bearer";
const RENEW_EARLY_BY: Duration = Duration::from_secs(60);

pub(crate) struct ServiceAccount {
    email: String,
    signer: JwtSigner,
    token_endpoint: Endpoint,
    /// Locked during a renewal, so that a burst of callers makes one request.
    token: Mutex<Option<AccessToken>>,
}

struct AccessToken {
    value: String,
    renew_at: Instant,
}

#[derive(Deserialize)]
struct KeyFile {
    client_email: String,
    private_key_id: String,
    private_key: String,
    token_uri: String,
}

#[derive(Deserialize)]
struct Grant {
    access_token: String,
    expires_in: u32,
}

#[derive(Deserialize)]
struct Refusal {
    error: String,
}

impl ServiceAccount {
    pub(crate) fn from_key_file(json: &str) -> anyhow::Result<Self> {
        // serde's own message can quote the key.
        let file: KeyFile = serde_json::from_str(json).ok().context(
            "expected the key file's JSON text, with client_email, private_key_id, private_key and token_uri",
        )?;
        Ok(Self {
            email: file.client_email,
            signer: JwtSigner::rs256(&file.private_key_id, &file.private_key)
                .context("private_key")?,
            token_endpoint: file.token_uri.parse::<Endpoint>().context("token_uri")?,
            token: Mutex::new(None),
        })
    }

    /// A live access token, other than the one that Google has just `refused`.
    pub(super) async fn access_token(
        &self,
        http: &Client,
        refused: Option<&str>,
    ) -> Result<String, ProviderError> {
        let mut held = self.token.lock().await;
        match &*held {
            Some(token) if Instant::now() < token.renew_at && refused != Some(&token.value) => {
                Ok(token.value.clone())
            }
            _ => Ok(held.insert(self.request_token(http).await?).value.clone()),
        }
    }

    async fn request_token(&self, http: &Client) -> Result<AccessToken, ProviderError> {
        let assertion =
            self.signer.sign(json!({ "iss": self.email, "scope": SCOPE, "aud": AUDIENCE }))?;
        let form = [("grant_type", GRANT_TYPE), ("assertion", &assertion)];
        let answer = Answer::to(http.post(self.token_endpoint.join(&[])).form(&form)).await?;
        if let Some(Refusal { error }) = answer.refusal() {
            return Err(answer.unexpected(&format!("no access token: {error:?}")));
        }
        let grant: Grant = answer.success()?;
        let lifetime = Duration::from_secs(grant.expires_in.into()).saturating_sub(RENEW_EARLY_BY);
        Ok(AccessToken { value: grant.access_token, renew_at: Instant::now() + lifetime })
    }
}
