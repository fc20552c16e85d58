//! Both flows and a failure of each, against a real server on a free loopback port.

use std::fmt::Display;

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use clap::Parser;
use faultbook::{ApiOutcome, ErrorData, read_api_result};
use reqwest::Method;
use serde_json::{Value, json};
use tokio::{
    net::TcpListener,
    time::{sleep, timeout},
};

use crate::{
    contract::ERROR_CATALOG,
    http,
    prelude::*,
    server::{Config, Injected, Server},
};

/// Prints each step, and fails at the first outcome that is wrong.
pub async fn run() -> Result<()> {
    // Reconciliation is off, so only the outbox can carry a completion to Hub.
    let options = ["serve", "--sandbox", "--database=sqlite::memory:", "--reconcile-seconds=0"];
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let server =
        Server::start(listener, &Config::try_parse_from(options)?, Injected::default()).await?;
    server.start_workers();
    let http = http::client(Duration::from_secs(30))?;
    let anyone = Client { http, origin: format!("http://{}", server.address()), token: json!("") };
    charge(&anyone).await?;
    signature(&anyone, server.database()).await?;
    server.stop().await;
    println!("\nEvery outcome was right.");
    Ok(())
}

async fn charge(anyone: &Client) -> Result<()> {
    println!("Charge completion");
    let member = anyone.holding(&anyone.post("/sandbox/members", &json!({})).await?["token"]);
    let stranger = anyone.holding(&anyone.post("/sandbox/members", &json!({})).await?["token"]);

    let route = "/charge/verify";
    let proof = &member.post("/sandbox/purchases", &json!({ "route": route })).await?["body"];
    let first = member.post(route, proof).await?;
    show("first charge", &first, first["isFirstCharged"] == true)?;
    let retry = member.post(route, proof).await?;
    show("retry", &retry, retry == first)?;
    stranger.show_refusal::<errors::PaymentInfoInvalid>("another member", route, proof).await?;

    let route = "/charge/google";
    let proof = &member.post("/sandbox/purchases", &json!({ "route": route })).await?["body"];
    anyone.set_mode("/sandbox/providers", "unavailable").await?;
    member.show_refusal::<errors::PaymentProviderUnavailable>("Google down", route, proof).await?;
    anyone.set_mode("/sandbox/providers", "accept").await?;
    let balance = until(async || member.get("/members/me").await, |it| it["cans"] != 100).await?;
    show("credited by a job", &balance, balance["cans"] == 200)?;
    let retry = member.post(route, proof).await?;
    show("retry", &retry, retry["isFirstCharged"] == false && retry["isIap"] == true)
}

async fn signature(anyone: &Client, db: &Database) -> Result<()> {
    println!("\nSignature completion");
    let sent = anyone.post("/sandbox/promotions", &json!({})).await?;
    let (admin, signer) =
        (anyone.holding(&sent["adminToken"]), anyone.holding(&sent["signerToken"]));
    let promotion = format!("/promotions/{}", text(&sent["promotionId"]));
    let waiting = admin.get(&promotion).await?;
    show("promotion sent", &waiting, waiting["status"] == "awaiting_signature")?;
    anyone.set_mode("/sandbox/receiver", "unavailable").await?;
    println!("  Hub goes down");

    let route = format!("/contracts/{}/complete", text(&sent["contractId"]));
    let unsigned = json!({});
    signer.show_refusal::<errors::ContractSignatureRequired>("no name", &route, &unsigned).await?;
    let signed = signer.post(&route, &sent["body"]).await?;
    show("signature", &signed, signed["alreadyCompleted"] == false)?;
    let retry = signer.post(&route, &sent["body"]).await?;
    let is_same = retry["completedAt"] == signed["completedAt"];
    show("retry", &retry, is_same && retry["alreadyCompleted"] == true)?;
    let select = "SELECT status FROM sign_outbox WHERE event_type = 'contract.completed'";
    let status = async || Ok(json!(db.sql(select, ()).one::<(String,)>().await?.0));
    show("its event, in the outbox", until(status, |it| it == "retry_wait").await?, true)?;

    anyone.set_mode("/sandbox/receiver", "accept").await?;
    println!("  Hub comes back");
    let applied =
        until(async || admin.get(&promotion).await, |it| it["status"] == "applied").await?;
    show("promotion applied once", &applied, applied["timeline"].get(1).is_none())
}

/// Prints a step, and checks its outcome.
fn show(step: &str, outcome: impl Display, is_right: bool) -> Result<()> {
    println!("  {step:<26} {outcome}");
    ensure!(is_right, "wrong outcome: {step}");
    Ok(())
}

async fn until(
    look: impl AsyncFn() -> Result<Value>,
    is_done: fn(&Value) -> bool,
) -> Result<Value> {
    let watch = async {
        loop {
            match look().await? {
                seen if is_done(&seen) => return Ok(seen),
                _ => sleep(Duration::from_millis(50)).await,
            }
        }
    };
    timeout(Duration::from_mins(1), watch).await.context("nothing happened for a minute")?
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

#[derive(Clone)]
struct Client {
    http: reqwest::Client,
    origin: String,
    token: Value,
}

impl Client {
    fn holding(&self, token: &Value) -> Self {
        Self { token: token.clone(), ..self.clone() }
    }

    async fn get(&self, path: &str) -> Result<Value> {
        self.send(Method::GET, path, &json!({})).await?.map_err(unexpected)
    }

    async fn post(&self, path: &str, body: &Value) -> Result<Value> {
        self.send(Method::POST, path, body).await?.map_err(unexpected)
    }

    async fn set_mode(&self, path: &str, mode: &str) -> Result<Value> {
        self.send(Method::PUT, path, &json!({ "mode": mode })).await?.map_err(unexpected)
    }

    async fn show_refusal<E: ApiError>(&self, step: &str, path: &str, body: &Value) -> Result<()> {
        match self.send(Method::POST, path, body).await? {
            Ok(data) => show(step, data, false),
            Err(error) => show(step, describe(&error), error.is::<E>()),
        }
    }

    async fn send(
        &self,
        method: Method,
        path: &str,
        body: &Value,
    ) -> Result<Result<Value, ErrorData>> {
        let request = self.http.request(method, format!("{}{path}", self.origin));
        let response = request.bearer_auth(text(&self.token)).json(body).send().await?;
        let status = response.status().as_u16();
        match read_api_result(ERROR_CATALOG, status, response.text().await?) {
            ApiOutcome::Success(data) => Ok(Ok(data)),
            ApiOutcome::Failure(error) => Ok(Err(error)),
            ApiOutcome::Unrecognized(error) => bail!("{} is not in the catalog", error.code),
            ApiOutcome::Transport(error) => Err(error.into()),
        }
    }
}

fn describe(error: &ErrorData) -> String {
    format!("{} ({}, {})", error.code(), error.action(), error.request_id())
}

fn unexpected(error: ErrorData) -> anyhow::Error {
    anyhow!("unexpected failure: {}", describe(&error))
}
