//! Texts that would put wrong words on a screen, and texts that only look as if they would.

use crate::fixture::{Fixture, shop};

const FOREIGN: [&str; 1] = ["message-foreign-placeholder"];

/// The shop with one more locale, whose message for a `limit` is `text`.
fn translated(tag: &str, text: &str) -> Fixture {
    let texts = format!("api.error.fallback: a\nauth.expired: b\norder.too_large: {text:?}");
    shop().with(&format!("  {tag}: more.yaml")).file("more.yaml", &texts)
}

#[test]
fn other_libraries_spellings_are_found() {
    let spellings = "%{limit};%(limit)s;%ld;%limit%;%<limit>d;%1;:limit;$limit;$t(book);@:book";
    for spelling in spellings.split(';') {
        let text = format!("{{limit}}: {spelling}");
        assert_eq!(translated("de", &text).rules(), FOREIGN, "{text}");
    }
    assert_eq!(translated("de", "keins | eins | {limit} Bücher").rules(), FOREIGN);
}

#[test]
fn addresses_and_percentages_are_text() {
    translated("de", "{limit}% https://a.example/contact%20support, @support, :smile: $x$").clean();
    translated("tr", "En fazla %{limit}, en az %5").clean();
    translated("de", "%{limit, number}").clean();
    let named = translated("tr", "%{limit}").edit("limit: number", "limit: string");
    assert_eq!(named.rules(), FOREIGN);
}

#[test]
fn a_translation_shows_what_its_original_does() {
    translated("ja", "多すぎます。").breaks("translation-argument", "translation-argument");
    for text in ["最大｛limit｝個", "{limit}｛ limit }", "{limit, plural, other {多すぎます}}"]
    {
        assert_eq!(translated("ja", text).rules(), ["translation-argument"], "{text}");
    }
    translated("ja", "{limit, plural, other {#個}}｛注意｝").clean();
    translated("ja", "多")
        .with("rules: { translation-argument: { allow: [ORDER_TOO_LARGE] } }")
        .clean();
    let chooses = "Too {limit, plural, one {much} other {many}}.";
    translated("ja", "多すぎます。").edit("Order at most {limit}.", chooses).clean();
}

#[test]
fn a_plural_has_the_forms_of_its_language() {
    let plural =
        |tag, branches| translated(tag, &format!("{{limit, plural, {branches} other {{#}}}}"));
    plural("ru", "one {#}").breaks("plural-form-missing", "plural-form-missing");
    assert_eq!(plural("ru", "=1 {#} few {#} many {#}").rules(), ["plural-form-missing"]);
    assert!(plural("iw", "one {#}").diagnostics().contains("without `two`"));
    for (tag, branches) in [
        ("ru", "one {#} few {#} many {#}"),
        ("ru", "=0 {none}"),
        ("de", "=1 {#}"),
        ("de", "offset:1 =1 {a} =2 {b}"),
        ("fr", "one {#}"),
        ("cs", "one {#} few {#}"),
        ("tl", "one {#}"),
        ("in", "one {#}"),
    ] {
        plural(tag, branches).clean();
    }
}

#[test]
fn a_comma_does_not_cut_a_text_short() {
    let flow = |entries| {
        shop().edit("auth.expired: Please sign in again.", &format!("auth: {{{entries}}}"))
    };
    for entries in [
        "expired: Sorry, please sign in.",
        "expired: Sorry,again, other: b",
        "expired: Sorry,\n  try this: sign in",
        "expired: At most 1,000",
    ] {
        assert_eq!(flow(entries).rules(), ["syntax"], "{entries}");
    }
    for entries in [
        "expired: 'Sorry, please sign in.', other",
        "expired: Sorry, other: Hello, there",
        "expired: Sorry, # a note, too\n  'a b': c",
        "expired: Sorry, ",
    ] {
        flow(entries).clean();
    }
}

#[test]
fn a_locale_without_texts_is_one_warning() {
    for texts in ["", "{}", "auth.expired: ''\nmenu: Menu"] {
        assert_eq!(shop().file("ko.yaml", texts).rules(), ["translation-missing"]);
    }
}

#[test]
fn lists_in_a_locale_file_still_lend_their_anchors() {
    let texts = "list: [&a {auth.expired: a}, x]\nboth: &both [*a, {api.error.fallback: b}]\n\
                 <<: [*both, {order.too_large: '{limit}'}]";
    shop().file("ko.yaml", texts).clean();
}

#[test]
fn each_of_many_bad_placeholders_is_located() {
    const COUNT: usize = 32_000;
    let text: String = (0..COUNT).map(|number| format!("%s {{key{number}}} ")).collect();
    assert_eq!(translated("de", &text).rules().len(), 2 * COUNT);
}
