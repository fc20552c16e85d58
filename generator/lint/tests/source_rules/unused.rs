use crate::project::{CLIENT, Project};

const VERIFY: &str = "verify: { server: [server], clients: { MOBILE_APP: [app] } }";
const RAISES_THE_OTHER: &str = "fn add() { Err(CartItemLimitExceeded { limit }.into()) }";

fn findings(name: &str, text: &str) -> Vec<String> {
    let client = "fn show() { errors::AuthTokenExpired; }";
    let files = [("server/cart.rs", RAISES_THE_OTHER), ("app/a.rs", client), (name, text)];
    Project::new(VERIFY, &files).findings()
}

#[test]
fn every_way_to_raise_counts_and_boundary_codes_need_none() {
    for (name, text) in [
        ("server/a.rs", "fn a() { token.ok_or(errors::AuthTokenExpired)?; }"),
        ("server/a.rs", "fn a() { ensure!(is_fresh, AuthTokenExpired); }"),
        ("server/a.rs", "fn a() { guard!(is_fresh => AuthTokenExpired); }"),
        ("server/a.rs", "use errors::AuthTokenExpired as Expired; fn a() { Err(Expired)? }"),
        ("server/a.ts", "response_error(res, ERROR_CATALOG.AUTH_TOKEN_EXPIRED);"),
        ("server/a.ts", "response_error(res, ERROR_CATALOG['AUTH_TOKEN_EXPIRED']);"),
    ] {
        assert_eq!(findings(name, text), [""; 0], "{text}");
    }
}

#[test]
fn a_mention_is_no_raise() {
    for text in [
        "use errors::AuthTokenExpired; // AuthTokenExpired",
        "fn a() { failure.is::<AuthTokenExpired>(); Reason::AuthTokenExpired; AuthTokenExpired::CODE; }",
        "#[cfg(test)] mod tests { fn a() { Err(AuthTokenExpired)? } }",
    ] {
        assert_eq!(findings("server/a.rs", text), ["catalog.yaml:6:3 descriptor-unused"], "{text}");
    }
}

#[test]
fn nothing_is_called_unused_unless_the_whole_server_was_read() {
    assert_eq!(findings("server/a.rs", "fn ("), ["server/a.rs:1:4 source-unread"]);
    assert_eq!(Project::new(CLIENT, &[("app/a.ts", "")]).findings(), [""; 0]);
}
