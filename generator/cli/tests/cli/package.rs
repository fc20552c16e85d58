//! The keys of the `typescript` target that say how its package is published.

use serde_json::{Value, json};

use crate::{CATALOG, support::Project};

const PACKAGE: &str = "package: \"@my/api-contracts\"";

fn starter_with(keys: &str) -> Project {
    let project = Project::empty();
    project.run(&["init"]).exits(0);
    project.edit(CATALOG, PACKAGE, keys);
    project
}

fn manifest(keys: &str) -> Value {
    let project = starter_with(&format!("{PACKAGE}, {keys}"));
    project.run(&["generate"]).exits(0);
    serde_json::from_str(&project.read("generated/typescript/package.json")).unwrap()
}

#[test]
fn the_package_is_private_until_the_catalog_names_a_registry() {
    let config = json!({ "registry": "https://npm.example.com", "access": "restricted", "tag": "next", "provenance": false });
    let published = manifest(&format!("publishConfig: {config}, license: 'A \"B\"'"));
    assert_eq!(published["publishConfig"], config);
    assert_eq!(published["private"], false);
    assert_eq!(published["license"], "A \"B\"");
    assert_eq!(manifest("")["private"], true);
    assert_eq!(manifest(&format!("publishConfig: {config}, private: true"))["private"], true);
}

#[test]
fn a_key_that_would_do_nothing_or_publish_anywhere_is_refused() {
    for (keys, complaint) in [
        ("package: a, private: false", "does not say where"),
        ("package: a, publishConfig: { access: public }", "does not say where"),
        ("package: a, publishConfig: { registry: '' }", "is not a URL"),
        ("package: a, publishConfig: { regsitry: a }", "did you mean `registry`?"),
        ("package: a, publishConfig: https://npm.example.com", "expected a mapping"),
        ("package: a, importExtension: none", "is for sources without `package`"),
        ("private: true", "needs `package`"),
    ] {
        starter_with(keys).run(&["generate"]).exits(1).says(complaint);
    }
}
