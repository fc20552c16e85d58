//! Files as people save and type them.

use crate::fixture::{Fixture, shop};

/// Everything in the catalog but the places.
fn meaning(fixture: &Fixture) -> String {
    let debug = format!("{:#?}", fixture.clean());
    debug
        .lines()
        .filter(|line| !["start:", "end:"].iter().any(|field| line.trim().starts_with(field)))
        .collect()
}

fn each_file(change: impl Fn(&str) -> String) -> Fixture {
    Fixture(shop().0.into_iter().map(|(name, text)| (name, change(&text))).collect())
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let plain = meaning(&shop());
    for saved in [
        each_file(|text| format!("\u{feff}{text}")),
        each_file(|text| format!("\u{feff}---\n{text}")),
        each_file(|text| format!("%YAML 1.1\n---\n# note\n{text}...\n")),
        each_file(|text| format!("{text}---\n")),
        each_file(|text| text.replace('\n', "\r\n")),
        each_file(|text| text.replace('\n', "  \n\n")),
        each_file(|text| text.trim_end().to_owned()),
    ] {
        assert_eq!(meaning(&saved), plain);
    }
}

#[test]
fn anchors_merges_and_flow_style_change_nothing() {
    let merged = shop().edit("  AUTH_EXPIRED:\n", "  AUTH_EXPIRED: &base\n").edit(
        "    source: ORDER\n    surfaces: [MOBILE_APP]\n",
        "    source: ORDER\n    <<: [{ surfaces: &app [MOBILE_APP] }, *base]\n",
    );
    assert_eq!(
        meaning(&merged.edit("[MOBILE_APP]\n    errors", "*app\n    errors")),
        meaning(&shop())
    );

    let json = r#"{"api": {"error.fallback": "Something went wrong."},
	"auth.expired":"Please sign in\u0020again.", "order": {"too_large": "Order at most {limit}."}}"#;
    assert_eq!(meaning(&shop().file("en.yaml", json)), meaning(&shop()));
}

#[test]
fn words_that_older_yaml_reads_as_booleans_or_numbers_stay_text() {
    let catalog = shop()
        .edit("  ko: ko.yaml", "  no: ko.yaml")
        .edit("limit: number", "on: number")
        .edit("[limit]", "[on, y]")
        .edit("{limit}", "{on} {y}")
        .edit("Please sign in again.", "NO")
        .edit("Something went wrong.", "08000")
        .clean();
    assert_eq!(catalog.locales[1].tag, "no");
    assert_eq!(
        catalog.errors[1].context.iter().map(|key| &key.name).collect::<Vec<_>>(),
        ["on", "y"]
    );
    assert_eq!(catalog.locales[0].messages["auth.expired"].source, "NO");
    assert_eq!(catalog.locales[0].messages["api.error.fallback"].source, "08000");
}

#[test]
fn a_key_may_be_the_prefix_of_another() {
    let catalog = shop()
        .edit("order.too_large", "auth.expired.order")
        .edit("order:\n  too_large:", "auth.expired:\n  order:")
        .clean();
    for locale in &catalog.locales {
        assert!(
            locale.messages.contains_key("auth.expired")
                && locale.messages.contains_key("auth.expired.order")
        );
    }
}

#[test]
fn a_code_twice_after_a_merge_shows_both_lines() {
    let again = "  AUTH_EXPIRED:\n    source: AUTH\nerrorSets:";
    shop().edit("errorSets:", again).breaks("duplicate", "duplicate");
}

#[test]
fn names_that_no_target_could_spell_are_located() {
    let fixture = shop()
        .edit("AUTH", "2FA")
        .edit("[limit]", "[limit, 한도, __proto__]")
        .edit("  ko:", "  ko_KR:");
    fixture.with("rules: { context-key-unused: off }").snapshot("unusable-names");
}

#[test]
fn unreadable_files_name_the_cause() {
    for (fixture, cause) in [
        (shop().edit("    source: AUTH", "\tsource: AUTH"), "indent with spaces"),
        (
            shop()
                .edit("errorSets:", "<<<<<<< HEAD\na: 1\n=======\na: 2\n>>>>>>> main\nerrorSets:"),
            "merge conflict",
        ),
        (shop().with("---\nname: Second"), "second YAML document"),
        (shop().edit("name: Shop", "name:\u{a0}Shop"), "no-break"),
        (shop().edit("name: Shop", "name: Sh\u{7f}op"), "control character"),
        (shop().with("retired: [1001]"), "a number on the wire is a `wireCode`"),
        (shop().edit("format: 1", "```yaml\nformat: 1"), "code fence"),
        (shop().file("ko.yaml", "{\n  // note\n  \"a\": \"b\"\n}"), "starts with `#`"),
        (shop().edit("format: 1", "format: 2"), "reads `format: 1`"),
        (shop().edit("Order at most {limit}.", "{limit} at most."), "quote text"),
        (shop().edit("{limit}.", "#{limit}."), "as a comment"),
        (shop().edit("Please sign", "!Please sign"), "YAML tag"),
        (shop().edit("errorSets:", "errorSets: &all\n  again: *all"), "inside the value"),
        (shop().with("include: ['entries/*.yaml']"), "no globs"),
        (shop().with("include: [catalog.yaml]"), "given twice"),
        (shop().file("ko.yaml", "auth.expired=다시"), "messages by key"),
        (shop().file("catalog.yaml", ""), "expected a catalog, found nothing"),
    ] {
        let diagnostics = fixture.diagnostics();
        assert!(diagnostics.contains(cause), "{cause}: {diagnostics}");
        assert_eq!(fixture.rules().len(), 1, "{diagnostics}");
        assert!(fixture.load().catalog.is_none());
    }
}

#[test]
fn damaged_files_never_panic() {
    use proptest::{
        prelude::*,
        sample::{Index, select},
        test_runner::{RngSeed, TestRunner},
    };

    let pieces = [
        "", "\n", ": ", "- ", "{", "}", "[", "]", "'", "\"", "&a ", "*a", "<<: ", "#", "\t", "\r",
        "|", "~", "한", "\u{feff}", "\0", "%s",
    ];
    let damage = prop::collection::vec(
        (any::<Index>(), any::<Index>(), 0..12usize, select(pieces.to_vec())),
        1..4,
    );
    let config = ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    };
    let outcome = TestRunner::new(config).run(&damage, |damage| {
        let mut fixture = shop();
        for (file, place, length, piece) in damage {
            let text = fixture.0.values_mut().nth(file.index(3)).unwrap();
            let start = text.floor_char_boundary(place.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + length), piece);
        }
        prop_assert_eq!(fixture.load().catalog.is_none(), fixture.diagnostics().contains("error["));
        Ok(())
    });
    outcome.unwrap();
}
