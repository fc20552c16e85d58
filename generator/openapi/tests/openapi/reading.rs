//! References, versions and the files that cannot be read.

use std::{fmt::Write, path::PathBuf};

use faultbook_model::{Disk, Files, Report, Span, Spanned};
use faultbook_openapi::Document;

use crate::support::{Project, render, schemas, snapshot};

fn load(path: impl Into<PathBuf>, files: &dyn Files) -> Document {
    let mut report = Report::default();
    let span = Span::new(report.sources.add("catalog.yaml", String::new()), 0..0);
    let document = Document::load(&Spanned { value: path.into(), span }, files, &mut report);
    assert_eq!(render(&report), "");
    document.unwrap()
}

#[test]
fn references_resolve_from_the_referring_file_and_a_file_is_checked_once() {
    let root = schemas(
        "3.0.3",
        "
First: { $ref: 'a/x.yaml' }
Second: { $ref: './a/../a/x.yaml#' }
Third: { $ref: 'a/b/my%20y.yaml#/a~1b/0' }",
    );
    let y = "
a/b:
  - properties:
      cause: { $ref: '../x.yaml' }
      error_code: { enum: [AUTH_EXPIRED] }
      error_action: { enum: [RETRY] } # wrong";
    let project = Project::verifying(root)
        .with("a/x.yaml", "allOf: [{ $ref: './b/my y.yaml#/a~1b/0' }]")
        .with("a/b/my y.yaml", y);
    project.findings_at_marks();
}

#[test]
fn references_that_lead_nowhere_are_all_reported() {
    let root = schemas(
        "3.1.0",
        "
Order: { type: object }
File: { $ref: 'missing.yaml#/A' } # wrong
Typo: { $ref: '#/components/schemas/Ordre' } # wrong
NoSlash: { $ref: '#components/schemas/Order' } # wrong
Unquoted:
  $ref: #/components/schemas/Order # wrong
Loop: { $ref: '#/components/schemas/Loop' } # wrong",
    );
    snapshot("broken_references", &Project::verifying(root).findings_at_marks());
}

#[test]
fn a_url_is_an_error_only_where_it_hides_something() {
    let url = "{ $ref: 'https://example.invalid/a.yaml#/A' }";
    let codes = "{ properties: { error_code: { const: AUTH_EXPIRED } } }";
    let unread = format!("\nPlace: {url}\nShop: {{ allOf: [{url}] }}\nError: {codes}");
    Project::verifying(schemas("3.2.0", &unread)).assert_clean();
    for document in [
        schemas("3.1.0", &format!("\nError: {{ allOf: [{url}, {codes}] }} # wrong")),
        format!(
            "openapi: 3.1.0\npaths: {{ /orders: {{ post: {{ responses: {{ 200: {url} }} }} }} }} # wrong"
        ),
    ] {
        assert!(Project::verifying(document).findings_at_marks().contains("is a URL"));
    }
}

#[test]
fn a_ref_in_data_or_as_a_name_is_no_reference() {
    let root = "
openapi: 3.1.0
x-samples: { $ref: missing.php }
paths:
  /a:
    get:
      responses:
        default: { $ref: '#/components/responses/example' }
components:
  responses:
    example:
      content:
        application/json:
          example: { $ref: missing.json }
          schema:
            default: { $ref: missing.json }
            properties:
              $ref: { type: string }
              example: { $ref: '#/components/schemas/x-name' }
  schemas:
    x-name: { type: string }";
    let document = load("api.yaml", &Project::verifying(root));
    let endpoint = document.endpoints().next().unwrap();
    let response = document.responses(&endpoint).next().unwrap();
    let schema = document.bodies(response.node).next().unwrap().schema.unwrap();
    let property = schema.get("properties").unwrap().get("example").unwrap();
    assert_eq!(document.referent(property).unwrap().name, "x-name");
}

#[test]
fn other_files_and_versions_are_refused() {
    let findings = ["name: my-package # wrong", "openapi: 4.0.0 # wrong"]
        .map(|text| Project::verifying(text).findings_at_marks());
    snapshot("not_openapi", &findings.join("\n\n"));
    assert!(render(&Project::verifying("").verify()).contains("not an OpenAPI document"));
}

#[test]
fn a_byte_order_mark_crlf_and_merge_keys_change_nothing() {
    let root = schemas(
        "3.0.3",
        "
Base: &base
  properties:
    error_code: { enum: [AUTH_EXPIRED] }
    error_source: { enum: [ORDER] } # wrong
Copy: { <<: *base, type: object }",
    );
    Project::verifying(format!("\u{feff}{}", root.replace('\n', "\r\n"))).findings_at_marks();
}

#[test]
fn schemas_that_multiply_or_nest_without_end_are_refused() {
    let chain = |length, link: &str| {
        let mut text = "\nS0: { oneOf: [{ properties: { error_code: { enum: [AUTH_EXPIRED] } } }, { properties: { error_action: {} } }] }".to_owned();
        for level in (1..=length).rev() {
            let previous = format!("{{ $ref: '#/components/schemas/S{}' }}", level - 1);
            write!(text, "\nS{level}: {{ allOf: [{}] }}", link.replace('_', &previous)).unwrap();
        }
        // Whichever end is looked at first, one of these starts at the deep end.
        let top = format!("{{ allOf: [{{ $ref: '#/components/schemas/S{length}' }}] }}");
        render(
            &Project::verifying(schemas("3.1.0", &format!("\nA: {top}{text}\nZ: {top}"))).verify(),
        )
    };
    assert!(chain(40, "_, _").contains("past the limit"));
    assert!(chain(5_000, "_").contains("past the limit"));
    assert_eq!(chain(40, "_"), "");
}

#[test]
#[ignore = "needs ../shared"]
fn real_documents_load_and_hold_nothing_to_check() {
    let corpus = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/corpus");
    for path in [
        "camara-qod-3.0/code/API_definitions/qos-profiles.yaml",
        "camara-qod-3.0/code/API_definitions/qos-provisioning.yaml",
        "camara-qod-3.0/code/API_definitions/quality-on-demand.yaml",
        "netlify-swagger-2.0/swagger.yml",
    ] {
        let path = format!("{corpus}/{path}");
        let document = load(&path, &Disk);
        assert!(document.endpoints().count() > 0);

        let (catalog, mut report) =
            Project::shop(&format!("verify: {{ openapi: [{path:?}] }}")).load();
        faultbook_openapi::verify(&catalog, &Disk, &mut report);
        let [finding] = report.findings()[..] else { panic!("{}", render(&report)) };
        assert!(finding.message.ends_with("holds nothing to check"), "{}", finding.message);
    }
}
