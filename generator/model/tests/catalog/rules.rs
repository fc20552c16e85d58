//! Each rule: what breaks it, and the nearest thing that does not.

use faultbook_model::Level;

use crate::fixture::{Fixture, shop};

/// The shop with one more code, which its operation sends.
fn with_code(code: &str, fields: &str) -> Fixture {
    let descriptor =
        format!("  {code}: {{ source: AUTH, surfaces: [SHARED_API], {fields} }}\nerrorSets:");
    shop()
        .edit("errorSets:", &descriptor)
        .edit("[AUTH_EXPIRED]", &format!("[AUTH_EXPIRED, {code}]"))
}

fn with_english(message: &str) -> Fixture {
    shop().edit("Order at most {limit}.", message)
}

#[test]
fn syntax() {
    shop()
        .edit("    action: FIX_REQUEST", "   action: FIX_REQUEST")
        .breaks("syntax", "syntax-unreadable");
}

#[test]
fn each_fault_of_form_has_a_rule_of_its_own() {
    shop()
        .edit("version: 1.0.0", "version: 1.0")
        .edit("surfaces: [SHARED_API]", "surfaces: SHARED_API")
        .edit("    action: FIX_REQUEST\n", "")
        .edit("POST /orders", "POST /orders/:id")
        .edit("limit: number", "limit: integer")
        .with("retierd: []")
        .with("targets: { openapi: { out: api.txt, version: 2.0 }, typescript: { out: ts, package: My App } }")
        .snapshot("form");
    shop().with("targets: { openapi: { out: api.yaml, version: 3.0 } }\nretired:").clean();
}

#[test]
fn duplicate() {
    let again = "errors:\n  AUTH_EXPIRED: { source: AUTH, surfaces: [], action: RETRY, messageKey: auth.expired }";
    shop()
        .with("include: [more.yaml]")
        .file("more.yaml", again)
        .breaks("duplicate", "duplicate-across-files");

    let route = |route| {
        shop().edit(
            "defaultLocale",
            &format!("  other: {{ route: {route}, surfaces: [] }}\ndefaultLocale"),
        )
    };
    route("POST /orders").breaks("duplicate", "duplicate-route");
    route("GET /orders").clean();
    let by_id = |method| route(method).edit("POST /orders", "POST /orders/{id}");
    assert_eq!(by_id("'POST /{a}'").edit("/orders/{id}", "/{b}").rules(), ["duplicate"]);
    assert_eq!(by_id("'GET /orders/{orderId}'").rules(), ["duplicate"]);
    by_id("'GET /orders/{id}'").clean();

    assert_eq!(shop().edit("[limit]", "[limit, limit]").rules(), ["duplicate"]);
    assert_eq!(shop().edit("auth:\n", "auth.expired: 또\nauth:\n").rules(), ["duplicate"]);
}

#[test]
fn descriptor_field() {
    let extra = [
        "path: a.b",
        "group: a",
        "name: A",
        "codePrefix: A",
        "error_surface: A",
        "message: Hi",
        "code: 1001",
        "resultCode: 7",
        "messageKeys: a",
    ];
    let fields: String = extra.iter().map(|field| format!("    {field}\n")).collect();
    shop()
        .edit("    source: AUTH\n", &format!("    source: AUTH\n{fields}"))
        .breaks("descriptor-field", "descriptor-field");
    shop().edit("    source: AUTH\n", "    source: AUTH\n    code: AUTH_EXPIRED\n").clean();
}

#[test]
fn code_format() {
    shop()
        .edit("AUTH_EXPIRED", "authExpired")
        .edit("    source: ORDER\n", "    source: ORDER\n    code: ORDER_TOO_BIG\n")
        .breaks("code-format", "code-format");
    for code in ["AUTH__EXPIRED", "AUTH_EXPIRED_", "AUTH-EXPIRED", "AUTH_만료"] {
        assert_eq!(shop().edit("AUTH_EXPIRED", code).rules(), ["code-format"], "{code}");
    }
    shop().edit("AUTH_EXPIRED", "AUTH_2FA_EXPIRED").clean();
}

#[test]
fn code_prefix() {
    shop()
        .edit("AUTH_EXPIRED", "AUTHORITY_EXPIRED")
        .edit("ORDER_TOO_LARGE", "ORDER")
        .breaks("code-prefix", "code-prefix");
    shop().edit("AUTH_EXPIRED", "AUTH_X").clean();
}

#[test]
fn code_retired() {
    shop().with("retired: [AUTH_EXPIRED]").breaks("code-retired", "code-retired");
    shop().with("retired: [AUTH_LOCKED]").clean();
}

#[test]
fn code_redundant() {
    let twin = with_code("AUTH_TOO_OLD", "action: LOGIN_REQUIRED, messageKey: auth.expired");
    twin.breaks("code-redundant", "code-redundant");
    twin.with("rules: { code-redundant: { allow: [AUTH_EXPIRED] } }").clean();
    with_code("AUTH_TOO_OLD", "action: RETRY, messageKey: auth.expired").clean();
}

#[test]
fn source_too_specific() {
    let with_sources = |names: &[&str]| {
        let lines: String = names.iter().map(|name| format!("  {name}: Words.\n")).collect();
        shop().edit("contextKeys:", &format!("{lines}contextKeys:"))
    };
    with_sources(&["MEMBER_REVIEW", "ORDER_CHECKOUT", "ADMIN_WEB_USER", "LOGIN"])
        .with("rules: { source-too-specific: { deny: [LOGIN, MEMBER] } }")
        .breaks("source-too-specific", "source-too-specific");
    with_sources(&["REQUEST_PARAM", "MATCH", "MATCHING", "APP_STORE", "MOBILE_MONEY"]).clean();
}

#[test]
fn reference_unknown() {
    shop()
        .edit("source: AUTH", "source: AUHT")
        .edit("[SHARED_API]", "[SHARED]")
        .edit("FIX_REQUEST", "fix_request")
        .edit(
            "[signedIn, ORDER_TOO_LARGE]",
            "[signedin, ORDER_TOO_LARGE]\n    handles: { AUTH_EXPIRED: Sign in. }",
        )
        .edit(
            "  signedIn: [AUTH_EXPIRED]",
            "  signedIn: [AUTH_EXPIRED, member]\n  member: [signedIn]",
        )
        .with("shipped: { SHARED_API: { 1.0: v1 } }")
        .breaks("reference-unknown", "reference-unknown");
    shop()
        .edit("ORDER_TOO_LARGE]", "ORDER_TOO_LARGE]\n    handles: { AUTH_EXPIRED: Sign in. }")
        .clean();
}

#[test]
fn surface_unreachable() {
    let callers =
        |list: &str| shop().edit("[MOBILE_APP]\n    errors", &format!("{list}\n    errors"));
    callers("[MOBILE_APP, ADMIN_WEB]").breaks("surface-unreachable", "surface-unreachable");
    assert_eq!(callers("[SHARED_API]").rules(), ["surface-unreachable"]);
    callers("[SHARED_API]").edit("[MOBILE_APP]", "[ADMIN_WEB, MOBILE_APP]").clean();

    let private_boundary = with_code("AUTH_BROKEN", "action: RETRY, messageKey: auth.expired")
        .edit("[SHARED_API], action", "[], action")
        .edit(", AUTH_BROKEN]", "]")
        .with("boundary: { invalidRequest: AUTH_BROKEN, unexpected: AUTH_BROKEN }");
    assert_eq!(private_boundary.rules(), ["surface-unreachable"]);
}

#[test]
fn surface_unused() {
    let both = shop().edit("[MOBILE_APP]\n    action", "[MOBILE_APP, ADMIN_WEB]\n    action");
    both.breaks("surface-unused", "surface-unused");
    let operation = "operations:\n  placeOrder:\n    route: POST /orders\n    surfaces: [MOBILE_APP]\n    errors: [signedIn, ORDER_TOO_LARGE]\n";
    both.edit(operation, "").clean();
}

#[test]
fn name_collision() {
    with_code("AUTH_V_3_3", "action: RETRY, messageKey: auth.expired")
        .edit("AUTH_EXPIRED", "AUTH_V_33")
        .edit("[limit]", "[limit, userId, user_id]")
        .edit("placeOrder", "any")
        .with("rules: { context-key-unused: off }")
        .breaks("name-collision", "name-collision");
    with_english("All {limit} {type} {self} {crate} {gen}")
        .edit("[limit]", "[limit, type, self, crate, gen]")
        .with("rules: { translation-argument: off }")
        .clean();
}

#[test]
fn a_name_collides_only_in_a_target_that_the_catalog_has() {
    let guard = shop()
        .edit("ORDER_TOO_LARGE]", "ORDER_TOO_LARGE]\n    handles: { ORDER_TOO_LARGE: Split it. }")
        .edit("ORDER_TOO_LARGE", "ERROR_DATA")
        .with("rules: { code-prefix: off }");
    let entry = shop().with("surfaces: { MOBILE_APP: a, SHARED_API: b, TESTING: c }");
    for fixture in [guard, entry] {
        fixture.clean();
        assert_eq!(
            fixture.with("targets: { typescript: { out: ts } }").rules(),
            ["name-collision"]
        );
    }
}

#[test]
fn each_target_has_collisions_of_its_own() {
    let keys = with_english("Up to {limit} {message} {messageValue}")
        .edit("[limit]", "[limit, message, messageValue]")
        .with("rules: { translation-argument: off }");
    let parameters = shop().edit("POST /orders", "'POST /orders/{a-b}/{a_b}'");
    for (fixture, target) in [
        (&keys, "kotlin: { out: a, package: a.b, surface: MOBILE_APP }"),
        (&keys, "swift: { out: a, module: ShopErrors, surface: MOBILE_APP }"),
        (&keys, "dart: { out: a, package: a, surface: MOBILE_APP }"),
        (&parameters, "node: { out: a.ts }"),
    ] {
        fixture.clean();
        let rules = fixture.clone().with(&format!("targets: {{ {target} }}")).rules();
        assert_eq!(rules, ["name-collision"], "{target}");
    }
}

#[test]
fn a_native_target_needs_a_client_and_a_name_that_its_language_takes() {
    for (target, rule) in [
        ("dart: { out: a, package: a }", "key-missing"),
        ("dart: { out: a, package: a, surface: SHARED_API }", "value-invalid"),
        ("dart: { out: a, package: a, surface: WATCH }", "reference-unknown"),
        ("dart: { out: a, package: class, surface: MOBILE_APP }", "name-format"),
    ] {
        assert_eq!(shop().with(&format!("targets: {{ {target} }}")).rules(), [rule], "{target}");
    }
}

#[test]
fn a_plural_form_needs_a_known_language_whatever_the_targets() {
    let klingon = |message| with_english(message).edit("ko: ko.yaml", "tlh: en.yaml");
    assert_eq!(klingon("Up to {limit, plural, one {a} other {#}}").rules(), ["message-syntax"]);
    klingon("Up to {limit, plural, =1 {a} other {#}}").clean();
}

#[test]
fn a_shared_surfaces_fallback_is_plain_text_too() {
    let shared = |text: &str| {
        shop()
            .with("surfaces: { MOBILE_APP: a, SHARED_API: { fallbackMessageKey: k } }")
            .edit("api.error.fallback: S", &format!("k: '{text}'\napi.error.fallback: S"))
    };
    assert_eq!(shared("Sorry, {name}.").rules(), ["message-argument"]);
    assert_eq!(shared("").rules(), ["message-missing"]);
    shared("Sorry.").clean();
}

#[test]
fn context_key_sensitive() {
    shop().edit("limit", "accessToken").breaks("context-key-sensitive", "context-key-sensitive");
    shop().edit("limit", "tokenCount").clean();
    shop()
        .edit("limit", "email")
        .with("rules: { context-key-sensitive: { allow: [ORDER_TOO_LARGE] } }")
        .clean();
}

#[test]
fn context_key_unused() {
    shop().edit("{limit}", "ten").breaks("context-key-unused", "context-key-unused");
    with_english("Order fewer.").clean();
    shop()
        .edit("limit: number", "limt: number")
        .breaks("context-key-unused", "context-key-misspelt");
}

#[test]
fn message_missing() {
    shop()
        .edit("messageKey: auth.expired", "messageKey: ''")
        .edit("order.too_large: Order", "order.too_larg: Order")
        .edit("Something went wrong.", "{oops}")
        .breaks("message-missing", "message-missing");
    shop().edit("Please sign in again.", "''").clean();
    assert_eq!(shop().edit("Something went wrong.", "''").rules(), ["message-missing"]);
    assert_eq!(shop().edit("messageKey: auth.expired", "messageKey:").rules(), ["message-missing"]);
    shop().edit("defaultLocale: en\nlocales:\n  en: en.yaml\n  ko: ko.yaml\n", "").clean();
}

#[test]
fn translation_missing() {
    let untranslated = shop().edit("  expired: 다시 로그인해 주세요.\n", "");
    untranslated.breaks("translation-missing", "translation-missing");

    let catalog = untranslated.load().catalog.unwrap();
    let (locale, message) = catalog.shown_under(&catalog.locales[1], "auth.expired").unwrap();
    assert_eq!((locale.tag.as_str(), message.source.as_str()), ("en", "Please sign in again."));
    assert_eq!(shop().edit("다시 로그인해 주세요.", "''").rules(), ["translation-missing"]);
    shop().edit("auth:\n", "unrelated: '%s {'\nauth:\n").clean();
}

#[test]
fn message_syntax() {
    with_english("At most '{limit}' items.")
        .edit("{limit}개", "{limit, plural, one {#}}개")
        .breaks("message-syntax", "message-syntax");
    with_english("Don't order over ''{limit}''.").clean();
}

#[test]
fn message_foreign_placeholder() {
    let foreign = with_english("Order at most %d.").edit("{limit}개", "{{limit}}개");
    foreign.breaks("message-foreign-placeholder", "message-foreign-placeholder");
    assert_eq!(
        foreign.with("rules: { message-foreign-placeholder: off }").rules(),
        ["message-syntax"]
    );
    with_english("Save 10% on {limit, plural, other {{limit}}}.").clean();
}

#[test]
fn message_argument() {
    with_english("Order {limit, plural, other {# items}}.")
        .edit("contextKeys:\n  limit: number\n", "")
        .edit("{limit}개", "{limt}개")
        .edit("went wrong.", "went wrong in {place}.")
        .breaks("message-argument", "message-argument");
    with_english("Order {limit, plural, other {# items}}.").clean();
}

#[test]
fn levels_can_be_changed_unless_the_output_depends_on_them() {
    let level_with = |setting: &str| {
        let loaded = shop()
            .edit("AUTH_EXPIRED", "EXPIRED")
            .with(&format!("rules: {{ code-prefix: {setting} }}"))
            .load();
        (loaded.report.findings().first().map(|finding| finding.level), loaded.catalog.is_some())
    };
    assert_eq!(level_with("error"), (Some(Level::Error), false));
    assert_eq!(level_with("warn"), (Some(Level::Warn), true));
    assert_eq!(level_with("off"), (None, true));
    assert_eq!(level_with("{ level: error, allow: [EXPIRED] }"), (None, true));

    shop()
        .with("rules: { name-collision: warn, code-prefx: off, code-retired: never, code-prefix: { deny: [A] }, duplicate: { allow: [AUTH_EXPIRED] } }")
        .snapshot("rule-settings");
}

#[test]
fn malformed_surfaces_bring_no_findings_that_only_follow() {
    assert_eq!(shop().with("surfaces: [MOBILE_APP, SHARED_API]").rules(), ["value-type"]);
}
