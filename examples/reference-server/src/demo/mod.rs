//! Both flows and a failure of each, against real servers on free loopback ports.

mod charge;
mod client;
mod signature;

use clap::Parser;
use tokio::net::TcpListener;

use crate::server::{Config, Injected, Server};

/// Prints each step, and fails at the first outcome that is wrong.
pub async fn run() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let database = |name: &str| format!("sqlite://{}", folder.path().join(name).display());
    charge::run(&database("charge.sqlite")).await?;
    signature::run(&database("sign.sqlite"), &database("hub.sqlite")).await?;
    println!("\nEvery outcome was right.");
    Ok(())
}

async fn free_port() -> std::io::Result<TcpListener> {
    TcpListener::bind("127.0.0.1:0").await
}

/// What `serve --sandbox` does. Reconciliation is off, so only the outbox can carry a completion.
async fn serve(listener: TcpListener, database: &str, options: &[&str]) -> anyhow::Result<Server> {
    let common = ["serve", "--sandbox", "--reconcile-seconds", "0", "--database", database];
    let config = Config::try_parse_from(common.iter().chain(options))?;
    let server = Server::start(listener, &config, Injected::default()).await?;
    server.start_workers();
    Ok(server)
}

/// Prints a step, and checks its outcome.
fn show(step: &str, outcome: impl std::fmt::Display, is_right: bool) -> anyhow::Result<()> {
    println!("  {step:<28} {outcome}");
    anyhow::ensure!(is_right, "wrong outcome: {step}");
    Ok(())
}
