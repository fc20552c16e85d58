//! Refunds.

use futures_util::future::join_all;
use provider_sandbox::Gateway;
use reference_server::contract::errors;

use super::assert_credits;
use crate::support::{Inspect, World, text};

#[tokio::test]
async fn an_admin_refunds_once_and_the_ledger_sums_to_the_balance() {
    let world = World::start().await;
    let member = world.shopper().await;
    member.charge(Gateway::Bootpay).await;
    member.charge(Gateway::Google).await;

    let answers = join_all((0..6).map(|_| world.refund(&member))).await;
    let (done, refused): (Vec<_>, Vec<_>) =
        answers.iter().partition(|answer| answer.body.starts_with(r#"{"ok":true"#));
    assert_eq!(done.len(), 1);
    for answer in refused {
        answer.fails_with::<errors::PaymentAlreadyRefunded>();
    }
    assert_eq!((member.cans().await, world.db.count("ledger").await), (100, 3));
    assert_credits(&world.db, 2).await;
}

#[tokio::test]
async fn a_refunded_charge_is_never_credited_again() {
    let world = World::start().await;
    let member = world.shopper().await;
    for gateway in Gateway::ALL {
        let bought = member.buy(gateway).await;
        member.complete(&bought).await.data();
        world.refund(&member).await.data();
        member.complete(&bought).await.fails_with::<errors::PaymentAlreadyRefunded>();
        if gateway == Gateway::Payverse {
            assert_eq!(world.notify(&bought).await.status, 200);
        }
    }
    assert_eq!(member.cans().await, 0);
    assert_credits(&world.db, 5).await;
}

#[tokio::test]
async fn only_an_admin_refunds_and_only_a_paid_charge() {
    let world = World::start().await;
    let member = world.shopper().await;
    let bought = member.buy(Gateway::Bootpay).await;
    world.refund(&member).await.fails_with::<errors::PaymentNotRefundable>();
    let missing = world.admin.post("/admin/charges/missing/refund", "").await;
    missing.fails_with::<errors::PaymentInfoInvalid>();

    member.complete(&bought).await.data();
    let path = format!("/admin/charges/{}/refund", text(&bought.body["chargeId"]));
    member.client.post(&path, "").await.fails_with::<errors::AuthTokenInvalid>();
    assert_eq!(member.cans().await, 100);
}

#[tokio::test]
async fn charges_are_listed_newest_first_in_pages() {
    let world = World::start().await;
    let member = world.shopper().await;
    let (older, newer) = (member.buy(Gateway::Apple).await, member.buy(Gateway::Hecto).await);
    let all = world.admin.get("/admin/charges").await.data();
    assert_eq!([&all[0]["id"], &all[1]["id"]], [&newer.body["chargeId"], &older.body["chargeId"]]);
    let rest = world.admin.get(&format!("/admin/charges?before={}", text(&all[0]["id"]))).await;
    assert_eq!(rest.data(), serde_json::json!([all[1]]));
}
