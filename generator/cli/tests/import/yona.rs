//! A real application's Java message bundles, with the drift that they have upstream.

use std::fs;

use serde_json::{Map, json};

use crate::{imported, support::Project};

const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/corpus/yona");

#[test]
#[ignore = "needs ../shared"]
fn missing_keys_and_placeholder_mismatches_are_reported() {
    let english = fs::read_to_string(format!("{CORPUS}/messages")).unwrap();
    let pairs = english
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once('='));
    let descriptors: Map<_, _> = (pairs.enumerate())
        .map(|(index, (key, text))| {
            let count = (0..10).rfind(|n| text.contains(&format!("{{{n}}}"))).map_or(0, |n| n + 1);
            let descriptor = json!({
                "source": "YONA", "surfaces": ["ADMIN_WEB"], "action": "RETRY", "messageKey": key.trim(),
                "messageArgContextKeys": (0..count).map(|n| format!("arg{n}")).collect::<Vec<_>>(),
            });
            (format!("YONA_E{index}"), descriptor)
        })
        .collect();
    let project = Project::empty();
    project.write("errors.json", serde_json::to_string_pretty(&descriptors).unwrap());

    let [en, ko, ja] = [("en", ""), ("ko", ".ko-KR"), ("ja", ".ja-JP")]
        .map(|(tag, suffix)| format!("--messages={tag}={CORPUS}/messages{suffix}"));
    let run =
        project.run(&["import", "errors.json", "--out=catalog", "--format=json", &en, &ko, &ja]);
    let report = run.exits(1).says("no descriptor uses 4 of the keys").json();
    let keys = |rule: &str, tag: &str| {
        let findings =
            report["findings"].as_array().unwrap().iter().filter(|it| it["rule"] == rule);
        let messages =
            findings.map(|it| it["message"].as_str().unwrap()).filter(|it| it.contains(tag));
        let mut keys: Vec<_> =
            messages.map(|it| it.split('`').find(|word| word.contains('.')).unwrap()).collect();
        keys.sort_unstable();
        keys
    };
    assert_eq!(keys("translation-missing", "`ko`"), MISSING);
    assert_eq!(keys("message-argument", "`ko`"), MISMATCHED);
    assert_eq!(keys("duplicate", "`ja`").len(), 1);

    assert_eq!(imported(&project).errors.len(), 1093);
    project.run(&["generate"]).exits(0);
}

const MISSING: [&str; 4] = [
    "common.comment.empty",
    "project.owner.id",
    "project.webhook.includeGitPush",
    "title.pullrequest",
];

const MISMATCHED: [&str; 5] = [
    "code.nohead.pull.push",
    "code.nohead.remote",
    "code.nohead.svn.clone",
    "label.error.color",
    "viaEmail.error.cannotCreate",
];
