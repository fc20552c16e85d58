use faultbook::{ApiOutcome, Envelope, TransportError, build_error_data, read_api_result};
use serde::de::IgnoredAny;

use crate::contract::{ERROR_CATALOG, actions, errors::MemberAuthReviewLimitExceeded};

const ID: &str = "req_123e4567-e89b-42d3-a456-426614174000";
const FAILURE: &str = r#"{"ok":false,"error":{"error_code":"MEMBER_AUTH_REVIEW_LIMIT_EXCEEDED",
"error_source":"MEMBER","error_action":"CONTACT_SUPPORT","error_context":{"limit":3},
"request_id":"req_123e4567-e89b-42d3-a456-426614174000"}}"#;

fn outcome(status: u16, body: impl AsRef<[u8]>) -> &'static str {
    match read_api_result(ERROR_CATALOG, status, body) {
        ApiOutcome::Success(IgnoredAny) => "success",
        ApiOutcome::Failure(_) => "failure",
        ApiOutcome::Unrecognized(_) => "unrecognized",
        ApiOutcome::Transport(_) => "transport",
    }
}

#[test]
fn what_a_server_sends_reads_back_equal() {
    let sent = build_error_data(MemberAuthReviewLimitExceeded { limit: 0.into() });
    let body = serde_json::to_vec(&Envelope::<()>::Failure(sent.clone())).unwrap();
    let ApiOutcome::Failure(read) = read_api_result::<()>(ERROR_CATALOG, 200, body) else {
        panic!("not a failure");
    };
    assert!(read.is::<MemberAuthReviewLimitExceeded>());
    assert_eq!(read.context("limit"), Some(&0.into()));
    assert_eq!(read, sent);
}

#[test]
fn data_is_read_as_the_type_asked_for() {
    let read = |body| read_api_result::<u64>(ERROR_CATALOG, 200, body);
    assert!(matches!(
        read(r#"{"data": 9007199254740993, "ok": true}"#),
        ApiOutcome::Success(9_007_199_254_740_993)
    ));
    assert!(matches!(
        read(r#"{"ok": true, "data": "x"}"#),
        ApiOutcome::Transport(TransportError::Data(_))
    ));
}

#[test]
fn a_newer_code_still_gives_its_action_and_request_id() {
    let body =
        FAILURE.replace("LIMIT_EXCEEDED", "NEW").replace("CONTACT_SUPPORT", "LOGIN_REQUIRED");
    let ApiOutcome::Unrecognized(error) = read_api_result::<()>(ERROR_CATALOG, 200, body) else {
        panic!("not unrecognized");
    };
    assert_eq!((&*error.action, &*error.request_id), (actions::LOGIN_REQUIRED, ID));
}

#[test]
fn only_an_exact_failure_is_a_failure() {
    let deep = format!(r#"{{"limit":{}{}}}"#, "[".repeat(100_000), "]".repeat(100_000));
    for (from, to, expected) in [
        (":3", ": 3.0 ", "failure"),
        (":3", ":1e300", "failure"),
        (":3", ":123456789012345678901234567890", "failure"),
        (":3", r#":"x","limit":3"#, "failure"),
        ("limit", r"\u006cimit", "failure"),
        (r#"{"ok""#, "\u{feff}{\"ok\"", "failure"),
        (":3", ":1e400", "unrecognized"),
        (":3", r#":"3""#, "unrecognized"),
        (":3", ":null", "unrecognized"),
        (":3", r#":3,"\ud800":1"#, "unrecognized"),
        (r#"{"limit":3}"#, "{}", "unrecognized"),
        (r#"{"limit":3}"#, "[3]", "unrecognized"),
        (r#"{"limit":3}"#, &deep, "unrecognized"),
        ("error_context", "context", "unrecognized"),
        (r#""MEMBER""#, r#""AUTH""#, "unrecognized"),
        ("CONTACT_SUPPORT", "UPGRADE", "unrecognized"),
        ("MEMBER_AUTH_REVIEW_LIMIT_EXCEEDED", "constructor", "unrecognized"),
        ("req_123e", "req_123E", "unrecognized"),
        (r#""error_source""#, r#""message":"","error_source""#, "unrecognized"),
        (r#""ok""#, r#""data":null,"ok""#, "unrecognized"),
        (r#""CONTACT_SUPPORT""#, "[82]", "transport"),
        ("request_id", "requestId", "transport"),
        ("false", r#""false""#, "transport"),
        ("false", "true", "transport"),
        (":3", ":NaN", "transport"),
        ("MEMBER\"", "MEM\nBER\"", "transport"),
    ] {
        assert_eq!(outcome(200, FAILURE.replace(from, to)), expected, "{from} -> {to:.40}");
    }
}

#[test]
fn a_status_outside_2xx_never_has_a_code() {
    assert_eq!(outcome(299, FAILURE), "failure");
    for status in [0, 199, 300, 401, 502] {
        assert_eq!(outcome(status, FAILURE), "transport");
    }
}

#[test]
fn a_body_that_is_no_envelope_is_a_transport_error() {
    for body in
        [&b""[..], b"null", b"[true, 1]", b"<html>", b"\xff\xfe", b"{\"ok\":true,\"data\":1}x"]
    {
        assert_eq!(outcome(200, body), "transport");
    }
}
