//! Sign and Hub as real processes, each on its own database, killed while they work.
//!
//! `CRASH_TEST=full` runs it at full size.

use std::{net::SocketAddr, sync::Mutex, time::Duration};

use axum::{
    Router,
    http::{HeaderMap, StatusCode},
};
use futures_util::{StreamExt, stream};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use reference_server::{clock::Clock, http};
use tokio::{process::Command, sync::watch};

use super::{COMPLETED_EVENTS, DAY, SIGNATURE, notice};
use crate::support::{
    ADMIN_TOKEN, Client, Inspect, Process, Proxy, TestDatabase, eventually, serve, text,
};

const SEED: u64 = 81;

/// A process behind an address that outlives it.
struct Service {
    command: Command,
    process: Process,
    proxy: Proxy,
}

impl Service {
    async fn start(database: &TestDatabase, proxy: Proxy, options: [&str; 4]) -> Self {
        let mut command = Process::serve(database, &options);
        command.args(["--reconcile-seconds", "0", "--job-timeout-ms", "3000"]);
        let process = Process::start(&mut command).await;
        proxy.lead_to(process.address);
        Self { command, process, proxy }
    }

    /// SIGKILL falls at a random moment after each of `kills` random points in the work.
    async fn crash(&mut self, kills: usize, seed: u64, contracts: i64, done: &watch::Sender<i64>) {
        let mut random = StdRng::seed_from_u64(seed);
        let mut points: Vec<_> =
            (0..kills).map(|_| random.random_range(1..contracts * 4 / 5)).collect();
        points.sort();
        for point in points {
            done.subscribe().wait_for(|done| *done >= point).await.unwrap();
            tokio::time::sleep(Duration::from_millis(random.random_range(0..50))).await;
            self.process.child.kill().await.unwrap();
            self.proxy.cut();
            self.process = Process::start(&mut self.command).await;
            self.proxy.lead_to(self.process.address);
        }
    }
}

/// Passes each event on to Hub, and then loses one acknowledgement in eight.
async fn lossy_receiver(hub: SocketAddr) -> SocketAddr {
    let client = http::client(Duration::from_mins(1)).unwrap();
    let random = std::sync::Arc::new(Mutex::new(StdRng::seed_from_u64(SEED)));
    serve(Router::new().fallback(move |headers: HeaderMap, body: String| async move {
        let request =
            client.post(format!("http://{hub}/webhooks/sign")).headers(headers).body(body);
        match request.send().await {
            Ok(answer) if !random.lock().unwrap().random_ratio(1, 8) => answer.status(),
            _ => StatusCode::BAD_GATEWAY,
        }
    }))
    .await
}

#[tokio::test]
async fn every_acknowledged_completion_is_applied_once_through_crashes() {
    let is_full = std::env::var("CRASH_TEST").is_ok_and(|size| size == "full");
    let (contracts, kills) = if is_full { (2000, 20) } else { (120, 4) };

    let (sign_database, hub_database) =
        (TestDatabase::create().await, TestDatabase::create().await);
    let (sign_proxy, hub_proxy) = (Proxy::start().await, Proxy::start().await);
    let (sign_address, hub_address) = (sign_proxy.address, hub_proxy.address);
    let receiver = format!("http://{}", lossy_receiver(hub_address).await);
    let sign_url = format!("http://{sign_address}");
    let sign_options = ["--services", "sign", "--webhook-url", &receiver];
    let mut sign = Service::start(&sign_database, sign_proxy, sign_options).await;
    let hub_options = ["--services", "hub", "--sign-url", &sign_url];
    let mut hub = Service::start(&hub_database, hub_proxy, hub_options).await;

    let admin = Client::connect(hub_address).await.with_token(ADMIN_TOKEN);
    let sign_client = Client::connect(sign_address).await;
    let (deadline, done) = (Clock::default().now() + DAY, watch::Sender::new(0));
    let sign_one = async |employee: i64| {
        let notice = notice(&employee.to_string(), deadline);
        let sent = admin.post_until_answered("/promotions", notice).await;
        let button = format!("/promotions/{}/signer-sessions", text(&sent["promotionId"]));
        let session = admin.post_until_answered(&button, "").await;
        let signer = sign_client.with_token(&text(&session["signerToken"]));
        let path = format!("/contracts/{}/complete", text(&sent["contractId"]));
        let complete = || signer.post_until_answered(&path, SIGNATURE);
        let (first, second) = tokio::join!(complete(), complete());
        assert_eq!(first["completedAt"], second["completedAt"]);
        assert!(first["alreadyCompleted"] == true || second["alreadyCompleted"] == true);
        done.send_modify(|done| *done += 1);
    };
    tokio::join!(
        stream::iter(0..contracts).for_each_concurrent(16, sign_one),
        sign.crash(kills, SEED + 1, contracts, &done),
        hub.crash(kills, SEED + 2, contracts, &done),
    );

    let (sign_db, hub_db) = (sign_database.open().await, hub_database.open().await);
    assert_eq!(sign_db.count("sign_contracts").await, contracts);
    assert_eq!(sign_db.count(COMPLETED_EVENTS).await, contracts, "completions with an event");
    let unfinished = "WHERE status IN ('pending', 'processing', 'retry_wait')";
    eventually("the queues run dry", async || {
        sign_db.count(&format!("sign_outbox {unfinished}")).await == 0
            && hub_db.count(&format!("hub_inbox {unfinished}")).await == 0
    })
    .await;
    assert_eq!(sign_db.count("sign_outbox WHERE status = 'delivered'").await, 2 * contracts);
    assert_eq!(hub_db.count("hub_inbox WHERE status = 'delivered'").await, 2 * contracts);
    for rows in ["hub_promotions WHERE status = 'applied'", "hub_timeline", "hub_notices"] {
        assert_eq!(hub_db.count(rows).await, contracts, "{rows}");
    }
    let repeated = sign_db.count("sign_outbox WHERE attempt_count > 1").await;
    assert!(repeated > 0);
    println!("{contracts} contracts, {kills} kills of each service, {repeated} events sent again");
}
