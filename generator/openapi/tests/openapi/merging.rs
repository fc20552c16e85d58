//! Merging the errors into a hand-written document.

use serde_json::{Value, json};

use crate::support::{Project, render, schemas, snapshot, yaml};

const BASE: &str = include_str!("fixtures/base.yaml");

fn merging(base: impl Into<String>) -> Project {
    Project::shop("targets: { openapi: { out: out/api.yaml, base: docs/base.yaml } }")
        .with("docs/base.yaml", base)
}

fn placed(written: &str) -> Value {
    responses(written)["200"].take()
}

/// The responses of `placeOrder`, after merging into a base that gives it `responses`.
fn responses(responses: &str) -> Value {
    let base = format!(
        "openapi: 3.1.0\npaths: {{ /orders: {{ post: {{ responses: {responses} }} }} }}\ncomponents: {{ schemas: {{ ApiFailure: {{}} }} }}"
    );
    let project = merging(base);
    Project::verifying(project.emit()).assert_clean();
    project.emit_value()["paths"]["/orders"]["post"]["responses"].take()
}

fn alternatives(schema: &str) -> Vec<Value> {
    let response = placed(&format!(
        "{{ 200: {{ content: {{ application/json: {{ schema: {schema} }} }} }} }}"
    ));
    response["content"]["application/json"]["schema"]["oneOf"].as_array().unwrap().clone()
}

#[test]
fn the_base_keeps_all_that_it_has() {
    let (merged, base) = (merging(BASE).emit_value(), yaml(BASE));
    for pointer in [
        "/openapi",
        "/info",
        "/tags",
        "/paths/~1health",
        "/paths/~1orders/post/tags",
        "/paths/~1orders/post/responses/413",
        "/paths/~1orders~1{id}/parameters",
        "/components/schemas/Order",
        "/components/securitySchemes",
    ] {
        assert_eq!(merged.pointer(pointer).unwrap(), base.pointer(pointer).unwrap(), "{pointer}");
    }
    assert_eq!(
        merged["components"]["schemas"]["ErrorData"]["discriminator"]["propertyName"],
        "error_code"
    );
    Project::verifying(merging(BASE).emit()).assert_clean();
}

#[test]
fn bare_data_and_its_example_move_into_the_envelope() {
    let merged = merging(BASE).emit_value();
    let operation = &merged["paths"]["/orders"]["post"];
    assert_eq!(operation["operationId"], "placeOrder");
    let response = &operation["responses"]["200"];
    assert!(
        response["description"].as_str().unwrap().starts_with("The order.\n\nSuccess or failure")
    );
    let body = &response["content"]["application/json"];
    assert_eq!(
        body["schema"]["oneOf"][0]["properties"]["data"],
        json!({ "$ref": "#/components/schemas/Order" })
    );
    let data = json!({ "id": 9007199254740993_u64, "zip": "08000", "gift": "no", "price": 1.5, "note": null });
    assert_eq!(body["example"], json!({ "ok": true, "data": data }));
}

#[test]
fn an_operation_that_the_base_lacks_joins_its_path() {
    let cancel = &merging(BASE).emit_value()["paths"]["/orders/{id}"]["delete"];
    assert_eq!(cancel["operationId"], "cancelOrder");
    assert_eq!(cancel["parameters"][0]["name"], "id");

    let under_server =
        merging("openapi: 3.1.0\nservers: [{ url: 'http://localhost/orders' }]").emit_value();
    assert_eq!(under_server["paths"]["/{orderId}"]["delete"]["operationId"], "cancelOrder");
}

#[test]
fn an_envelope_keeps_its_success_and_gets_the_catalogs_failures() {
    let success = "{ properties: { ok: { const: true }, data: { type: string } } }";
    let stale = "{ properties: { ok: { const: false }, error: { properties: { error_code: { const: OLD } } } } }";
    let failure = alternatives("{ type: string }").pop().unwrap();
    for schema in [
        success.to_owned(),
        format!("{{ oneOf: [{stale}, {success}] }}"),
        format!("{{ oneOf: [{success}, {{ $ref: '#/components/schemas/ApiFailure' }}] }}"),
    ] {
        assert_eq!(alternatives(&schema), [yaml(success), failure.clone()], "{schema}");
    }

    let either = "{ properties: { ok: { type: boolean }, data: { type: string } } }";
    let narrowed = &alternatives(either)[0]["allOf"];
    assert_eq!(narrowed[0], yaml(either));
    assert_eq!(narrowed[1]["properties"]["ok"]["enum"], json!([true]));
}

#[test]
fn a_success_under_another_status_is_enveloped_there() {
    let made =
        responses("{ 201: { content: { application/json: { schema: { type: integer } } } } }");
    let schema = |status: &str| &made[status]["content"]["application/json"]["schema"];
    assert_eq!(schema("201")["properties"]["data"]["type"], "integer");
    assert_eq!(schema("200")["properties"]["ok"]["enum"], json!([false]));
    for silent in ["{}", "{ 204: { description: Done. } }"] {
        let schema = &placed(silent)["content"]["application/json"]["schema"];
        assert_eq!(schema["oneOf"][0]["$ref"], "#/components/schemas/ApiSuccess");
    }
}

#[test]
fn the_failures_of_a_download_have_statuses() {
    let download = responses("{ 200: { content: { application/pdf: {} } } }");
    assert_eq!(download["200"], json!({ "content": { "application/pdf": {} } }));
    for (status, code) in [("400", "ORDER_SOLD_OUT"), ("401", "AUTH_EXPIRED")] {
        let error =
            &download[status]["content"]["application/json"]["schema"]["properties"]["error"];
        assert_eq!(error["oneOf"], json!([{ "$ref": format!("#/components/schemas/{code}") }]));
    }
}

#[test]
fn data_may_have_keys_that_the_envelope_has() {
    for data in [
        "{ properties: { ok: { type: boolean }, error: {}, latency: { type: number } } }",
        "{ properties: { ok: { type: boolean }, error: { type: string } } }",
        "{ properties: { data: {}, next: {} } }",
    ] {
        assert_eq!(alternatives(data)[0]["properties"]["data"], yaml(data));
    }
}

#[test]
fn links_and_external_examples_still_lead_somewhere() {
    let response = placed(
        "{ 200: { links: { next: { parameters: { id: '$response.body#/id', all: 'x{$response.body}' } } },
            content: { application/json: { schema: {}, examples: { big: { externalValue: ./samples/big.json } } } } } }",
    );
    let expected = json!({ "id": "$response.body#/data/id", "all": "x{$response.body#/data}" });
    assert_eq!(response["links"]["next"]["parameters"], expected);
    let example = &response["content"]["application/json"]["examples"]["big"];
    assert_eq!(example["externalValue"], "../docs/samples/big.json");
}

#[test]
fn a_path_is_matched_through_server_variables_and_stray_spaces() {
    let server =
        "servers: [{ url: 'https://{host}/{root}', variables: { root: { default: orders } } }]";
    let merged = merging(format!(
        "openapi: 3.2.0\n{server}\npaths: {{ '/{{id}} ': {{ delete: {{ summary: Ours }} }} }}"
    ))
    .emit_value();
    let cancel = &merged["paths"]["/{id}"]["delete"];
    assert_eq!([&cancel["operationId"], &cancel["summary"]], ["cancelOrder", "Ours"]);
    assert_eq!(merged["paths"].as_object().unwrap().len(), 2);
}

#[test]
fn a_base_may_not_name_an_unknown_code() {
    let base = schemas("3.1.0", "\nOld: { example: { error_code: ORDER_GONE } }");
    assert!(render(&merging(base).verify_base()).contains("`ORDER_GONE` is retired"));
    assert_eq!(render(&merging(BASE).verify_base()), "");
}

#[test]
fn references_to_other_files_lead_there_from_the_output() {
    let base = "openapi: 3.1.0\npaths: { /orders: { $ref: 'paths/orders.yaml' } }\ncomponents: { schemas: { Id: { type: string } } }";
    let orders = "
post:
  responses:
    200:
      content:
        application/json:
          schema:
            properties:
              id: { $ref: '../base.yaml#/components/schemas/Id' }
              line: { $ref: '#/x-line' }
              money: { $ref: '../../my%20types/money.yaml' }
x-line: { type: object }";
    let with_files = |project: Project| {
        project
            .with("docs/base.yaml", base)
            .with("docs/paths/orders.yaml", orders)
            .with("my types/money.yaml", "type: string")
    };
    let text = with_files(merging("")).emit();
    let schema = &yaml(&text)["paths"]["/orders"]["post"]["responses"]["200"]["content"]["application/json"]
        ["schema"];
    let expected = json!({
        "id": { "$ref": "#/components/schemas/Id" },
        "line": { "$ref": "../docs/paths/orders.yaml#/x-line" },
        "money": { "$ref": "../my%20types/money.yaml" },
    });
    assert_eq!(schema["oneOf"][0]["properties"]["data"]["properties"], expected);
    with_files(Project::shop("verify: { openapi: [out/api.yaml] }"))
        .with("out/api.yaml", text)
        .assert_clean();
}

#[test]
fn a_reference_into_a_merged_response_still_means_the_data() {
    let pointer = "#/paths/~1orders/post/responses/200/content/application~1json/schema";
    let merged = merging(BASE.replace(
        "Order: { type: object }",
        &format!("Order: {{}}\n    Placed: {{ $ref: '{pointer}' }}"),
    ))
    .emit_value();
    assert_eq!(
        merged["components"]["schemas"]["Placed"]["$ref"],
        format!("../docs/base.yaml{pointer}")
    );
}

#[test]
fn a_lone_default_response_gives_the_success() {
    let response =
        placed("{ default: { content: { application/json: { schema: { type: integer } } } } }");
    let success = &response["content"]["application/json"]["schema"]["oneOf"][0];
    assert_eq!(success["properties"]["data"]["type"], "integer");
}

#[test]
fn a_status_range_gives_the_success() {
    let response =
        placed("{ 2XX: { content: { application/json: { schema: { type: integer } } } } }");
    assert_eq!(
        response["content"]["application/json"]["schema"]["oneOf"][0]["properties"]["data"]["type"],
        "integer"
    );
}

#[test]
fn what_cannot_be_merged_is_refused() {
    let target = |fields| {
        Project::shop(&format!("targets: {{ openapi: {{ {fields} }} }}")).with("base.yaml", BASE)
    };
    let refusals = [
        merging("swagger: '2.0'"),
        merging(schemas("3.1.0", "\nRequestId: { type: integer }")),
        merging("openapi: 3.1.0\npaths: { /carts: { post: { operationId: placeOrder } } }"),
        target("out: api.yaml, base: base.yaml, version: '3.1'"),
        Project::shop("  again: { route: POST /v1/orders, surfaces: [], errors: [] }\ntargets: { openapi: { out: api.yaml, base: base.yaml } }").with("base.yaml", "openapi: 3.1.0\nservers: [{ url: /v1 }]"),
        target("out: api.yaml, base: bass.yaml"),
    ];
    snapshot("base_refused", &refusals.map(|project| project.try_emit().unwrap_err()).join("\n\n"));
}

#[test]
fn numbers_stay_numbers_and_the_version_stays_text() {
    let merged = merging(
        "openapi: 3.1.0\ninfo: { version: 1.10 }\nx-values: [.01, +1, 1., -0.5, 0, 007, 0x1F, inf]\nx-limits: [{ maximum: 0xFF, minimum: 010 }, { type: string, enum: [0xFF, 1] }]",
    )
    .emit_value();
    assert_eq!(merged["info"]["version"], "1.10");
    assert_eq!(merged["x-values"], json!([0.01, 1, 1.0, -0.5, 0, "007", 31, "inf"]));
    assert_eq!(
        merged["x-limits"],
        json!([{ "maximum": 255, "minimum": 10 }, { "type": "string", "enum": ["0xFF", "1"] }])
    );
}
