//! Completions a second, through the server and bare.

use std::{
    sync::{Arc, Mutex},
    time::Instant,
};

use anyhow::{Result, ensure};
use async_trait::async_trait;
use ring::digest::{SHA256, digest};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    task::JoinSet,
};
use uuid::Uuid;

use crate::{
    ROUNDS,
    bare::{BareClient, Script},
    setup::{Engine, Site},
};

pub const CANS: i64 = 50;
/// As many as the server's pool has connections.
const CLIENTS: usize = 16;
const PURCHASES_PER_ROUND: usize = 2000;

/// A new member's open charge.
pub struct Purchase {
    token: String,
    pub token_hash: String,
    pub member_id: String,
    pub charge_id: String,
    pub receipt: String,
}

impl Purchase {
    fn new() -> Self {
        let token = Uuid::new_v4().to_string();
        Self {
            token_hash: hex::encode(digest(&SHA256, token.as_bytes())),
            token,
            member_id: Uuid::now_v7().to_string(),
            charge_id: Uuid::now_v7().to_string(),
            receipt: Uuid::new_v4().to_string(),
        }
    }
}

#[async_trait]
pub trait Client: Send {
    async fn complete(&mut self, purchase: &Purchase) -> Result<()>;
}

/// HTTP by hand, because a full client would take a good part of the cores that the server needs.
struct HttpClient(TcpStream);

#[async_trait]
impl Client for HttpClient {
    async fn complete(&mut self, purchase: &Purchase) -> Result<()> {
        let Purchase { token, charge_id, receipt, .. } = purchase;
        let body = format!(r#"{{"chargeId":"{charge_id}","receiptId":"{receipt}"}}"#);
        let request = format!(
            "POST /charge/verify HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {token}\r\n\
             content-type: application/json\r\ncontent-length: {}\r\n\r\n{body}",
            body.len()
        );
        self.0.write_all(request.as_bytes()).await?;
        let mut response = Vec::with_capacity(1024);
        while !response.ends_with(b"}}") {
            let is_open = self.0.read_buf(&mut response).await? > 0;
            ensure!(
                is_open && response.starts_with(b"HTTP/1.1 200"),
                "the server did not answer 200"
            );
        }
        let response = String::from_utf8(response)?;
        ensure!(response.contains(r#""isFirstCharged":true"#), "not completed: {response}");
        Ok(())
    }
}

pub async fn complete_one(engine: Engine) -> Result<()> {
    let mut site = Site::start(engine, &["--services=charge"]).await?;
    let purchases = open_charges(&mut site, 1).await?;
    HttpClient(TcpStream::connect(site.server.address()).await?).complete(&purchases[0]).await?;
    site.server.stop().await;
    Ok(())
}

/// The rates through the server, and those of `recorded` run bare.
pub async fn measure(engine: Engine, recorded: &[String]) -> Result<[Vec<f64>; 2]> {
    let script = Script::new(recorded)?;
    let mut site = Site::start(engine, &["--services=charge"]).await?;
    let [mut served, mut bare]: [Vec<Box<dyn Client>>; 2] = Default::default();
    for _ in 0..CLIENTS {
        served.push(Box::new(HttpClient(TcpStream::connect(site.server.address()).await?)));
        bare.push(Box::new(BareClient::connect(&site, script.clone()).await?));
    }
    let total = 2 * ROUNDS * PURCHASES_PER_ROUND;
    let mut open = open_charges(&mut site, total).await?;
    site.settle("members, member_tokens, charges").await?;

    let mut rates = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (clients, rates) in [&mut served, &mut bare].into_iter().zip(&mut rates) {
            rates.push(round(clients, open.drain(..PURCHASES_PER_ROUND).collect()).await?);
        }
    }
    let credited = format!("members WHERE cans = {CANS}");
    for rows in ["charges WHERE is_first_charged = 1", &credited, "ledger", "tracking_events"] {
        ensure!(site.count(rows).await? == total, "a completion is missing from {rows}");
    }
    site.server.stop().await;
    Ok(rates)
}

async fn round(clients: &mut Vec<Box<dyn Client>>, purchases: Vec<Purchase>) -> Result<f64> {
    let queue = Arc::new(Mutex::new(purchases.into_iter()));
    let started = Instant::now();
    let mut tasks = JoinSet::new();
    for mut client in clients.drain(..) {
        let queue = queue.clone();
        tasks.spawn(async move {
            let next = || queue.lock().expect("taking a purchase cannot panic").next();
            while let Some(purchase) = next() {
                client.complete(&purchase).await?;
            }
            anyhow::Ok(client)
        });
    }
    *clients = tasks.join_all().await.into_iter().collect::<Result<_>>()?;
    Ok(PURCHASES_PER_ROUND as f64 / started.elapsed().as_secs_f64())
}

async fn open_charges(site: &mut Site, count: usize) -> Result<Vec<Purchase>> {
    let purchases: Vec<_> = (0..count).map(|_| Purchase::new()).collect();
    let insert = |table: &str, row: fn(&Purchase) -> String| {
        let rows: Vec<_> = purchases.iter().map(row).collect();
        format!("INSERT INTO {table} VALUES ({})", rows.join("), ("))
    };
    let statements = [
        insert("members (id)", |purchase| format!("'{}'", purchase.member_id)),
        insert("member_tokens (token_hash, member_id, expires_at)", |purchase| {
            format!("'{}', '{}', {}", purchase.token_hash, purchase.member_id, 1_i64 << 52)
        }),
        insert(
            "charges (id, member_id, cans, product_id, price, currency_code, gateway, status,
                 payment_status, created_at)",
            |Purchase { charge_id, member_id, .. }| {
                format!(
                    "'{charge_id}', '{member_id}', {CANS}, 'cans_50', '5500', 'KRW', 'PG', 'CHARGE', 'REQUEST', 0"
                )
            },
        ),
    ];
    for statement in statements {
        site.execute(statement).await?;
    }
    Ok(purchases)
}
