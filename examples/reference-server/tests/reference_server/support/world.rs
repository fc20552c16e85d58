//! A server in this process, whose clock and jobs move only when the test moves them.

use std::time::Duration;

use clap::Parser;
use provider_sandbox::Sandbox;
use reference_server::{
    clock::{Clock, ManualClock},
    db::Database,
    server::{Config, Injected, Server},
    sign::AfterCommit,
};

use super::{Client, SIGN_API_KEY, Shopper, TestDatabase, WEBHOOK_SECRET, text};

pub struct World {
    pub server: Server,
    pub clock: ManualClock,
    pub db: Database,
    pub providers: Sandbox,
    pub anyone: Client,
    pub admin: Client,
    /// Holds Sign's API key.
    pub sender: Client,
    pub database: TestDatabase,
}

impl World {
    pub async fn start() -> Self {
        Self::with(&[]).await
    }

    pub async fn with(options: &[&str]) -> Self {
        Self::on(TestDatabase::create().await, options, AfterCommit::default()).await
    }

    pub async fn on(database: TestDatabase, options: &[&str], after_commit: AfterCommit) -> Self {
        let mut arguments = vec!["serve", "--sandbox"];
        for default in [
            ["--listen", "127.0.0.1:0"],
            ["--database", &database.url],
            ["--sign-api-key", SIGN_API_KEY],
            ["--webhook-secrets", WEBHOOK_SECRET],
            ["--job-timeout-ms", "60000"],
            ["--provider-timeout-ms", "60000"],
        ] {
            if !options.contains(&default[0]) {
                arguments.extend(default);
            }
        }
        let config = Config::parse_from(arguments.iter().chain(options));
        let clock = ManualClock::starting_at(Clock::default().now());
        let injected = Injected { clock: clock.clone().into(), after_commit, providers: None };
        let server = Server::start(config.bind().await.unwrap(), &config, injected).await.unwrap();
        let anyone = Client::connect(server.address()).await;
        let admin_token = text(&anyone.post("/sandbox/admins", "").await.data()["token"]);
        Self {
            db: server.database().clone(),
            providers: server.sandbox().unwrap().clone(),
            admin: anyone.with_token(&admin_token),
            sender: anyone.with_token(SIGN_API_KEY),
            server,
            clock,
            anyone,
            database,
        }
    }

    pub async fn shopper(&self) -> Shopper {
        Shopper::enrol(&self.admin, &self.providers).await
    }

    /// Runs the jobs that are due, and counts them.
    pub async fn drain(&self, queue: &str) -> usize {
        self.server.worker(queue).unwrap().drain().await.unwrap()
    }

    /// Moves the clock past any backoff or lease, and runs the jobs that are then due.
    pub async fn drain_later(&self, queue: &str) -> usize {
        self.clock.advance(Duration::from_hours(1));
        self.drain(queue).await
    }
}
