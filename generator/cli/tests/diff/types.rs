//! Changes to the request and success types of the TypeScript target's document.

use serde_json::json;

use crate::{
    shop::{Shop, changes},
    support::{Project, Run},
};

const API: &str = "
openapi: 3.1.0
paths:
  /carts/{id}:
    post:
      operationId: addItem
      requestBody:
        content: { application/json: { schema: { properties: { size: { enum: [S, M] } } } } }
      responses:
        200: { content: { application/json: { schema: { $ref: '#/components/schemas/Cart' } } } }
components:
  schemas:
    Cart:
      description: A cart.
      properties: { total: { type: number }, state: { enum: [open, paid] }, next: { $ref: '#/components/schemas/Cart' } }
";

fn diff(old: &str, new: &str) -> Run {
    let (project, mut shop) = (Project::empty(), Shop::new());
    shop.set("targets", json!({ "typescript": { "out": "ts", "openapi": "api.yaml" } }));
    for (folder, document) in [("old", old), ("catalog", new)] {
        shop.write(project.write(&format!("{folder}/api.yaml"), document), folder);
    }
    project.run(&["diff", "--against", "old", "--format", "json"])
}

#[test]
fn a_type_change_breaks_builds_unless_old_code_still_fits() {
    for (old, new, expected) in [
        ("A cart.", "The cart.", "description-changed - MOBILE_APP -"),
        ("{ total:", "{ count: {}, total:", "types-changed - MOBILE_APP -"),
        ("[S, M]", "[S, M, L]", "types-changed - MOBILE_APP -"),
        ("type: number", "type: string", "types-changed - MOBILE_APP build"),
        ("total: { type: number }, ", "", "types-changed - MOBILE_APP build"),
        ("[open, paid]", "[open, paid, lost]", "types-changed - MOBILE_APP build"),
        ("[S, M]", "[S, L]", "types-changed - MOBILE_APP build"),
        (
            "{ properties: { size",
            "{ required: [size], properties: { size",
            "types-changed - MOBILE_APP build",
        ),
        ("Cart", "Basket", "types-changed - MOBILE_APP build"),
    ] {
        assert_eq!(
            changes(&diff(API, &API.replace(old, new)).json()),
            [expected],
            "{old} to {new}"
        );
    }
    assert_eq!(diff(API, API).json()["verdict"], "none");
}

#[test]
fn a_document_that_cannot_be_read_is_named() {
    diff("not: openapi", API).exits(0).says("types are not compared");
}
