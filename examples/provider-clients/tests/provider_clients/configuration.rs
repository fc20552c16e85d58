use clap::{Args, Command};

use super::*;

fn variables() -> Vec<String> {
    let command = ProviderConfig::augment_args(Command::new("serve"));
    command.get_arguments().map(|arg| arg.get_env().unwrap().to_str().unwrap().to_owned()).collect()
}

#[test]
fn without_credentials_there_are_no_providers() {
    let providers = build(&[]).unwrap();
    assert!(ALL.iter().all(|&kind| providers.get(kind).is_none()));
    assert!(providers.payverse_webhook().is_none());
}

#[tokio::test]
async fn the_sandbox_overrides_every_address_and_credential() {
    let given: Vec<_> =
        Sandbox::start().await.unwrap().env().into_iter().map(|(name, _)| name).collect();
    let left: Vec<_> =
        variables().into_iter().filter(|name| !given.contains(&name.as_str())).collect();
    assert_eq!(left, ["PROVIDER_TIMEOUT_MS"]);
}

#[tokio::test]
async fn a_half_configured_provider_names_what_is_missing() {
    let settings = Sandbox::start().await.unwrap().env();
    for (missing, _) in settings.iter().filter(|(name, _)| !name.ends_with("_URL")) {
        let rest: Vec<_> = settings.iter().filter(|(name, _)| name != missing).cloned().collect();
        let error = build(&rest).err().unwrap().to_string();
        assert!(error.starts_with(&format!("{missing} is missing")), "{error}");
    }
}

#[tokio::test]
async fn an_unreadable_key_is_named_and_not_shown() {
    let settings = Sandbox::start().await.unwrap().env();
    let pem = |label| format!("-----BEGIN {label}-----\nhunter22\n-----END {label}-----");
    for name in ["APPLE_PRIVATE_KEY", "APPLE_ROOT_CERTIFICATE", "GOOGLE_SERVICE_ACCOUNT_KEY"] {
        for text in [r#""hunter22""#.to_owned(), pem("PRIVATE KEY"), pem("CERTIFICATE")] {
            let mut settings = settings.clone();
            settings.iter_mut().find(|(other, _)| *other == name).unwrap().1 = text;
            let error = format!("{:#}", build(&settings).err().unwrap());
            assert!(error.starts_with(name) && !error.contains("hunter22"), "{error}");
        }
    }
}

#[tokio::test]
async fn keys_saved_with_a_byte_order_mark_and_crlf_work() {
    let sandbox = Sandbox::start().await.unwrap();
    let mut settings = sandbox.env();
    for (_, text) in settings
        .iter_mut()
        .filter(|(name, _)| name.ends_with("_KEY") || name.ends_with("_CERTIFICATE"))
    {
        *text = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    }
    let rig = Rig { sandbox, providers: build(&settings).unwrap() };
    for kind in ALL {
        rig.verify(kind, &rig.pay(kind)).await.unwrap();
    }
}

#[tokio::test]
async fn debug_output_holds_no_key() {
    let sandbox = Sandbox::start().await.unwrap();
    let shown = format!("{:?}", ProviderConfig::from_settings(&sandbox.env()).unwrap());
    for (name, value) in sandbox.env().iter().filter(|(name, _)| name.ends_with("_KEY")) {
        assert!(!shown.contains(&value.trim().escape_debug().to_string()), "{name}");
    }
}

#[test]
fn the_manual_lists_every_setting() {
    let manual = include_str!("../../../../docs/providers.md");
    for name in variables() {
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
}
