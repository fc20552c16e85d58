//! The options of `serve`.

use std::{
    io,
    net::{IpAddr, SocketAddr},
    path::PathBuf,
    str::FromStr,
};

use anyhow::{Context as _, anyhow, ensure};
use clap::{Parser, ValueEnum, value_parser};
use reqwest::Url;
use tokio::net::{TcpListener, TcpSocket};

use crate::{
    providers::{ProviderConfig, Secret},
    sandbox,
    standard_webhooks::Secrets,
};

const SHORTEST_TOKEN: usize = 16;
/// With the default of 128, the kernel drops a burst's connections and clients wait to try again.
const BACKLOG: u32 = 4096;

/// The options of `serve`.
#[derive(Debug, Clone, Parser)]
pub struct Config {
    /// The address to listen on
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8080")]
    pub listen: SocketAddr,
    /// sqlite://FILE, mysql://... or postgres://...
    #[arg(long, value_name = "URL", default_value = "sqlite://reference-server.sqlite")]
    #[arg(env = "DATABASE_URL", hide_env_values = true)]
    pub database: String,
    /// Use local stand-ins for the providers, public secrets and the set-up routes
    #[arg(long)]
    pub sandbox: bool,
    /// The services that this process runs
    #[arg(long, value_delimiter = ',', default_value = "charge,sign,hub")]
    pub services: Vec<Service>,
    /// A folder of files to serve at /
    #[arg(long, value_name = "DIR")]
    pub static_dir: Option<PathBuf>,
    /// The proxies whose X-Forwarded-For is believed
    #[arg(long, env, value_name = "IP,...", value_delimiter = ',')]
    pub trusted_proxies: Vec<IpAddr>,
    /// The time limit of a job's attempt. A lease is twice as long
    #[arg(long, env, value_name = "MS", value_parser = value_parser!(u64).range(1..=600_000))]
    #[arg(default_value = "15000", default_value_if("sandbox", "true", "5000"))]
    pub job_timeout_ms: u64,
    /// How soon a retry, an ended lease or another process's job is noticed
    #[arg(long, env, value_name = "MS", default_value_t = 500)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    pub poll_ms: u64,
    /// How often Hub asks Sign about waiting promotions, beginning at start; 0 is never
    #[arg(long, env, value_name = "SECONDS", default_value_t = 60)]
    pub reconcile_seconds: u32,

    /// Where Hub finds Sign [default: this process]
    #[arg(long, env, value_name = "URL", value_parser = http_url)]
    pub sign_url: Option<Url>,
    /// Where Sign sends its events [default: this process]
    #[arg(long, env, value_name = "URL", value_parser = http_url)]
    pub webhook_url: Option<Url>,

    /// The admins' bearer token
    #[arg(long, env, value_name = "TOKEN", hide_env_values = true)]
    pub admin_token: Option<Secret>,
    /// The key with which Hub calls Sign
    #[arg(long, env, value_name = "KEY", hide_env_values = true)]
    pub sign_api_key: Option<Secret>,
    /// The secret of Sign's webhooks; give two during a rotation
    #[arg(long, env, value_name = "whsec_...", hide_env_values = true)]
    pub webhook_secrets: Option<Secret>,

    /// The providers' credentials.
    #[command(flatten)]
    pub providers: ProviderConfig,
}

/// A part of the server that can run in a process of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Service {
    /// Charge completion
    Charge,
    /// Contracts
    Sign,
    /// Promotions
    Hub,
}

/// What Sign and Hub need in order to talk to each other.
pub(super) struct Link {
    pub sign_url: Url,
    pub webhook_url: Url,
    pub sign_api_key: Secret,
    pub webhook_secrets: Secrets,
}

impl Config {
    /// Opens the port.
    pub async fn bind(&self) -> anyhow::Result<TcpListener> {
        ensure!(
            !self.sandbox || self.listen.ip().is_loopback(),
            "--sandbox gives tokens to anyone, so --listen must be a loopback address"
        );
        listen(self.listen).with_context(|| format!("cannot listen on {}", self.listen))
    }

    pub(super) fn runs(&self, service: Service) -> bool {
        self.services.contains(&service)
    }

    pub(super) fn admin_token(&self) -> anyhow::Result<Secret> {
        // The set-up routes hand this one out, so a real one must never be in use beside them.
        let given = self.admin_token.as_ref().filter(|_| !self.sandbox);
        self.token("ADMIN_TOKEN", given, sandbox::ADMIN_TOKEN)
    }

    /// `None` where neither service runs. `own_address` is where this process listens.
    pub(super) fn link(&self, own_address: SocketAddr) -> anyhow::Result<Option<Link>> {
        let (runs_sign, runs_hub) = (self.runs(Service::Sign), self.runs(Service::Hub));
        if !runs_sign && !runs_hub {
            return Ok(None);
        }
        ensure!(runs_sign || self.sign_url.is_some(), "Hub without Sign needs --sign-url");
        ensure!(runs_hub || self.webhook_url.is_some(), "Sign without Hub needs --webhook-url");
        let own_url = Url::parse(&format!("http://{own_address}"))?;
        let own_receiver = own_url.join(crate::hub::inbox::PATH)?;
        let secrets = self.secret(
            "WEBHOOK_SECRETS",
            self.webhook_secrets.as_ref(),
            &sandbox::webhook_secret(),
        )?;
        Ok(Some(Link {
            sign_url: self.sign_url.clone().unwrap_or(own_url),
            webhook_url: self.webhook_url.clone().unwrap_or(own_receiver),
            sign_api_key: self.token(
                "SIGN_API_KEY",
                self.sign_api_key.as_ref(),
                sandbox::SIGN_API_KEY,
            )?,
            webhook_secrets: secrets.expose().parse().context("WEBHOOK_SECRETS is not valid")?,
        }))
    }

    fn token(
        &self,
        name: &str,
        given: Option<&Secret>,
        in_sandbox: &str,
    ) -> anyhow::Result<Secret> {
        let token = self.secret(name, given, in_sandbox)?;
        let text = token.expose();
        ensure!(
            text.len() >= SHORTEST_TOKEN && text.bytes().all(|byte| byte.is_ascii_graphic()),
            "{name} must be at least {SHORTEST_TOKEN} visible ASCII characters"
        );
        Ok(token)
    }

    fn secret(
        &self,
        name: &str,
        given: Option<&Secret>,
        in_sandbox: &str,
    ) -> anyhow::Result<Secret> {
        match given {
            Some(secret) => Ok(secret.clone()),
            None if self.sandbox => Secret::from_str(in_sandbox).map_err(anyhow::Error::msg),
            None => {
                Err(anyhow!("{name} is not set. To try the server without secrets, add --sandbox"))
            }
        }
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // A restart gets its port back at once. On Windows this would let another process take it.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

fn http_url(text: &str) -> anyhow::Result<Url> {
    let url = Url::parse(text)?;
    ensure!(matches!(url.scheme(), "http" | "https"), "it must start with http:// or https://");
    Ok(url)
}
