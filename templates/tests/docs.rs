//! The reference pages as files. `tests/ci/reference-page.test.ts` drives the page in a browser.

use std::{collections::BTreeMap, path::Path};

use faultbook_model::load;
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::{Value, json};

const MARKUP: &str = "</script><!-- <b>a</b> &amp; `b` *c* _d_ ~~e~~ [f](g) ![h](i) | \\ $j$ [^k] # \
                      https://l.example www.m.example :smile:\r\n    n\n\n```\n- o\n---";

/// The pages of a catalog in which all free text is `words`.
fn pages(words: &str) -> BTreeMap<String, String> {
    let catalog = json!({
        "format": 1, "name": words, "version": "1.2.0",
        "sources": {"AUTH": words, "EMPTY": words, "MEMBER_CARD": words},
        "surfaces": {"APP": words, "SHARED_API": words},
        "actions": {"RETRY": words},
        "contextKeys": {"limit": "number"},
        "errors": {
            "AUTH_LOCKED": {"source": "AUTH", "surfaces": [], "action": "RETRY", "messageKey": words},
            "MEMBER_CARD_LIMIT": {
                "source": "MEMBER_CARD", "surfaces": ["APP"], "action": "RETRY", "messageKey": "limit",
                "messageArgContextKeys": ["limit", "card_name"],
            },
        },
        "operations": {"addCard": {
            "route": "POST /members/{id}/cards", "surfaces": ["APP"],
            "errors": ["MEMBER_CARD_LIMIT"], "handles": {"MEMBER_CARD_LIMIT": words},
        }},
        "retired": ["AUTH_OLD"],
        "targets": {"docs": {"out": "."}},
        "defaultLocale": "en", "locales": {"en": "en.json", "ko": "ko.json"},
    });
    let english = json!({
        "api.error.fallback": "Oops.", words: words,
        "limit": "''{card_name}'' is over {limit, plural, one {# card} other {# cards}}. '{{'x'}}'",
    });
    let korean = json!({"limit": "{card_name}: {limit}장까지예요."});
    let read = |path: &Path| {
        Ok(match path.to_str().unwrap() {
            "en.json" => english.to_string(),
            "ko.json" => korean.to_string(),
            _ => catalog.to_string(),
        })
    };
    let loaded = load(Path::new("catalog.json"), &read).unwrap();
    let catalog = loaded.catalog.unwrap_or_else(|| panic!("{:?}", loaded.report.findings()));
    let outputs = faultbook_templates::docs::emit(&catalog, &catalog.settings.targets[0]);
    outputs
        .into_iter()
        .map(|output| (output.path.file_name().unwrap().display().to_string(), output.text))
        .collect()
}

/// A page's elements, and the text that it shows.
fn rendered(markdown: &str) -> (Vec<Tag<'_>>, String) {
    let (mut tags, mut text) = (Vec::new(), String::new());
    for event in Parser::new_ext(markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
        match event {
            Event::Start(tag) => tags.push(tag),
            Event::Text(piece) | Event::Code(piece) => text += &piece,
            Event::InlineHtml(html) if &*html == "<br>" => text.push('\n'),
            _ => {}
        }
    }
    (tags, text)
}

#[test]
fn the_markdown_has_an_overview_and_a_page_for_each_source_in_use() {
    let mut pages = pages("Words.");
    pages.remove("index.html").unwrap();
    let all: String = pages.iter().map(|(name, text)| format!("==> {name}\n{text}\n")).collect();
    insta::with_settings!({ snapshot_path => "../../snapshots/docs", omit_expression => true }, {
        insta::assert_snapshot!("markdown", all);
    });
}

#[test]
fn free_text_stays_text_in_markdown() {
    let (plain, marked_up) = (pages("WORDS"), pages(MARKUP));
    for name in plain.keys().filter(|name| name.ends_with(".md")) {
        let (tags, text) = rendered(&plain[name]);
        let expected = (tags, text.replace("WORDS", &MARKUP.replace("\r\n", "\n")));
        assert_eq!(rendered(&marked_up[name]), expected, "{name}");
    }
}

#[test]
fn free_text_adds_no_tag_to_the_page() {
    let (plain, marked_up) = (&pages("Words.")["index.html"], &pages(MARKUP)["index.html"]);
    assert_eq!(marked_up.matches('<').count(), plain.matches('<').count());

    let (_, data) = marked_up.split_once("type=\"application/json\">").unwrap();
    let data: Value = serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap();
    assert_eq!(data["errors"][0]["messages"], json!({"en": [MARKUP]}));
}
