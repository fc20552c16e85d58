use crate::project::{CLIENT, Project, SERVER};

#[test]
fn a_comment_silences_one_rule_on_one_line() {
    let screen = r#"a("AUTH_TOKEN_EXPIRED"); // faultbook-allow raw-error-code: the analytics event's name
b("AUTH_TOKEN_EXPIRED");
// faultbook-allow raw-error-code, message-branch: an old deep link,
// whose reason takes two lines
c("AUTH_TOKEN_EXPIRED", link.result_code === 1);
d("AUTH_TOKEN_EXPIRED"); // faultbook-allow message-branch: another rule
e("AUTH_TOKEN_EXPIRED", "// faultbook-allow raw-error-code: no comment");
const view = <p>
  {/* faultbook-allow raw-error-code: a sample */}
  <Code value="AUTH_TOKEN_EXPIRED" />
</p>;
"#;
    let expected = ["2:3", "6:3", "7:3"].map(|place| format!("app/a.tsx:{place} raw-error-code"));
    for saved in [screen.to_owned(), format!("\u{feff}{}", screen.replace('\n', "\r\n"))] {
        assert_eq!(Project::new(CLIENT, &[("app/a.tsx", &saved)]).findings(), expected);
    }
}

#[test]
fn rust_comments_silence_too() {
    let module = r#"#!/usr/bin/env cargo
/// Write `// faultbook-allow RULE: reason` to silence a rule.
// faultbook-allow raw-error-code: a metric's label
const A: &str = "AUTH_TOKEN_EXPIRED";
const B: [&str; 2] = ["AUTH_TOKEN_EXPIRED", "// faultbook-allow raw-error-code: no comment"];
"#;
    let project = Project::new(SERVER, &[("app/a.rs", module)]);
    assert_eq!(project.findings(), ["app/a.rs:5:23 raw-error-code"]);
}

#[test]
fn a_comment_without_a_reason_or_a_known_rule_silences_nothing() {
    for directive in ["raw-error-code", "raw-error-code:  ", "raw-code: why", "syntax: why", ""] {
        let text = format!("a('AUTH_TOKEN_EXPIRED'); // faultbook-allow {directive}");
        let project = Project::new(CLIENT, &[("app/a.ts", &text)]);
        assert_eq!(
            project.findings(),
            ["app/a.ts:1:3 raw-error-code", "app/a.ts:1:29 rule-setting"]
        );
    }
}

#[test]
fn the_catalog_can_excuse_a_code() {
    let rules = "rules: { raw-error-code: { level: error, allow: [AUTH_TOKEN_EXPIRED] } }";
    let text = "e.error_code === 'AUTH_TOKEN_EXPIRED';\ne.error_code === 'SERVER_UNEXPECTED';";
    let project = Project::new(
        &format!("verify: {{ clients: {{ MOBILE_APP: [app] }} }}\n{rules}"),
        &[("app/a.ts", text)],
    );
    assert_eq!(project.findings(), ["app/a.ts:2:18 raw-error-code"]);
}
