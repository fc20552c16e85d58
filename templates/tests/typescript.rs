//! What the `typescript` target writes and refuses. The tests in the root's `tests/` compile and run it.

use std::{fs, io, path::Path};

use faultbook_model::{Loaded, Output, Report, Target, load};
use faultbook_templates::typescript::Package;

/// The outputs for the shop fixture, after each `(old, new)` is replaced in all of its files.
fn generate(edits: &[(&str, &str)]) -> Result<Vec<Output>, Box<Report>> {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/clients");
    let files = |path: &Path| -> io::Result<String> {
        let text = fs::read_to_string(fixture.join(path))?;
        Ok(edits.iter().fold(text, |text, (old, new)| text.replace(old, new)))
    };
    let Loaded { catalog, mut report } = load(Path::new("catalog.yaml"), &files).unwrap();
    let catalog = catalog.unwrap_or_else(|| panic!("{:#?}", report.findings()));
    let target = catalog.settings.targets.typescript.as_ref().unwrap();
    let package = Package::prepare(&catalog, target, &files, &mut report);
    package.map(|package| package.emit()).ok_or_else(|| Box::new(report))
}

fn findings(edits: &[(&str, &str)]) -> Vec<String> {
    let report = generate(edits).unwrap_err();
    let describe = |finding: &&faultbook_model::Finding| {
        let place = report.sources.locate(finding.span);
        format!("{}:{}: {}", place.path.display(), place.line, finding.message)
    };
    report.findings().iter().map(describe).collect()
}

#[test]
fn the_package_and_one_entry_point() {
    let outputs = generate(&[]).unwrap();
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("../../snapshots/typescript");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let _bound = settings.bind_to_scope();

    let path = |output: &Output| output.path.to_str().unwrap().replace('\\', "/");
    insta::assert_snapshot!("files", Vec::from_iter(outputs.iter().map(path)).join("\n"));
    for output in &outputs {
        let name = output.path.file_name().unwrap().to_str().unwrap();
        let is_shown = ["package.json", "README.md", "apiSchemas.ts"].contains(&name);
        if is_shown || path(output).contains("/mobile-app/") {
            insta::assert_snapshot!(name, output.text);
        }
    }
}

#[test]
fn every_output_is_marked() {
    for Output { path, text } in generate(&[]).unwrap() {
        assert_eq!(Target::that_wrote(&path, &text), Some(Target::TypeScript), "{path:?}");
    }
}

#[test]
fn a_plural_in_a_language_without_known_rules_is_refused() {
    assert_eq!(
        findings(&[("  ko: locales/ko.yaml", "  tlh: locales/en.yaml")]),
        ["catalog.yaml:69: `limit_exceeded` has a plural, but no plural rules are known for `tlh`"]
    );
}

#[test]
fn a_predicate_cannot_replace_a_guard() {
    let edits = [("ORDER_LIMIT_EXCEEDED", "ERROR_DATA"), ("rules:", "rules:\n  code-prefix: off")];
    assert_eq!(
        findings(&edits),
        ["catalog.yaml:25: the predicate for `ERROR_DATA` would replace the guard `isErrorData`"]
    );
}

#[test]
fn a_long_chain_of_schemas_needs_no_deep_stack() {
    let link = |i| {
        let next = format!("{{$ref: '#/components/schemas/S{}'}}", i + 1);
        format!(
            "    S{i}: {{oneOf: [{next}, {{allOf: [{next}, {{properties: {{data: {{const: {i}}}}}}}]}}]}}\n"
        )
    };
    let chain = format!("  schemas:\n{}    S5000: {{}}\n", String::from_iter((0..5000).map(link)));
    let outputs =
        generate(&[("  schemas:\n", &chain), ("schemas/Order\"", "schemas/S0\"")]).unwrap();
    assert!(outputs.iter().any(|output| output.text.contains("export type S5000 = unknown;")));
}
