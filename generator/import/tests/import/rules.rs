use super::*;

#[test]
fn the_result_is_tidy() {
    let sheet = format!(
        "{HEADER},message.no\n\
         MEMBER_LIMIT_HIT,MEMBER,\"MOBILE_APP, KIOSK\",WAIT,,on,\"{{on, plural, one {{# try}} other {{# tries}}}}\",{{on}} forsøk\n\
         TOKEN_EXPIRED,AUTH,SHARED_API,LOGIN_REQUIRED,auth.expired,,Sign in: it's time.,NO\n\
         AUTH_LOCKED,AUTH,ADMIN_WEB,RETRY,auth.locked,,,\n"
    );
    let outcome = run(&[("a.csv", &sheet)], &[]);
    let files = outcome.files.iter().map(|(name, text)| format!("==> {name}\n{text}\n"));
    insta::with_settings!({ snapshot_path => "../../../../snapshots/import", omit_expression => true }, {
        insta::assert_snapshot!(files.collect::<String>() + &outcome.findings.join("\n"));
    });
}

#[test]
fn a_code_that_breaks_a_rule_of_style_is_kept_and_allowed_by_name() {
    let list = "\
TOKEN_OLD: {source: AUTH, surfaces: [MOBILE_APP], action: RETRY, messageKey: a}
AUTH_LOGIN_BAD: {source: AUTH_LOGIN, surfaces: [MOBILE_APP], action: RETRY, messageKey: b}
AUTH_LEAK: {source: AUTH, surfaces: [MOBILE_APP], action: RETRY, messageKey: c, messageArgContextKeys: [password]}";
    let outcome = run(&[("a.yaml", list)], &[]);
    outcome.finds(&[
        "a.yaml:1 warn code-prefix",
        "a.yaml:2 warn source-too-specific",
        "a.yaml:3 warn context-key-sensitive",
    ]);
    assert_eq!(outcome.codes(), ["AUTH_LEAK", "AUTH_LOGIN_BAD", "TOKEN_OLD"]);
    assert!(
        outcome.files["catalog.yaml"].contains("  code-prefix:\n    allow:\n      - TOKEN_OLD\n")
    );
}

#[test]
fn a_code_that_no_target_could_hold_is_left_out_and_the_rest_is_kept() {
    let list = "\
A_V_3_3: &a {source: A, surfaces: [MOBILE_APP], action: RETRY, messageKey: a}
A_V_33: {<<: *a, messageKey: b}
aLower: *a
A_KEYS: {<<: *a, messageArgContextKeys: [userId, user_id]}
A_KOREAN: {<<: *a, messageArgContextKeys: [한도]}
A_PATH: {<<: *a, source: ../A}
A_NUMBER: {<<: *a, code: 4001}
A_BARE: {source: A}
A_TEXT: words
A_INDEX: {<<: *a, messageKey: c, surfaces: [INDEX]}
A_EXTRA: {<<: *a, messageKey: d, status: 404}";
    let outcome = run(&[("a.yaml", list)], &[]);
    outcome.finds(&[
        "a.yaml:1 error name-collision: `A_V_3_3` is left out",
        "a.yaml:3 error code-format: `aLower` is left out",
        "a.yaml:4 error name-collision: `A_KEYS` is left out",
        "a.yaml:5 error name-format: `A_KOREAN` is left out",
        "a.yaml:6 error name-format: `A_PATH` is left out",
        "a.yaml:7 error code-format: `A_NUMBER` is left out",
        "a.yaml:8 error not-imported: `A_BARE` is left out: it has no `action`",
        "a.yaml:9 error not-imported: `A_TEXT` is left out",
        "a.yaml:10 warn reference-unknown: `INDEX` is declared",
        "a.yaml:10 error name-collision: `A_INDEX` is left out",
        "a.yaml:11 warn descriptor-field: `status` is not carried over",
    ]);
    assert_eq!(outcome.codes(), ["A_EXTRA", "A_V_33"]);
}

#[test]
fn a_map_a_wrapped_map_and_a_list_give_the_same_catalog() {
    let fields =
        r#""source": "A", "surfaces": ["MOBILE_APP"], "action": "RETRY", "messageKey": "k""#;
    let map = run(&[("a.json", &format!(r#"{{"A_B": {{{fields}}}}}"#))], &[]);
    assert_eq!(map.finds(&[]).codes(), ["A_B"]);
    for json in [
        format!(r#"{{"ERROR_CATALOG": {{"A_B": {{"code": "A_B", {fields}}}}}}}"#),
        format!("[\n\t{{\"code\": \"A_B\", {fields}}}\n]"),
    ] {
        assert_eq!(run(&[("a.json", &json)], &[]).finds(&[]).files, map.files);
    }
}

#[test]
fn an_unreadable_or_empty_list_gives_no_files() {
    for (name, text) in
        [("a.json", "{\"A_B\": "), ("a.json", "{}"), ("a.yaml", ""), ("a.csv", HEADER)]
    {
        let outcome = run(&[(name, text)], &[]);
        assert!(outcome.finds(&[&format!("{name}:1 error ")]).files.is_empty());
    }
}
