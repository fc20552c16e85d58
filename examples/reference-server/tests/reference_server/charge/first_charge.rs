//! The first-charge fact.

use futures_util::future::join_all;
use provider_sandbox::Gateway;

use crate::support::{Inspect, Shopper, World};

/// A row as an older server, or another feature, left it. Its id and date are later than any real one.
async fn add_history(world: &World, member: &Shopper, gateway: &str, status: &str, payment: &str) {
    let insert = format!(
        "INSERT INTO charges (id, member_id, product_id, cans, price, currency_code, gateway, status,
             payment_status, created_at)
         VALUES ('z{id}', '{id}', 'cans_50', 50, '5500', 'KRW', '{gateway}', '{status}',
             '{payment}', 9999999999999)",
        id = member.id
    );
    world.db.run(&insert).await;
}

#[tokio::test]
async fn a_paid_or_refunded_charge_on_any_gateway_is_history() {
    let world = World::start().await;
    for gateway in ["PG", "PAYVERSE", "APPLE_IAP", "GOOGLE_IAP"] {
        for (status, payment) in [("CHARGE", "COMPLETE"), ("CANCEL", "RETURN")] {
            let member = world.shopper().await;
            add_history(&world, &member, gateway, status, payment).await;
            assert!(!member.charge(Gateway::Bootpay).await, "{gateway} {status}");
        }
    }
}

#[tokio::test]
async fn grants_and_unpaid_charges_are_not_history() {
    let world = World::start().await;
    let grants = ["EVENT", "COUPON", "ADMIN", "ADS", "REFUND_CHARGE"].map(|it| (it, "COMPLETE"));
    let others = [
        ("CHARGE", "REQUEST"),
        ("CHARGE", "RETURN"),
        ("CANCEL", "COMPLETE"),
        ("REFUND_CHARGE", "RETURN"),
    ];
    for (status, payment) in grants.into_iter().chain(others) {
        let member = world.shopper().await;
        add_history(&world, &member, "PG", status, payment).await;
        assert!(member.charge(Gateway::Payverse).await, "{status} {payment}");
    }
}

#[tokio::test]
async fn a_legacy_null_answers_false_and_stays_null() {
    let world = World::start().await;
    let member = world.shopper().await;
    add_history(&world, &member, "PG", "CHARGE", "COMPLETE").await;
    let body = serde_json::json!({ "chargeId": format!("z{}", member.id), "receiptId": "old" });
    assert_eq!(member.client.post("/charge/verify", body).await.data()["isFirstCharged"], false);
    assert_eq!(world.db.count("charges WHERE is_first_charged IS NULL").await, 1);
}

#[tokio::test]
async fn retries_later_charges_and_refunds_never_change_the_fact() {
    let world = World::start().await;
    let member = world.shopper().await;
    let first = member.buy(Gateway::Bootpay).await;
    member.complete(&first).await.data();
    world.refund(&member).await.data();
    let second = member.buy(Gateway::Apple).await;
    for _ in 0..2 {
        assert_eq!(member.complete(&second).await.data()["isFirstCharged"], false);
    }
    let charges = world.admin.get("/admin/charges").await.data();
    assert_eq!(
        (&charges[1]["status"], &charges[1]["isFirstCharged"]),
        (&"CANCEL".into(), &true.into())
    );
    assert_eq!(world.db.count("charges WHERE is_first_charged = 1").await, 1);
}

#[tokio::test]
async fn of_concurrent_completions_one_is_first_and_with_history_none_is() {
    let world = World::start().await;
    let member = world.shopper().await;
    for expected in [1, 0] {
        let bought = join_all(Gateway::ALL.map(|gateway| member.buy(gateway))).await;
        let answers = join_all(bought.iter().map(|bought| member.complete(bought))).await;
        let firsts = answers.iter().filter(|answer| answer.data()["isFirstCharged"] == true);
        assert_eq!(firsts.count(), expected);
    }
}

#[tokio::test]
async fn the_fact_has_a_commented_column_from_a_migration_that_fills_nothing_in() {
    let world = World::start().await;
    let member = world.shopper().await;
    add_history(&world, &member, "PG", "CHARGE", "COMPLETE").await;
    world.db.run("ALTER TABLE charges DROP COLUMN is_first_charged").await;
    world.db.run("DELETE FROM _sqlx_migrations WHERE version = 3").await;

    let db = world.database.open().await;
    assert_eq!(db.count("charges WHERE is_first_charged IS NULL").await, 1);
    let comment = match world.database.url.split(':').next().unwrap() {
        "sqlite" => "SELECT sql FROM sqlite_master WHERE name = 'charges'",
        "mysql" | "mariadb" => {
            "SELECT CAST(column_comment AS CHAR) FROM information_schema.columns
             WHERE table_schema = DATABASE() AND column_name = 'is_first_charged'"
        }
        _ => {
            "SELECT col_description(attrelid, attnum) FROM pg_attribute
             WHERE attname = 'is_first_charged'"
        }
    };
    assert!(db.texts(comment).await[0].contains("the first paid charge"));
}
