//! The binary's commands.

use std::process::Stdio;

use reference_server::contract::errors;
use serde_json::{Value, json};
use tokio::process::Command;

use crate::support::{ADMIN_TOKEN, Client, Process, TestDatabase, command, eventually, text};

async fn refusal(command: &mut Command) -> String {
    let output = command.output().await.unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[tokio::test]
async fn serve_refuses_to_start_without_the_secrets_that_it_needs() {
    let database = TestDatabase::create().await;
    for name in ["ADMIN_TOKEN", "SIGN_API_KEY", "WEBHOOK_SECRETS"] {
        let missing = refusal(Process::serve(&database, &[]).env_remove(name)).await;
        assert!(missing.contains(&format!("{name} is not set")), "{missing}");
        let weak = refusal(Process::serve(&database, &[]).env(name, "hunter2")).await;
        assert!(weak.contains(name) && !weak.contains("hunter2"), "{weak}");
    }
    let alone = refusal(&mut Process::serve(&database, &["--services", "hub"])).await;
    assert!(alone.contains("--sign-url"), "{alone}");
}

#[tokio::test]
async fn the_sandbox_refuses_an_address_that_is_not_loopback() {
    let config = ["serve", "--sandbox", "--listen", "192.0.2.1:0"];
    assert!(refusal(&mut command(&config)).await.contains("must be a loopback address"));
}

#[tokio::test]
async fn only_a_real_server_takes_its_addresses_from_the_environment() {
    let folder = tempfile::tempdir().unwrap();
    let serve = |options: &[&str]| {
        let mut serve = command(&["serve", "--listen", "127.0.0.1:0"]);
        serve.args(options).current_dir(&folder).env("ADMIN_TOKEN", ADMIN_TOKEN);
        serve.env("DATABASE_URL", "sqlite://real.sqlite");
        serve.envs([("SIGN_URL", "not an address"), ("WEBHOOK_URL", "not an address")]);
        serve
    };
    Process::start(&mut serve(&["--sandbox"])).await;
    assert!(folder.path().join("reference-server.sqlite").exists());
    assert!(!folder.path().join("real.sqlite").exists());
    Process::start(&mut serve(&["--services", "charge"])).await;
    assert!(folder.path().join("real.sqlite").exists());
}

#[tokio::test]
async fn a_sqlite_url_names_its_file_however_it_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let serve = |url: &str| {
        let mut serve = command(&["serve", "--sandbox", "--listen", "127.0.0.1:0"]);
        serve.args(["--database", url]).current_dir(&folder);
        serve
    };
    for (url, file) in [
        ("sqlite:a.db", "a.db"),
        ("sqlite://./b.db?mode=rwc", "b.db"),
        ("sqlite://c.db?cache=private", "c.db"),
        ("sqlite://my shop #2.db", "my shop #2.db"),
    ] {
        Process::start(&mut serve(url)).await;
        assert!(folder.path().join(file).exists(), "{url}");
    }
    for url in ["sqlite::memory:", "sqlite://:memory:"] {
        Process::start(&mut serve(url)).await;
    }
}

#[tokio::test]
async fn a_database_url_that_cannot_work_is_refused_with_its_cause() {
    let unused = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = unused.local_addr().unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (url, cause) in [
        ("sqlite://".to_owned(), "names no file"),
        (format!("sqlite://{}/missing/a.db", folder.path().display()), "unable to open"),
        (format!("mysql://shop:hunter2@{address}/"), "names no database"),
        (format!("postgres://shop:hunter2#@{address}/shop"), "percent-encode"),
    ] {
        let serve = ["serve", "--sandbox", "--listen", "127.0.0.1:0", "--database", &url];
        let message = refusal(&mut command(&serve)).await;
        assert!(message.matches(cause).count() == 1 && !message.contains("hunter2"), "{message}");
    }
}

#[tokio::test]
async fn without_the_sandbox_there_are_no_set_up_routes_and_no_providers() {
    let database = TestDatabase::create().await;
    let mut serve = Process::serve(&database, &["--services", "charge"]);
    let server =
        Process::start(serve.env_remove("SIGN_API_KEY").env_remove("WEBHOOK_SECRETS")).await;
    let admin = Client::connect(server.address).await.with_token(ADMIN_TOKEN);
    for path in ["/sandbox/members", "/sandbox/admins", "/sandbox/promotions", "/webhooks/sign"] {
        assert_eq!(admin.post(path, "").await.status, 404);
    }
    let member = admin.with_token(&text(&admin.post("/admin/members", "").await.data()["token"]));
    for path in ["/charge", "/charge/payverse", "/charge/apple", "/charge/google"] {
        let answer =
            member.post(path, json!({ "productId": "cans_100", "purchaseToken": "t" })).await;
        answer.fails_with::<errors::PaymentProviderNotConfigured>();
    }
    assert_eq!(admin.post("/charge/payverse/webhook", "{}").await.status, 503);
}

#[tokio::test]
async fn the_sandbox_survives_being_killed() {
    let database = TestDatabase::create().await;
    let mut serve = command(&["serve", "--sandbox", "--listen", "127.0.0.1:0"]);
    let mut server = Process::start(serve.args(["--database", &database.url])).await;
    let anyone = Client::connect(server.address).await;
    let member =
        anyone.with_token(&text(&anyone.post("/sandbox/members", "").await.data()["token"]));
    let route = "/charge/apple/verify";
    let purchase = member.post("/sandbox/purchases", json!({ "route": route })).await.data();
    let sent = anyone.post("/sandbox/promotions", "").await.data();

    server.child.kill().await.unwrap();
    let server = Process::start(&mut serve).await;
    member.at(server.address).post(route, &purchase["body"]).await.data();
    let holder_of = |token: &str| anyone.at(server.address).with_token(&text(&sent[token]));
    let complete = format!("/contracts/{}/complete", text(&sent["contractId"]));
    holder_of("signerToken").post(&complete, &sent["body"]).await.data();
    let (admin, path) =
        (holder_of("adminToken"), format!("/promotions/{}", text(&sent["promotionId"])));
    eventually("it is applied", async || admin.get(&path).await.data()["status"] == "applied")
        .await;
}

#[tokio::test]
async fn logs_are_json_with_the_request_id_and_no_token_and_sigterm_ends_cleanly() {
    let database = TestDatabase::create().await;
    let mut serve = Process::serve(&database, &[]);
    let server = Process::start(serve.env("RUST_LOG", "info").stderr(Stdio::piped())).await;
    let admin = Client::connect(server.address).await.with_token(ADMIN_TOKEN);
    let error = admin.get("/promotions/missing").await.fails_with::<errors::PromotionNotFound>();

    let terminate = format!("kill -TERM {}", server.child.id().unwrap());
    assert!(Command::new("sh").args(["-c", &terminate]).status().await.unwrap().success());
    let output = server.child.wait_with_output().await.unwrap();
    assert!(output.status.success());
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(log.lines().all(|line| serde_json::from_str::<Value>(line).is_ok()), "{log}");
    let request_id = error.request_id().to_string();
    assert!(
        log.lines().any(|line| line.contains(&request_id) && line.contains(error.code())),
        "{log}"
    );
    assert!(!log.contains(ADMIN_TOKEN));
}
