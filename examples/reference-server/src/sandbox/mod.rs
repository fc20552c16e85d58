//! `serve --sandbox`: the server with public secrets, stand-ins for the providers, and set-up routes.
//!
//! Those routes hand a token to anyone, so they are for loopback only, and behind a feature.

mod promotions;
mod purchases;
mod tokens;

use std::net::SocketAddr;

use base64::{Engine, prelude::BASE64_STANDARD};
use clap::Parser;
use provider_clients::ProviderConfig;
use provider_sandbox::Sandbox;
use tokio::net::TcpListener;

use crate::server::{
    Config, Injected, Server, Services,
    routes::{Routes, documented},
};

// These are no secrets. They are fixed so that they outlive a restart, and hold for every process.
const ADMIN_TOKEN: &str = "sandbox-admin-token";
const SIGN_API_KEY: &str = "sandbox-sign-api-key";
const WEBHOOK_KEY: &str = "the sandbox's webhook secret";

/// As [`Server::start`], against stand-ins that the caller can also hold.
pub async fn start(
    listener: TcpListener,
    config: &Config,
    injected: Injected,
    providers: Sandbox,
) -> anyhow::Result<Server> {
    let (routes, services) = assemble(config, listener.local_addr()?, injected, providers).await?;
    Server::serve(listener, config, routes, services)
}

/// The document of a process that runs every service, with the set-up routes.
pub async fn document() -> anyhow::Result<serde_json::Value> {
    let config = Config::try_parse_from(["serve", "--sandbox", "--database=sqlite::memory:"])?;
    let providers = Sandbox::start().await?;
    let (routes, _) = assemble(&config, config.listen, Injected::default(), providers).await?;
    Ok(crate::document::explain(routes.api.get_openapi())?)
}

async fn assemble(
    config: &Config,
    address: SocketAddr,
    injected: Injected,
    providers: Sandbox,
) -> anyhow::Result<(Routes, Services)> {
    anyhow::ensure!(address.ip().is_loopback(), "the sandbox is for a loopback address only");
    let services =
        Services::new(&with_public_secrets(config, &providers)?, address, injected).await?;
    let mut routes = Routes::of(&services);
    routes.api =
        routes.api.merge(documented(tokens::routes()).with_state(services.context.clone()));
    if let Some(charges) = services.charges.clone() {
        let shop = purchases::Shop { charges, providers };
        routes.api = routes.api.merge(documented(purchases::routes()).with_state(shop));
    }
    if let Some(hub) = services.hub.clone() {
        routes.api = promotions::add_to(routes.api, hub);
    }
    Ok((routes, services))
}

fn with_public_secrets(config: &Config, providers: &Sandbox) -> anyhow::Result<Config> {
    let mut config = config.clone();
    // The set-up routes hand this one out, so a real one must never be in use beside them.
    config.admin_token = Some(ADMIN_TOKEN.to_owned());
    config.sign_api_key.get_or_insert(SIGN_API_KEY.to_owned());
    config.webhook_secrets.get_or_insert(format!("whsec_{}", BASE64_STANDARD.encode(WEBHOOK_KEY)));
    let timeout_ms = config.providers.timeout_ms;
    config.providers = ProviderConfig::from_settings(&providers.env())?;
    config.providers.timeout_ms = timeout_ms;
    Ok(config)
}
