use provider_sandbox::{Fault, Forgery, Gateway};

use super::*;

#[tokio::test]
async fn a_failing_provider_decides_nothing_and_the_same_proof_works_afterwards() {
    let rig = Rig::start().await;
    for kind in ALL {
        let id = rig.pay(kind);
        // Google's first fault meets the token request, and the rest meet the lookup.
        for (fault, reason) in [
            (Fault::Garbage, "not as documented"),
            (Fault::ServerError, "500"),
            (Fault::RateLimited, "429"),
            (Fault::Garbage, "not as documented"),
            (Fault::EmptyObject, "not as documented"),
            (Fault::WrongAddress, "404"),
            (Fault::Oversized, "larger than"),
            (Fault::Redirect, "307"),
        ] {
            rig.sandbox.fail(kind.into(), fault);
            let given = unavailable(rig.verify(kind, &id).await);
            assert!(given.contains(reason), "{kind:?} {fault:?}: {given}");
            rig.sandbox.recover(kind.into());
            rig.verify(kind, &id).await.unwrap();
        }
    }
}

#[tokio::test]
async fn a_silent_provider_times_out_without_the_proof_reaching_the_log() {
    let rig = Rig::configured(|config| config.timeout_ms = 20).await;
    for kind in ALL {
        let id = rig.pay(kind);
        rig.sandbox.fail(kind.into(), Fault::Timeout);
        let reason = unavailable(rig.verify(kind, &id).await);
        assert!(reason.contains("timed out") || reason.contains("no answer"), "{reason}");
        assert!(!reason.contains(&id), "{reason}");
    }
}

#[tokio::test]
async fn refused_credentials_decide_nothing() {
    let other = ProviderConfig::for_sandbox(&Sandbox::start().await.unwrap());
    let wrong_account = |config: &mut ProviderConfig| {
        let key_file = config
            .google_service_account_key
            .take()
            .unwrap()
            .expose()
            .replace("sandbox@", "other@");
        config.google_service_account_key = key_file.parse().ok();
    };
    type Change<'a> = &'a dyn Fn(&mut ProviderConfig);
    let cases: [(_, Change<'_>, _); 10] = [
        (Bootpay, &|it| it.bootpay_secret_key = it.hecto_secret_key.clone(), "TOKEN_KEY_INVALID"),
        (Hecto, &|it| it.hecto_client_key = it.bootpay_client_key.clone(), "TOKEN_KEY_INVALID"),
        (Payverse, &|it| it.payverse_mid = Some("OTHER".into()), "400"),
        (Payverse, &|it| it.payverse_client_key = "other".parse().ok(), "400"),
        (Apple, &|it| it.apple_private_key = other.apple_private_key.clone(), "401"),
        (Apple, &|it| it.apple_key_id = Some("OTHER".into()), "401"),
        (Apple, &|it| it.apple_issuer_id = Some("other".into()), "401"),
        (
            Apple,
            &|it| it.apple_root_certificate = other.apple_root_certificate.clone(),
            "not trusted",
        ),
        (Google, &wrong_account, "invalid_grant"),
        (
            Google,
            &|it| it.google_package_name = Some("com.example.other".into()),
            "userInsufficientPermission",
        ),
    ];
    for (kind, change, reason) in cases {
        let rig = Rig::configured(change).await;
        let given = unavailable(rig.verify(kind, &rig.pay(kind)).await);
        assert!(given.contains(reason), "{kind:?}: {given}");
    }
}

#[tokio::test]
async fn a_forged_apple_transaction_is_never_trusted() {
    let rig = Rig::configured(|config| config.accept_test_purchases = true).await;
    for is_test in [false, true] {
        let id = rig.sandbox.pay(&Purchase { is_test, ..purchase(Apple) });
        for forgery in Forgery::ALL {
            rig.sandbox.recover(Gateway::Apple);
            rig.verify(Apple, &id).await.unwrap();
            rig.sandbox.fail(Gateway::Apple, Fault::Forged(forgery));
            let reason = unavailable(rig.verify(Apple, &id).await);
            assert!(reason.contains("not trusted"), "{forgery:?}: {reason}");
        }
    }
}

#[tokio::test]
async fn apples_sandbox_serves_testers_while_production_fails_but_cannot_reject_for_it() {
    let failing = Sandbox::start().await.unwrap();
    let rig = Rig::configured(|config| {
        config.accept_test_purchases = true;
        config.apple_url = ProviderConfig::for_sandbox(&failing).apple_url;
    })
    .await;
    assert!(rig.verify_changed(Apple, |it| it.is_test = true).await.unwrap().is_test);
    assert!(unavailable(rig.verify(Apple, &rig.pay(Apple)).await).contains("401"));
}

#[tokio::test]
async fn no_queue_outlasts_a_silent_provider() {
    let rig = Rig::configured(|config| config.timeout_ms = 20).await;
    let id = rig.pay(Bootpay);
    rig.sandbox.fail(Gateway::Bootpay, Fault::Timeout);
    let mut burst =
        futures_util::future::join_all((0..200).map(|_| rig.verify(Bootpay, &id))).await;
    assert!(unavailable(burst.pop().unwrap()).contains("too many calls"));
    assert!(rig.sandbox.calls(Gateway::Bootpay) < 100);
}
