//! An included file that brings its own sources, context keys and texts.

use crate::fixture::{Fixture, shop};

const COMMON: &str = "\
sources: { RATE: Limits. }
contextKeys: { limit: number, seconds: number }
locales: { en: texts/en.yaml, ko: texts/ko.yaml }
errors:
  RATE_HIT: { source: RATE, surfaces: [MOBILE_APP], action: RETRY, messageKey: rate, messageArgContextKeys: [seconds] }
";

fn sharing() -> Fixture {
    shop()
        .with("include: [../common/errors.yaml]")
        .edit("[signedIn, ", "[signedIn, RATE_HIT, ")
        .file("../common/errors.yaml", COMMON)
        .file(
            "../common/texts/en.yaml",
            "rate: '{seconds, plural, one {# second} other {# seconds}}'",
        )
        .file("../common/texts/ko.yaml", "rate: '{seconds}초'")
}

#[test]
fn its_declarations_and_texts_add_to_the_catalogs_own() {
    let catalog = sharing().clean();
    assert_eq!(catalog.sources.len(), 3);
    assert_eq!(catalog.locales[1].messages["rate"].source, "{seconds}초");
    assert!(catalog.locales[1].messages.contains_key("auth.expired"));
}

#[test]
fn files_that_disagree_are_a_finding() {
    for (old, new) in [
        ("limit: number, ", "limit: string, "),
        ("RATE: Limits.", "RATE: Limits., AUTH: Keys."),
        ("rate: '{seconds}초'", "rate: '{seconds}초'\nauth.expired: 만료"),
    ] {
        assert_eq!(sharing().edit(old, new).rules(), ["duplicate"], "{new}");
    }
}

#[test]
fn sources_must_be_in_some_file() {
    let bare = shop().edit("sources:\n  AUTH: Signing in.\n  ORDER: Orders.\n", "");
    assert_eq!(bare.rules(), ["key-missing"]);
    bare.with("include: [a.yaml]").file("a.yaml", "sources: { AUTH: A., ORDER: B. }").clean();
}
