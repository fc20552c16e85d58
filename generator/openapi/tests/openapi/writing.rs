//! The document that a catalog gives by itself.

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};

use crate::support::{Project, snapshot, yaml};

fn target(out: &str, version: &str) -> String {
    format!("targets: {{ openapi: {{ out: {out}, version: '{version}' }} }}")
}

/// One code whose message, recovery and API name are all `text`.
fn with_text(text: &str, out: &str) -> Project {
    let catalog = json!({
        "format": 1, "name": text, "version": "1.0.0", "sources": { "A": "All." },
        "errors": { "A_B": { "source": "A", "surfaces": ["MOBILE_APP"], "action": "RETRY", "messageKey": "k" } },
        "operations": { "no": { "route": "GET /", "surfaces": ["MOBILE_APP"], "errors": ["A_B"], "handles": { "A_B": text } } },
        "locales": { "en": "en.json" },
        "rules": { "message-foreign-placeholder": "off" },
        "targets": { "openapi": { "out": out } },
    });
    let messages = json!({ "k": text, "api.error.fallback": "Sorry." });
    Project::new(catalog.to_string()).with("en.json", messages.to_string())
}

#[test]
fn the_document_of_a_catalog() {
    let messages = "auth.expired: Sign in again.\norder.closed: Closed since {since}.\norder.sold_out: Only {left} of {sku} are left.\napi.error.fallback: Sorry.";
    let project =
        Project::shop(&format!("locales: {{ en: en.yaml }}\n{}", target("api.yaml", "3.1")));
    snapshot("document", &project.with("en.yaml", messages).emit());
}

#[test]
fn json_and_yaml_hold_the_same_document() {
    for version in ["3.0", "3.1"] {
        let [json, yaml_text] =
            ["api.json", "api.yaml"].map(|out| Project::shop(&target(out, version)).emit());
        let json: Value = serde_json::from_str(&json).unwrap();
        assert_eq!(json, yaml(&yaml_text));
        assert!(json["openapi"].as_str().unwrap().starts_with(version));
    }
}

#[test]
fn an_operation_without_errors_has_only_its_success() {
    let operation =
        "  showOrder: { route: 'GET /orders/{orderId}', surfaces: [ADMIN_WEB], errors: [] }";
    let document =
        Project::shop(&format!("{operation}\n{}", target("api.json", "3.1"))).emit_value();
    assert_eq!(document["paths"].as_object().unwrap().len(), 2);
    let show = &document["paths"]["/orders/{orderId}"]["get"];
    assert_eq!(show["parameters"][0]["name"], "orderId");
    assert_eq!(
        show["responses"]["200"]["content"]["application/json"]["schema"],
        json!({ "$ref": "#/components/schemas/ApiSuccess" })
    );
}

/// serde_yaml reads YAML 1.2, so it would pass these unquoted as well.
#[test]
fn words_that_yaml_1_1_takes_for_other_types_are_quoted() {
    let catalog = "
format: 1
name: '08000'
version: 1.0.0
sources: { 'NO': All. }
actions: { 'OFF': Nothing. }
errors:
  NO_WAY: { source: 'NO', surfaces: [], action: 'OFF', messageKey: k, messageArgContextKeys: [on, y] }
operations:
  'yes': { route: GET /, surfaces: [], errors: [NO_WAY] }
targets: { openapi: { out: api.yaml } }";
    let text = Project::new(catalog).emit();
    let words: Vec<_> = text.split([' ', '\n', ':']).collect();
    for word in ["08000", "NO", "OFF", "on", "y", "yes", "200"] {
        assert!(words.contains(&format!("\"{word}\"").as_str()), "{word} is missing:\n{text}");
        let is_bare = |line: &str| {
            line.trim_start().starts_with(&format!("{word}:"))
                || line.ends_with(&format!(" {word}"))
        };
        assert!(!text.lines().any(is_bare), "{word} is bare:\n{text}");
    }
}

#[test]
fn text_is_not_read_as_markup() {
    let text = "*/ ``` $x| <b>a_b</b> \\ \"#\n</script>";
    let document = with_text(text, "api.yaml").emit_value();
    let error = &document["components"]["schemas"]["A_B"]["description"];
    assert_eq!(*error, format!("Displayed by `MOBILE_APP`.\n\n````text\n{text}\n````"));
    let response =
        document["paths"]["/"]["get"]["responses"]["200"]["description"].as_str().unwrap();
    let row = r##"| `A_B` | `RETRY` | The calling feature: \*/ \`\`\` \$x\| \<b\>a\_b\</b\> \\ "\#<br>\</script\> |"##;
    assert!(response.lines().any(|line| line == row), "{response}");
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_survives_yaml(
        text in "[ \t\n]{0,2}[a-z]([-a-z0-9 :#|>&*!`\"\\\\\n\r\t\u{85}\u{2028}\u{2068}\u{feff}한😀]{0,12}| word{1,3} {1,2}){0,12}",
    ) {
        let json: Value = serde_json::from_str(&with_text(&text, "api.json").emit()).unwrap();
        prop_assert_eq!(with_text(&text, "api.yaml").emit_value(), json);
    }
}
