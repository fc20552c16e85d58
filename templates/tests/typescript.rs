//! What the `typescript` target writes. The tests in the root's `tests/` compile and run it.

use std::{fs, io, path::Path};

use faultbook_model::{Loaded, Output, load};
use faultbook_openapi::Document;

/// The outputs for the shop fixture, after each `(old, new)` is replaced in all of its files.
fn generate(edits: &[(&str, &str)]) -> Vec<Output> {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/clients");
    let files = |path: &Path| -> io::Result<String> {
        let text = fs::read_to_string(fixture.join(path))?;
        Ok(edits.iter().fold(text, |text, (old, new)| text.replace(old, new)))
    };
    let Loaded { catalog, mut report } = load(Path::new("catalog.yaml"), &files).unwrap();
    let catalog = catalog.unwrap_or_else(|| panic!("{:#?}", report.findings()));
    let target = &catalog.settings.targets[0];
    let document = Document::load(target.document.as_ref().unwrap(), &files, &mut report);
    faultbook_templates::typescript::emit(&catalog, target, document.as_ref()).unwrap()
}

#[test]
fn the_package_and_one_entry_point() {
    let outputs = generate(&[]);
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
fn a_long_chain_of_schemas_needs_no_deep_stack() {
    let link = |i| {
        let next = format!("{{$ref: '#/components/schemas/S{}'}}", i + 1);
        format!(
            "    S{i}: {{oneOf: [{next}, {{allOf: [{next}, {{properties: {{data: {{const: {i}}}}}}}]}}]}}\n"
        )
    };
    let chain = format!("  schemas:\n{}    S5000: {{}}\n", String::from_iter((0..5000).map(link)));
    let outputs = generate(&[("  schemas:\n", &chain), ("schemas/Order\"", "schemas/S0\"")]);
    assert!(outputs.iter().any(|output| output.text.contains("export type S5000 = unknown;")));
}
