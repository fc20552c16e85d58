//! OpenAPI documents.

use super::*;

const DOCUMENT: &str = r##"
openapi: 3.1.0
info: { title: Rooms, version: "1" }
paths:
  /rooms/{id}:
    get:
      operationId: get room
      responses:
        200: { content: { application/json: { schema: { properties: { code: { enum: [SAVE10] } } } } } }
        404: { $ref: "#/components/responses/Missing" }
        400: { content: { application/json: { example: { error: { status: 400, code: invalid } } } } }
  /rooms/{roomId}:
    delete:
      responses:
        404: { $ref: "#/components/responses/Missing" }
        422: { content: { application/json: { example: { error: { status: 422, code: invalid } } } } }
components:
  responses:
    Missing:
      content:
        application/json:
          schema:
            allOf:
              - $ref: "#/components/schemas/Failure"
              - properties: { error: { properties: { code: { oneOf: [const: no_room, const: no_house] } } } }
  schemas:
    Failure:
      properties:
        error:
          properties:
            status: { type: integer }
            code: { enum: [no_room, no_house, invalid] }
            cause: { $ref: "#/components/schemas/Failure" }
"##;

#[test]
fn a_document_gives_codes_statuses_operations_and_the_wire() {
    let outcome = run(&[("api.yaml", DOCUMENT)], &[]);
    let expected =
        [r#"INVALID "invalid""#, r#"NO_HOUSE "no_house" 404"#, r#"NO_ROOM "no_room" 404"#];
    assert_eq!(outcome.finds(&[]).errors(), expected);
    let catalog = outcome.catalog();
    let operations =
        catalog.operations.iter().map(|it| format!("{} {} {}", it.id, it.route, it.errors.len()));
    assert_eq!(
        Vec::from_iter(operations),
        ["deleteRoomsRoomId DELETE /rooms/{id} 3", "getRoom GET /rooms/{id} 3"]
    );
    let main = &outcome.files["catalog.yaml"];
    assert!(
        main.contains("wire:\n  failure: { error: { code: $code, status: $status } }\n"),
        "{main}"
    );
}

#[test]
fn a_document_without_codes_says_where_to_point() {
    let document = "{ swagger: '2.0', paths: {}, definitions: { Code: { enum: [a, b] } } }";
    let files = [("api.yaml", document)];
    run(&files, &[]).finds(&["api.yaml:1 error not-imported: no response in this document"]);
    let options = Options { export: Some("definitions.Code.enum"), ..Options::default() };
    assert_eq!(run_with(options, &files).finds(&[]).codes(), ["A", "B"]);
}
