//! Starting and stopping a process's services.

mod app;
mod config;
mod health;
mod layers;
mod router;

use std::{net::SocketAddr, time::Duration};

use anyhow::Context as _;
use axum::serve::ListenerExt;
use provider_sandbox::Sandbox;
use tokio::net::TcpListener;
use tokio_util::{
    sync::{CancellationToken, DropGuard},
    task::TaskTracker,
};

use app::App;
pub use app::Injected;
pub use config::{Config, Service};
pub use router::openapi;

use crate::{db::Database, hub::reconcile, jobs::Worker};

/// How long a shutdown waits for the requests under way.
const GRACE: Duration = Duration::from_secs(25);

/// A running server. Dropping it asks it to stop; [`stop`](Self::stop) also waits.
pub struct Server {
    address: SocketAddr,
    app: App,
    reconcile_period: Duration,
    workers: TaskTracker,
    stop_workers: DropGuard,
    stop_listening: DropGuard,
}

impl Server {
    /// Migrates the database and starts answering. Jobs wait for [`start_workers`](Self::start_workers).
    pub async fn start(
        listener: TcpListener,
        config: &Config,
        injected: Injected,
    ) -> anyhow::Result<Self> {
        let address = listener.local_addr()?;
        let app = App::new(config, address, injected).await?;
        let routes = router::router(&app, config.static_dir.as_deref());
        let stop_listening = CancellationToken::new();
        // Without it answers are slower, but still right.
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        let serving =
            axum::serve(listener, routes.into_make_service_with_connect_info::<SocketAddr>())
                .with_graceful_shutdown(stop_listening.clone().cancelled_owned());
        app.context.tasks.spawn(serving.into_future());
        Ok(Self {
            address,
            app,
            reconcile_period: Duration::from_secs(config.reconcile_seconds.into()),
            workers: TaskTracker::new(),
            stop_workers: CancellationToken::new().drop_guard(),
            stop_listening: stop_listening.drop_guard(),
        })
    }

    /// Runs the queues and reconciliation in the background.
    pub fn start_workers(&self) {
        let stop = self.stop_workers.token();
        for worker in &self.app.workers {
            self.workers.spawn(worker.clone().run(stop.clone()));
        }
        if let Some(hub) = self.app.hub.clone().filter(|_| !self.reconcile_period.is_zero()) {
            self.workers.spawn(reconcile::every(self.reconcile_period, hub, stop.clone()));
        }
    }

    /// Finishes the jobs and then the requests that are under way. A job may need this server's routes.
    pub async fn stop(self) {
        drop(self.stop_workers);
        self.workers.close();
        self.workers.wait().await;

        drop(self.stop_listening);
        let context = self.app.context;
        context.tasks.close();
        match tokio::time::timeout(GRACE, context.tasks.wait()).await {
            Ok(()) => context.db.close().await,
            Err(_) => tracing::warn!("stopped with requests still open"),
        }
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Its database.
    pub fn database(&self) -> &Database {
        &self.app.context.db
    }

    /// The providers' stand-ins, under `--sandbox`.
    pub fn sandbox(&self) -> Option<&Sandbox> {
        self.app.sandbox.as_ref()
    }

    /// The worker of `consume`, `outbox` or `inbox`, if its service runs here.
    pub fn worker(&self, queue: &str) -> Option<&Worker> {
        self.app.workers.iter().find(|worker| worker.queue.name == queue)
    }

    /// Runs one pass of Hub's reconciliation.
    pub async fn reconcile(&self) -> anyhow::Result<()> {
        let hub = self.app.hub.as_ref().context("Hub does not run here")?;
        Ok(reconcile::once(hub, self.stop_workers.token()).await?)
    }
}
