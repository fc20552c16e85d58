//! The services of one process, put together from its options.

use std::{net::SocketAddr, sync::Arc, time::Duration};

use anyhow::ensure;
use provider_sandbox::Sandbox;
use tokio_util::task::TaskTracker;

use super::{Config, Service};
use crate::{
    auth::Hash,
    charge::Charges,
    clock::Clock,
    context::Context,
    db::Database,
    hub::{Hub, SignClient},
    jobs::{Handler, Queue, Worker},
    providers::{ProviderConfig, Providers, http},
    sign::{AfterCommit, Courier, Sign},
};

/// What a program or a test can give the server, beyond its options.
#[derive(Clone, Default)]
pub struct Injected {
    /// The time.
    pub clock: Clock,
    /// Sign's notifier and completion hooks.
    pub after_commit: AfterCommit,
    /// Providers to use instead of the configured ones.
    pub providers: Option<Providers>,
}

pub(super) struct App {
    pub context: Context,
    pub charges: Option<Arc<Charges>>,
    pub sign: Option<Arc<Sign>>,
    pub hub: Option<Arc<Hub>>,
    pub sandbox: Option<Sandbox>,
    pub workers: Vec<Worker>,
}

impl App {
    pub async fn new(
        config: &Config,
        address: SocketAddr,
        injected: Injected,
    ) -> anyhow::Result<Self> {
        // Every option is checked before the database is touched.
        let admin_token = Hash::of(config.admin_token()?.expose());
        let link = config.link(address)?;
        if let Some(folder) = &config.static_dir {
            ensure!(folder.is_dir(), "--static-dir {} is not a folder", folder.display());
        }
        let sandbox = if config.sandbox { Some(Sandbox::start().await?) } else { None };
        let providers = match injected.providers {
            Some(providers) => providers,
            None => Providers::new(&provider_config(config, sandbox.as_ref()))?,
        };

        let db = Database::open(&config.database).await?;
        let context = Context { db, clock: injected.clock, admin_token, tasks: TaskTracker::new() };
        let timeout = Duration::from_millis(config.job_timeout_ms);
        let poll = Duration::from_millis(config.poll_ms);
        let client = http::client(timeout)?;
        let queue = |name, table| Queue::new(name, table, context.clone(), timeout);
        let mut workers = Vec::new();
        let mut add_worker = |queue: &Arc<Queue>, handler: Arc<dyn Handler>| {
            workers.push(Worker { queue: queue.clone(), handler, poll });
        };

        let charges = config.runs(Service::Charge).then(|| {
            let charges = Arc::new(Charges {
                context: context.clone(),
                providers,
                trusted_proxies: config
                    .trusted_proxies
                    .iter()
                    .map(|ip| ip.to_canonical())
                    .collect(),
                consume_jobs: queue("consume", "consume_jobs"),
            });
            add_worker(&charges.consume_jobs, charges.clone());
            charges
        });
        let sign = link.as_ref().filter(|_| config.runs(Service::Sign)).map(|link| {
            let outbox = queue("outbox", "sign_outbox");
            let courier = Courier {
                client: client.clone(),
                url: link.webhook_url.clone(),
                secrets: link.webhook_secrets.clone(),
                clock: context.clock.clone(),
            };
            add_worker(&outbox, Arc::new(courier));
            Arc::new(Sign {
                context: context.clone(),
                api_key: Hash::of(link.sign_api_key.expose()),
                outbox,
                after_commit: injected.after_commit,
            })
        });
        let hub = link.filter(|_| config.runs(Service::Hub)).map(|link| {
            let hub = Arc::new(Hub {
                context: context.clone(),
                sign: SignClient { client, url: link.sign_url, api_key: link.sign_api_key },
                webhook_secrets: link.webhook_secrets,
                inbox: queue("inbox", "hub_inbox"),
            });
            add_worker(&hub.inbox, hub.clone());
            hub
        });
        Ok(Self { context, charges, sign, hub, sandbox, workers })
    }
}

/// In the sandbox, the clients keep their policy but get its addresses and credentials.
fn provider_config(config: &Config, sandbox: Option<&Sandbox>) -> ProviderConfig {
    let Some(sandbox) = sandbox else { return config.providers.clone() };
    let mut providers = ProviderConfig::for_sandbox(sandbox);
    providers.timeout_ms = config.providers.timeout_ms;
    providers.accept_test_purchases = config.providers.accept_test_purchases;
    providers
}
