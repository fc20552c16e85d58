use futures_util::future::join_all;
use provider_clients::Rejection;
use provider_sandbox::{Fault, Gateway, State};

use super::*;

async fn consume(rig: &Rig, token: &str) -> Result<(), ProviderError> {
    rig.providers.get(Google).unwrap().consume(PRODUCT, token).await
}

#[tokio::test]
async fn a_burst_of_callers_shares_one_access_token() {
    let rig = Rig::start().await;
    let token = rig.pay(Google);
    for round in 1..=2 {
        assert!(
            join_all((0..8).map(|_| rig.verify(Google, &token))).await.iter().all(Result::is_ok)
        );
        assert_eq!(rig.sandbox.calls(Gateway::Google), 1 + 8 * round);
    }
}

#[tokio::test]
async fn a_revoked_access_token_is_replaced() {
    let rig = Rig::start().await;
    let token = rig.pay(Google);
    rig.verify(Google, &token).await.unwrap();
    rig.sandbox.revoke_access_tokens();
    rig.verify(Google, &token).await.unwrap();
    assert_eq!(rig.sandbox.calls(Gateway::Google), 2 + 3);
}

#[tokio::test]
async fn consuming_is_safe_to_repeat_and_the_purchase_still_verifies() {
    let rig = Rig::start().await;
    let token = rig.pay(Google);
    rig.verify(Google, &token).await.unwrap();
    assert!(!rig.sandbox.is_consumed(&token));
    for _ in 0..2 {
        assert_eq!(consume(&rig, &token).await, Ok(()));
        assert!(rig.sandbox.is_consumed(&token));
    }
    rig.verify(Google, &token).await.unwrap();
}

#[tokio::test]
async fn a_failed_consume_is_never_taken_for_a_success() {
    let rig = Rig::start().await;
    let token = rig.pay(Google);
    for fault in [
        Fault::ConsumeFails,
        Fault::ServerError,
        Fault::Garbage,
        Fault::EmptyObject,
        Fault::Redirect,
    ] {
        rig.sandbox.fail(Gateway::Google, fault);
        unavailable(consume(&rig, &token).await);
        assert!(!rig.sandbox.is_consumed(&token));
    }
    rig.sandbox.recover(Gateway::Google);
    assert_eq!(consume(&rig, &token).await, Ok(()));
}

#[tokio::test]
async fn a_refunded_or_unknown_purchase_cannot_be_consumed() {
    let rig = Rig::start().await;
    let token = rig.pay(Google);
    rig.sandbox.set_state(&token, State::Refunded);
    assert_eq!(consume(&rig, &token).await, Err(Rejection::Refunded.into()));
    assert_eq!(consume(&rig, "unknown").await, Err(Rejection::NotFound.into()));
}
