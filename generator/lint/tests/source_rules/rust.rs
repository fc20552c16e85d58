use crate::project::{CLIENT, Project, SERVER, assert_each, assert_snapshot};

#[test]
fn codes_may_not_be_spelled_built_or_compared() {
    let cases = r##"
        respond("AUTH_TOKEN_EXPIRED");
        respond(r#"AUTH_TOKEN_EXPIRED"#);
        respond(b"AUTH_TOKEN_EXPIRED");
        response_error("anything");
        faultbook::response_error(ERROR_CODE::AUTH_TOKEN_EXPIRED);
        response_error(errors::AuthTokenExpired::CODE);
        response_error(ERROR_CODE.token_expired);
        let error_code = format!("{source}_{cause}");
        let error_code = format!("AUTH_{cause}");
        #[error("AUTH_TOKEN_EXPIRED")] pub struct Expired;
        pub enum Known { #[strum(serialize = "AUTH_TOKEN_EXPIRED")] Expired }
        if error.code() == "AUTH_TOKEN_EXPIRED" {}
        if error.code() == errors::AuthTokenExpired::CODE {}
        if failure.descriptor().code.starts_with("AUTH_") {}
        if body["error"]["error_code"] == wanted {}
        if body.pointer("/error/error_code").unwrap().as_str() == Some(wanted) {}
        let Wire { error_code: code, .. } = wire; if code != wanted {}
        match wire.error_code.as_str() { "AUTH_GONE" => {} _ => {} }
        if wire.error_code == codes::AUTH_TOKEN_EXPIRED {}
        if let Some("AUTH_TOKEN_EXPIRED") = found {}
        matches!(code, "AUTH_TOKEN_EXPIRED" | "OTHER");
        matches!(wire, Wire { error_code, .. } if error_code == wanted);
        assert_eq!(wire.error_code, wanted);
        let codes = vec![vec!["AUTH_TOKEN_EXPIRED"; 2]];
        tokio::select! { body = next() => { if body.error_code == wanted {} } }
        json!({ "reasons": [{ "why": "AUTH_TOKEN_EXPIRED" }] });
        format!("AUTH_TOKEN_{state}");
        format!("CART_{}_EXCEEDED", what);
        concat!("AUTH_", "TOKEN_EXPIRED");
        "AUTH_".to_owned() + cause;
        body["error_code"] = format!("{source}_{cause}").into();
        pub enum Known { #[serde(rename = "AUTH_TOKEN_EXPIRED")] Expired }
        #[cfg(not(test))] const CODE: &str = "AUTH_TOKEN_EXPIRED";
        #[cfg(any(test, unix))] const CODE: &str = "AUTH_TOKEN_EXPIRED";
        #[macro_export] macro_rules! fail { ($x:expr) => { respond($x, "AUTH_TOKEN_EXPIRED") }; }
    "##;
    assert_each(SERVER, "rs", &["raw-error-code"], cases);
    assert_each(CLIENT, "rs", &["raw-error-code"], cases);
}

#[test]
fn payloads_may_not_be_built_by_hand() {
    let cases = r##"
        json!({ "ok": false, "error": { "error_code": code, "error_action": "RETRY" } });
        json!({ "error": { "error_code": error_code, "error_context": {} } });
        serde_json::json! {{ "ok": false, "error": convert::<A, B>(failure) }};
        json!({ "error": { "error_code": d.code, "error_action": d.action, "error_context": {} } });
        Json(json!({ "error_code": code }));
        vec![json!({ "items": [{ "error_code": code, "error_source": source }] })];
        Wire { error_code: code, error_action: action };
        Body { ok: false, error: Wire { error_code, error_action } };
        respond(r#"{"ok": false, "error": {"error_code": "X"}}"#);
        format!(r#"{{"error_code":"{code}"}}"#);
        faultbook::__private::failure(descriptor);
        use faultbook::{ApiResult, __private as inner};
        use faultbook as runtime; fn a() { runtime::__private::id(); }
        crate::contract::__private::id();
        log!(at = %faultbook::__private::id());
    "##;
    assert_each(SERVER, "rs", &["hand-built-error"], cases);
}

#[test]
fn generic_helpers_may_not_be_public() {
    let cases = r#"
        pub fn get_error_code(failure: &Failure) -> &str { failure.code() }
        pub(crate) fn has_api_error_code() {}
        pub const ERROR_CODE: Codes = Codes::new();
        pub static ERROR_CODES: [&str; 0] = [];
        pub use contract::ERROR_CATALOG as ERROR_CODE;
        pub use codes::ERROR_CODE;
        pub mod ERROR_CODE;
        pub mod error_codes { pub const AUTH_TOKEN_EXPIRED: &str = AuthTokenExpired::CODE; }
        pub enum ErrorCode { AuthTokenExpired }
        pub struct A; impl A { pub fn has_error_code(&self) {} }
    "#;
    assert_each(SERVER, "rs", &["generic-error-helper"], cases);
}

#[test]
fn no_branch_may_depend_on_a_message_or_a_legacy_code() {
    let cases = r#"
        if text == "Please sign in again." {}
        if error.to_string().contains("다시 로그인해 주세요") {}
        if body.get("result_code").is_some() {}
        match body.result_code { 0 => {} _ => {} }
        matches!(body["result_code"].as_i64(), Some(400..500));
    "#;
    assert_each(CLIENT, "rs", &["message-branch"], cases);
}

#[test]
fn ordinary_server_code_passes() {
    let cases = r#"
        return Err(errors::CartItemLimitExceeded { limit: 3.into() }.into()); /* "AUTH_TOKEN_EXPIRED" */
        response_error(AuthTokenExpired.with_private("why", "too old"));
        if failure.is::<errors::AuthTokenExpired>() || error.action() == actions::RETRY {}
        tracing::warn!(error_code = %failure.descriptor().code, "sent AUTH_TOKEN_EXPIRED");
        tracing::warn!(error_code = code, "failed");
        audit(json!({ "error_code": error.code(), "error_action": error.action() }));
        json!({ "ok": true, "data": { "error": null } });
        env::var(format!("AUTH_{name}_SECRET"));
        if database_error.code().as_deref() == Some("23505") || status.code() == Some(1) {}
        if provider.error_code == "CARD_DECLINED" || provider.error_code == 429 || reply.error_code != None {}
        let error_code = error.raw_os_error(); if error_code == 2 {}
        if error_code == ERROR_SUCCESS || matches!(reply.error_code, ffi::SQLITE_BUSY | Decline::Funds) {}
        pub mod __private { pub use serde::__private::Ok; }
        #[macro_export] macro_rules! list { () => { $crate::__private::vec![] }; }
        Attempt { id, error_code };
        query("SELECT \"error_code\" FROM attempts");
        fn get_error_code() {}
        pub struct Wire { error_code: String, error_action: String }
        pub enum ErrorCode { CardDeclined }
        pub struct Reply; impl Reply { pub fn error_code(&self) {} }
        #[doc = "AUTH_TOKEN_EXPIRED"] pub struct Documented;
        #[test] fn expires() { assert_eq!(error.code(), "AUTH_TOKEN_EXPIRED"); }
        #[tokio::test] async fn expires() { json!({ "ok": false, "error": {} }); }
        #[cfg(all(test, unix))] mod checks { const CODE: &str = "AUTH_TOKEN_EXPIRED"; }
        pub use provider::ErrorCode; pub mod error_codes { pub const DEADLOCK: u16 = 1213; }
        pub fn a() { #[cfg(test)] let code = "AUTH_TOKEN_EXPIRED"; #[cfg(test)] { seen("CART_LOCKED"); } }
        pub struct A; impl A { #[cfg(test)] const CODE: &str = "AUTH_TOKEN_EXPIRED"; }
        #![cfg(test)] const CODE: &str = "AUTH_TOKEN_EXPIRED";
    "#;
    assert_each(SERVER, "rs", &[], cases);
}

#[test]
fn findings_say_how_to_mend() {
    let handler = r#"pub fn has_error_code(wire: &Wire, wanted: &str) -> Value {
    let 한글 = "AUTH_TOKEN_EXPIRED";
    json!({
        "ok": false,
        "error": { "error_code": wanted },
    })
}
"#;
    assert_snapshot("server", &Project::new(SERVER, &[("app/cart.rs", handler)]).rendered());
}
