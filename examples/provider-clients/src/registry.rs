//! Builds a client for each provider that is configured.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use reqwest::Client;
use serde::{Deserialize, Serialize};

use crate::apple::{Apple, Store};
use crate::bootpay::Bootpay;
use crate::google::{Google, ServiceAccount};
use crate::guard::Guarded;
use crate::http::{self, Endpoint};
use crate::jwt::JwtSigner;
use crate::payverse::Payverse;
use crate::secret::Secret;
use crate::{PayverseWebhook, Provider, ProviderConfig};

/// Which provider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ProviderKind {
    /// Bootpay.
    Bootpay,
    /// Hecto, through Bootpay. The two share one space of receipt ids.
    Hecto,
    /// Payverse.
    Payverse,
    /// Apple's App Store.
    Apple,
    /// Google Play.
    Google,
}

/// The configured providers.
#[derive(Clone, Default)]
pub struct Providers {
    clients: HashMap<ProviderKind, Arc<dyn Provider>>,
    payverse_webhook: Option<PayverseWebhook>,
}

impl Providers {
    /// Fails on an unreadable key, and on a provider that has only some of its settings.
    pub fn new(config: &ProviderConfig) -> Result<Self> {
        let timeout = Duration::from_millis(config.timeout_ms);
        let http = http::client(timeout)?;
        let bootpay_keys = [&config.bootpay_client_key, &config.bootpay_secret_key];
        let hecto_keys = [&config.hecto_client_key, &config.hecto_secret_key];
        let hecto = bootpay(&http, "HECTO", &config.hecto_url, hecto_keys)?;
        let bootpay = bootpay(&http, "BOOTPAY", &config.bootpay_url, bootpay_keys)?;
        let (payverse, payverse_webhook) = payverse(&http, config)?.unzip();
        Ok(Self { clients: HashMap::new(), payverse_webhook }
            .guard(ProviderKind::Bootpay, bootpay, timeout)
            .guard(ProviderKind::Hecto, hecto, timeout)
            .guard(ProviderKind::Payverse, payverse, timeout)
            .guard(ProviderKind::Apple, apple(&http, config)?, timeout)
            .guard(ProviderKind::Google, google(&http, config)?, timeout))
    }

    /// The provider, if it is configured.
    pub fn get(&self, kind: ProviderKind) -> Option<&dyn Provider> {
        self.clients.get(&kind).map(Arc::as_ref)
    }

    /// Puts another implementation in a provider's place.
    #[must_use]
    pub fn with(mut self, kind: ProviderKind, provider: Arc<dyn Provider>) -> Self {
        self.clients.insert(kind, provider);
        self
    }

    /// The check for Payverse's webhook, if Payverse is configured.
    pub fn payverse_webhook(&self) -> Option<&PayverseWebhook> {
        self.payverse_webhook.as_ref()
    }

    fn guard(
        self,
        kind: ProviderKind,
        client: Option<impl Provider + 'static>,
        timeout: Duration,
    ) -> Self {
        let Some(client) = client else { return self };
        self.with(kind, Arc::new(Guarded::new(client, timeout)))
    }
}

fn bootpay(
    http: &Client,
    prefix: &str,
    url: &Endpoint,
    keys: [&Option<Secret>; 2],
) -> Result<Option<Bootpay>> {
    let [client_key, secret_key] = keys;
    if client_key.is_none() && secret_key.is_none() {
        return Ok(None);
    }
    Ok(Some(Bootpay {
        http: http.clone(),
        endpoint: url.clone(),
        client_key: needed(client_key, &format!("{prefix}_CLIENT_KEY"))?,
        secret_key: needed(secret_key, &format!("{prefix}_SECRET_KEY"))?,
    }))
}

fn payverse(http: &Client, config: &ProviderConfig) -> Result<Option<(Payverse, PayverseWebhook)>> {
    let ProviderConfig {
        payverse_mid: mid,
        payverse_client_key: client_key,
        payverse_secret_key: secret_key,
        ..
    } = config;
    let sources =
        Some(config.payverse_webhook_sources.clone()).filter(|sources| !sources.is_empty());
    if mid.is_none() && client_key.is_none() && secret_key.is_none() && sources.is_none() {
        return Ok(None);
    }
    let mid = needed(mid, "PAYVERSE_MID")?;
    let client_key = needed(client_key, "PAYVERSE_CLIENT_KEY")?;
    let client = Payverse::new(http.clone(), config.payverse_url.clone(), &mid, &client_key)
        .context("PAYVERSE_MID or PAYVERSE_CLIENT_KEY")?;
    let secret_key = needed(secret_key, "PAYVERSE_SECRET_KEY")?;
    Ok(Some((
        client,
        PayverseWebhook { mid, secret_key, sources: needed(&sources, "PAYVERSE_WEBHOOK_SOURCES")? },
    )))
}

fn apple(http: &Client, config: &ProviderConfig) -> Result<Option<Apple>> {
    let ids = [&config.apple_bundle_id, &config.apple_issuer_id, &config.apple_key_id];
    let pems = [&config.apple_private_key, &config.apple_root_certificate];
    if ids.into_iter().all(Option::is_none) && pems.into_iter().all(Option::is_none) {
        return Ok(None);
    }
    let bundle_id = needed(&config.apple_bundle_id, "APPLE_BUNDLE_ID")?;
    let key_id = needed(&config.apple_key_id, "APPLE_KEY_ID")?;
    let private_key = needed(&config.apple_private_key, "APPLE_PRIVATE_KEY")?;
    let root = needed(&config.apple_root_certificate, "APPLE_ROOT_CERTIFICATE")?;
    let store = |url: &Endpoint, is_test: bool| {
        Store::new(url.clone(), is_test, root.expose(), &bundle_id)
            .context("APPLE_ROOT_CERTIFICATE")
    };
    Ok(Some(Apple {
        http: http.clone(),
        signer: JwtSigner::es256(&key_id, private_key.expose()).context("APPLE_PRIVATE_KEY")?,
        issuer_id: needed(&config.apple_issuer_id, "APPLE_ISSUER_ID")?,
        production: store(&config.apple_url, false)?,
        sandbox: store(&config.apple_sandbox_url, true)?,
        bundle_id,
    }))
}

fn google(http: &Client, config: &ProviderConfig) -> Result<Option<Google>> {
    if config.google_package_name.is_none() && config.google_service_account_key.is_none() {
        return Ok(None);
    }
    let key_file = needed(&config.google_service_account_key, "GOOGLE_SERVICE_ACCOUNT_KEY")?;
    Ok(Some(Google {
        http: http.clone(),
        endpoint: config.google_url.clone(),
        package_name: needed(&config.google_package_name, "GOOGLE_PACKAGE_NAME")?,
        account: ServiceAccount::from_key_file(key_file.expose())
            .context("GOOGLE_SERVICE_ACCOUNT_KEY")?,
    }))
}

fn needed<T: Clone>(setting: &Option<T>, name: &str) -> Result<T> {
    setting
        .clone()
        .with_context(|| format!("{name} is missing, and other settings of its provider are given"))
}
