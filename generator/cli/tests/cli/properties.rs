//! Any catalog that the rules accept yields outputs that parse, whatever the order of its entries.

use std::{cell::Cell, collections::BTreeMap};

use oxc_allocator::Allocator;
use oxc_span::SourceType;
use proptest::{
    collection::{btree_map, vec},
    prelude::*,
    sample::{select, subsequence},
    test_runner::{RngSeed, TestRng, TestRunner},
};
use serde_json::{Value, json};

use crate::support::Project;

const CASES: u32 = 48;

const SOURCES: &[&str] = &["ERROR", "RESULT", "SELF", "OPTION", "X1"];
const CAUSES: &[&str] = &["DATA", "CODE", "CATALOG", "NOT_FOUND", "V_3_3", "404", "A", "TYPE"];
const KEYS: &[&str] = &[
    "type",
    "self",
    "crate",
    "gen",
    "class",
    "arguments",
    "on",
    "y",
    "constructor",
    "toString",
    "HTTPCode",
    "a_1",
];
const GROUPS: &[&str] = &[
    "self",
    "default",
    "get-user",
    "users.list",
    "repos/get",
    "String",
    "no",
    "constructor",
    "Box",
];
const LOCALES: &[&str] = &["ko", "no", "ar", "zh-Hant", "pt-BR"];
const WORDS: &[&str] = &[
    "plain",
    " ",
    "*/",
    "/*",
    "`",
    "```\ncode\n```",
    "\n\n    indented\n",
    "$",
    "\"",
    "\\",
    "\"#",
    "\n",
    "\r",
    "\t",
    "</script>",
    "<!--",
    "\u{2068}שלום\u{2069}",
    "\u{202e}",
    "\u{2028}",
    "\u{85}",
    "\u{7f}",
    "\u{1}",
    "\u{feff}",
    "한도",
    "😀",
    ": ",
    " #",
    "|",
    "@link",
    "[a](b)",
];

fn text() -> impl Strategy<Value = String> {
    vec(select(WORDS), 0..4).prop_map(|words| format!("x{}", words.concat()))
}

#[derive(Debug)]
struct Error {
    surfaces: &'static [&'static str],
    action: &'static str,
    keys: Vec<&'static str>,
    text: String,
}

fn error() -> impl Strategy<Value = Error> {
    let surfaces =
        select(vec![&[][..], &["MOBILE_APP"], &["ADMIN_WEB", "MOBILE_APP"], &["SHARED_API"]]);
    (surfaces, select(vec!["RETRY", "LOGIN_REQUIRED"]), subsequence(KEYS, 0..4), text())
        .prop_map(|(surfaces, action, keys, text)| Error { surfaces, action, keys, text })
}

/// The files of a catalog, as JSON values by name.
fn catalog() -> impl Strategy<Value = BTreeMap<String, Value>> {
    let errors = btree_map((select(SOURCES), select(CAUSES)), error(), 0..8);
    let groups = || btree_map(select(GROUPS), any::<u8>(), 0..3);
    let document = (select(vec!["api.json", "api.yaml"]), select(vec!["3.0", "3.1"]));
    (errors, groups(), groups(), subsequence(LOCALES, 0..3), text(), document).prop_map(
        |(errors, sets, operations, locales, words, (document, version))| {
            let codes: Vec<_> = errors.keys().map(|(source, cause)| format!("{source}_{cause}")).collect();
            let chosen = |bits: u8| codes.iter().enumerate().filter(move |(bit, _)| bits >> bit & 1 == 1).map(|(_, code)| code);
            let descriptors = codes.iter().zip(&errors).map(|(code, ((source, _), error))| {
                let Error { surfaces, action, keys, .. } = error;
                (code, json!({ "source": source, "surfaces": surfaces, "action": action, "messageKey": format!("{code}{words}"), "messageArgContextKeys": keys }))
            });
            let operations = operations.into_iter().enumerate().map(|(number, (id, bits))| {
                let handles = object(chosen(bits & 3).map(|code| (code, json!(words))));
                (id, json!({ "route": format!("PUT /{number}/{{id}}"), "surfaces": ["MOBILE_APP"], "errors": Vec::from_iter(chosen(bits)), "handles": handles }))
            });
            let main = json!({
                "format": 1, "name": words, "version": "1.0.0",
                "sources": object(SOURCES.iter().map(|source| (source, json!(words)))),
                "contextKeys": { "type": "number", "class": "string" },
                "errors": object(descriptors),
                "errorSets": object(sets.into_iter().map(|(name, bits)| (name, json!(Vec::from_iter(chosen(bits)))))),
                "operations": object(operations),
                "locales": object(locales.iter().map(|tag| (tag, json!("texts.json")))),
                "defaultLocale": locales.first(),
                "rules": { "surface-unreachable": "warn" },
                "targets": {
                    "rust": { "out": "out/errors.rs" },
                    "typescript": { "out": "out/ts", "package": "contracts", "openapi": format!("out/{document}") },
                    "openapi": { "out": format!("out/{document}"), "version": version },
                    "docs": { "out": "out/docs" },
                },
            });
            let messages = codes.iter().zip(errors.values()).map(|(code, error)| (format!("{code}{words}"), json!(message(error))));
            let texts = object(messages.chain([("api.error.fallback".to_owned(), json!(words))]));
            BTreeMap::from([("catalog.yaml".to_owned(), main), ("texts.json".to_owned(), texts)])
        },
    )
}

fn message(Error { keys, text, .. }: &Error) -> String {
    let argument = |key: &&str| match *key {
        "type" => format!("{{type, plural, =0 {{{text}}} one {{#}} other {{# {text}}}}}"),
        "class" => format!("{{class, select, __proto__ {{{text}}} other {{}}}}"),
        _ => format!("{{{key}}}"),
    };
    text.clone() + &keys.iter().map(argument).collect::<String>()
}

fn object(entries: impl Iterator<Item = (impl ToString, Value)>) -> Value {
    entries.map(|(key, value)| (key.to_string(), value)).collect()
}

/// JSON text with entries and lists in a random order. The order of context keys has a meaning.
fn shuffled(value: &Value, rng: &mut TestRng) -> String {
    let (mut parts, open, close): (Vec<_>, _, _) = match value {
        Value::Array(items) => (items.iter().map(|item| shuffled(item, rng)).collect(), '[', ']'),
        Value::Object(entries) => {
            let entry = |(key, value): (&String, &Value)| {
                let value = if key == "messageArgContextKeys" {
                    value.to_string()
                } else {
                    shuffled(value, rng)
                };
                format!("{}: {value}", json!(key))
            };
            (entries.iter().map(entry).collect(), '{', '}')
        }
        scalar => return scalar.to_string(),
    };
    parts.sort_by_cached_key(|_| rng.random::<u32>());
    format!("{open}{}{close}", parts.join(",\n "))
}

fn assert_parses(name: &str, text: &str) {
    let error = match name.rsplit('.').next().unwrap() {
        "rs" => syn::parse_file(text).err().map(|error| error.to_string()),
        "json" => serde_json::from_str::<Value>(text).err().map(|error| error.to_string()),
        "yaml" => serde_yaml::from_str::<Value>(text).err().map(|error| error.to_string()),
        "md" | "html" | "gitignore" => None,
        _ => {
            let allocator = Allocator::default();
            let parsed =
                oxc_parser::Parser::new(&allocator, text, SourceType::from_path(name).unwrap())
                    .parse();
            parsed.diagnostics.first().map(ToString::to_string)
        }
    };
    assert_eq!(error, None, "{name}:\n{text}");
}

#[test]
fn accepted_catalogs_yield_outputs_that_parse_and_ignore_order() {
    let config = ProptestConfig {
        cases: CASES,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..Default::default()
    };
    let with_rng = catalog().prop_perturb(|files, rng| (files, rng));
    let accepted = Cell::new(0);
    let outcome = TestRunner::new(config).run(&with_rng, |(files, mut rng)| {
        let [first, second] = [(); 2].map(|()| {
            let project = Project::empty();
            files
                .iter()
                .for_each(|(name, value)| _ = project.write(name, shuffled(value, &mut rng)));
            let run = project.run(&["generate"]);
            assert!(
                run.code == 0 || (run.code == 1 && run.stderr.contains(" --> ")),
                "{}",
                run.stderr
            );
            project.files("out")
        });
        assert_eq!(first, second);
        first.iter().for_each(|(name, text)| assert_parses(name, text));
        accepted.update(|count| count + u32::from(!first.is_empty()));
        Ok(())
    });
    outcome.unwrap();
    assert!(accepted.get() > CASES * 3 / 4, "only {} catalogs were accepted", accepted.get());
}
