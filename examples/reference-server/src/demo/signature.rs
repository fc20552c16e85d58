//! The demo of signature completion, with Sign and Hub on separate ports and databases.

use std::time::Duration;

use anyhow::Context as _;
use serde_json::{Value, json};
use tokio::{
    net::TcpListener,
    time::{sleep, timeout},
};

use super::{
    client::{Client, describe, text},
    free_port, serve, show,
};
use crate::{contract::errors, hub::inbox, server::Server};

pub async fn run(sign_database: &str, hub_database: &str) -> anyhow::Result<()> {
    println!("\nSignature completion");
    let (sign_port, hub_port) = (free_port().await?, free_port().await?);
    let hub_address = hub_port.local_addr()?;
    let sign_url = format!("http://{}", sign_port.local_addr()?);
    let webhook_url = format!("http://{hub_address}{}", inbox::PATH);
    let sign_options = ["--services", "sign", "--webhook-url", &webhook_url];
    let hub_options = ["--services", "hub", "--sign-url", &sign_url];
    let sign = serve(sign_port, sign_database, &sign_options).await?;
    let hub = serve(hub_port, hub_database, &hub_options).await?;

    let sent = Client::of(&hub)?.post("/sandbox/promotions", &json!({})).await?;
    let promotion = format!("/promotions/{}", text(&sent["promotionId"]));
    let waiting = Client::of(&hub)?.with_token(&sent["adminToken"]).get(&promotion).await?;
    show("promotion sent", &waiting, waiting["status"] == "awaiting_signature")?;
    hub.stop().await;
    println!("  Hub goes down");

    let signer = Client::of(&sign)?.with_token(&sent["signerToken"]);
    let complete = format!("/contracts/{}/complete", text(&sent["contractId"]));
    let unsigned = signer.post_refused(&complete, &json!({})).await?;
    show("no signature", describe(&unsigned), unsigned.is::<errors::ContractSignatureRequired>())?;
    let signed = signer.post(&complete, &sent["body"]).await?;
    show("signature", &signed, signed["alreadyCompleted"] == false)?;
    let retry = signer.post(&complete, &sent["body"]).await?;
    let is_same =
        retry["alreadyCompleted"] == true && retry["completedAt"] == signed["completedAt"];
    show("retry", &retry, is_same)?;
    let status = eventually(async || failed_delivery(&sign).await).await?;
    show("its event, in the outbox", status, true)?;

    let hub = serve(TcpListener::bind(hub_address).await?, hub_database, &hub_options).await?;
    println!("  Hub comes back");
    let admin = Client::of(&hub)?.with_token(&sent["adminToken"]);
    let applied: Value = eventually(async || {
        Ok(Some(admin.get(&promotion).await?).filter(|view| view["status"] == "applied"))
    })
    .await?;
    let is_once = applied["timeline"].as_array().is_some_and(|entries| entries.len() == 1);
    show("promotion applied once", &applied, is_once)?;
    tokio::join!(sign.stop(), hub.stop());
    Ok(())
}

async fn failed_delivery(sign: &Server) -> anyhow::Result<Option<String>> {
    let select = "SELECT status FROM sign_outbox
        WHERE event_type = 'contract.completed' AND status = 'retry_wait'";
    Ok(sign.database().sql(select).optional().await?.map(|(status,)| status))
}

async fn eventually<T>(look: impl AsyncFn() -> anyhow::Result<Option<T>>) -> anyhow::Result<T> {
    let watch = async {
        loop {
            if let Some(found) = look().await? {
                return Ok(found);
            }
            sleep(Duration::from_millis(50)).await;
        }
    };
    timeout(Duration::from_mins(1), watch).await.context("nothing happened for a minute")?
}
