//! Claims, leases and the workers' life.

use std::{collections::HashSet, time::Duration};

use futures_util::future::join_all;
use reference_server::jobs::JobError;
use serde_json::json;

use super::MAX_ATTEMPTS;
use crate::support::{Answer, Inspect, World, eventually};

#[tokio::test]
async fn concurrent_workers_never_deliver_the_same_claim() {
    let (world, receiver) = World::with_receiver(&[]).await;
    for _ in 0..70 {
        world.sender.post("/contracts", world.request(json!({}))).await.data();
    }
    let counts = join_all((0..6).map(|_| world.drain("outbox"))).await;
    assert_eq!(counts.iter().sum::<usize>(), 70);
    let events: HashSet<_> = receiver.requests().into_iter().map(|(_, body)| body).collect();
    assert_eq!((events.len(), receiver.requests().len()), (70, 70));
}

#[tokio::test]
async fn a_crashed_claim_is_taken_up_again_when_its_lease_of_two_timeouts_ends() {
    let (world, _receiver) = World::with_receiver(&["--job-timeout-ms", "60000"]).await;
    world.contract(json!({})).await;
    let crashed = world.server.worker("outbox").unwrap().queue.claim().await.unwrap();
    assert_eq!(crashed.len(), 1);

    world.clock.advance(Duration::from_millis(119_999));
    assert_eq!(world.drain("outbox").await, 0);
    world.clock.advance(Duration::from_millis(1));
    assert_eq!(world.drain("outbox").await, 1);
    assert_eq!(
        world.db.count("sign_outbox WHERE status = 'delivered' AND attempt_count = 2").await,
        1
    );
}

#[tokio::test]
async fn only_the_current_claim_records_a_result() {
    let world = World::start().await;
    world.contract(json!({})).await;
    let queue = &world.server.worker("outbox").unwrap().queue;
    let stale = queue.claim().await.unwrap();
    world.clock.advance(Duration::from_hours(1));
    let current = queue.claim().await.unwrap();

    for result in [Ok(()), Err(JobError::Review("too late".into()))] {
        queue.record(&stale[0], result).await.unwrap();
        assert_eq!(world.statuses("sign_outbox").await, ["processing"]);
    }
    queue.record(&current[0], Ok(())).await.unwrap();
    assert_eq!(world.statuses("sign_outbox").await, ["delivered"]);
}

#[tokio::test]
async fn a_job_that_kills_every_worker_ends_in_review() {
    let (world, receiver) = World::with_receiver(&[]).await;
    world.contract(json!({})).await;
    for _ in 0..MAX_ATTEMPTS {
        world.server.worker("outbox").unwrap().queue.claim().await.unwrap();
        world.clock.advance(Duration::from_hours(1));
    }
    world.drain("outbox").await;
    assert_eq!(world.statuses("sign_outbox").await, ["review_required"]);
    assert!(receiver.requests().is_empty());
}

#[tokio::test]
async fn a_commit_wakes_the_workers() {
    let world = World::with(&["--poll-ms", "3600000", "--reconcile-seconds", "0"]).await;
    world.server.start_workers();
    // By the second round, the workers have found their queues empty and gone to sleep.
    for applied in 1..=2 {
        world.promotion().await.1.complete().await.data();
        world.shopper().await.charge(provider_sandbox::Gateway::Google).await;
        eventually("the workers wake", async || {
            world.db.count("hub_timeline").await == applied
                && world.db.count("consume_jobs WHERE status = 'delivered'").await == applied
        })
        .await;
    }
}

#[tokio::test]
async fn deliveries_run_concurrently_and_a_shutdown_finishes_them() {
    let (world, receiver) = World::with_receiver(&[]).await;
    receiver.answer(Answer::Hold);
    world.server.start_workers();
    for open in 1..=8 {
        world.contract(json!({})).await;
        eventually("another delivery starts", async || receiver.requests().len() == open).await;
    }
    tokio::join!(biased; world.server.stop(), async { receiver.answer(Answer::Status(200)) });
    let db = world.database.open().await;
    assert_eq!(db.count("sign_outbox WHERE status = 'delivered' AND attempt_count = 1").await, 8);
}
