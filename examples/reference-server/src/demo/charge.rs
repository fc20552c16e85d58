//! The demo of charge completion.

use anyhow::Context as _;
use provider_sandbox::{Fault, Gateway};
use serde_json::json;

use super::{
    client::{Client, describe},
    free_port, serve, show,
};
use crate::contract::errors;

pub async fn run(database: &str) -> anyhow::Result<()> {
    println!("Charge completion");
    let server = serve(free_port().await?, database, &["--services", "charge"]).await?;
    let providers = server.sandbox().context("the sandbox is not running")?;
    let api = Client::of(&server)?;
    let member = api.with_token(&api.post("/sandbox/members", &json!({})).await?["token"]);
    let stranger = api.with_token(&api.post("/sandbox/members", &json!({})).await?["token"]);

    let route = "/charge/verify";
    let purchase = member.post("/sandbox/purchases", &json!({ "route": route })).await?;
    let first = member.post(route, &purchase["body"]).await?;
    show("first charge", &first, first["isFirstCharged"] == true)?;
    let retry = member.post(route, &purchase["body"]).await?;
    show("retry", &retry, retry == first)?;
    let refusal = stranger.post_refused(route, &purchase["body"]).await?;
    show(
        "another member's refusal",
        describe(&refusal),
        refusal.is::<errors::PaymentInfoInvalid>(),
    )?;

    let route = "/charge/google";
    let purchase = member.post("/sandbox/purchases", &json!({ "route": route })).await?;
    providers.fail(Gateway::Google, Fault::ServerError);
    let outage = member.post_refused(route, &purchase["body"]).await?;
    show("Google Play down", describe(&outage), outage.is::<errors::PaymentProviderUnavailable>())?;
    providers.recover(Gateway::Google);
    let repeat = member.post(route, &purchase["body"]).await?;
    show("repeat charge", &repeat, repeat["isFirstCharged"] == false && repeat["isIap"] == true)?;

    let balance = member.get("/members/me").await?;
    show("balance, after two of 100", &balance, balance["cans"] == 200)?;
    server.stop().await;
    Ok(())
}
