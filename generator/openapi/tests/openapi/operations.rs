//! Which codes a hand-written operation has, and under which status.

use crate::support::{Project, snapshot};

const CODE: &str = "
components:
  schemas:
    Code: { type: string, enum: [AUTH_EXPIRED, ORDER_CLOSED, ORDER_SOLD_OUT] }";

/// `placeOrder`, whose `error_code` has the schema `code`.
fn place_order(version: &str, status: &str, code: &str) -> Project {
    Project::verifying(format!(
        "openapi: {version}
paths:
  /orders:
    post:
      responses:
        {status}
          content:
            application/json; charset=utf-8:
              schema:
                oneOf:
                  - properties: {{ ok: {{ enum: [true] }} }}
                  - properties:
                      error:
                        properties:
                          error_code: {code}{CODE}"
    ))
}

#[test]
fn order_and_the_quoting_of_a_status_do_not_matter() {
    for status in ["200:", "'200':", "2XX:"] {
        place_order("3.0.3", status, "{ enum: [ORDER_SOLD_OUT, AUTH_EXPIRED] }").assert_clean();
    }
}

#[test]
fn a_code_that_is_lacking_or_does_not_belong() {
    let project =
        place_order("3.0.3", "200: # wrong", "{ enum: [AUTH_EXPIRED, ORDER_CLOSED] } # wrong");
    snapshot("wrong_codes", &project.findings_at_marks());
}

#[test]
fn an_open_list_lacks_nothing() {
    place_order("3.1.0", "200:", "{ anyOf: [{ const: AUTH_EXPIRED }, { type: string }] }")
        .assert_clean();
}

#[test]
fn the_sibling_of_a_ref_is_ignored_in_3_0_and_intersects_in_3_1() {
    let narrowed = "{ $ref: '#/components/schemas/Code', enum: [AUTH_EXPIRED, ORDER_SOLD_OUT] }";
    place_order("3.1.0", "200:", narrowed).assert_clean();
    let findings = place_order("3.0.3", "200:", &format!("{narrowed} # wrong")).findings_at_marks();
    assert!(findings.contains("`placeOrder` never sends `ORDER_CLOSED`"), "{findings}");
    snapshot("ignored_sibling", &findings);
}

#[test]
fn error_data_belongs_under_200() {
    let findings = ["400: # wrong", "default: # wrong", "201: # wrong"]
        .map(|status| place_order("3.1.0", status, "{ const: AUTH_EXPIRED }").findings_at_marks());
    snapshot("wrong_status", &findings[0]);
}

#[test]
fn a_shared_schema_is_not_blamed_for_the_operation_that_misuses_it() {
    let project = Project::verifying(
        "openapi: 3.1.0
paths:
  /orders:
    post:
      responses:
        200: { $ref: '#/components/responses/Placed' }
  /orders/{id}:
    delete:
      responses:
        200: # wrong
          content:
            application/json:
              schema:
                properties:
                  error:
                    oneOf:
                      - properties: { error_code: { const: ORDER_CLOSED } }
                      - $ref: '#/components/schemas/PlaceError'
components:
  responses:
    Placed:
      content:
        application/json:
          schema: { properties: { error: { $ref: '#/components/schemas/PlaceError' } } }
  schemas:
    PlaceError: { properties: { error_code: { enum: [AUTH_EXPIRED, ORDER_SOLD_OUT] } } }",
    );
    snapshot("shared_schema", &project.findings_at_marks());
}

#[test]
fn operations_match_by_id_and_then_by_route() {
    let project = Project::verifying(
        "openapi: 3.0.3
x-failure: &failure
  200:
    content:
      application/json:
        examples:
          expired: { value: { ok: false, error: { error_code: AUTH_EXPIRED } } }
paths:
  /v2/orders:
    put: # wrong
      operationId: placeOrder
      responses: *failure
    post: # wrong
      operationId: placeOrdre
      responses: *failure
  /orders/{id}:
    delete: { operationId: anotherName, responses: *failure }
  /health:
    get: { responses: { 200: { description: Up. }, 503: { description: Down. } } }",
    );
    snapshot("wrong_operation", &project.findings_at_marks());
}

#[test]
fn swagger_2_0() {
    Project::verifying(
        "swagger: '2.0'
basePath: /orders
paths:
  /{id}:
    delete:
      responses:
        200:
          schema: { $ref: '#/definitions/Result' }
          examples:
            application/json: { ok: false, error: { error_code: ORDER_SOLD_OUT } } # wrong
        401: # wrong
          schema: { properties: { error_code: { type: string }, error_action: { type: string } } }
definitions:
  Result:
    properties:
      error:
        properties:
          error_code: { enum: [AUTH_EXPIRED, ORDER_CLOSED] }
          error_source: { enum: [AUTH] } # wrong",
    )
    .findings_at_marks();
}

/// `placeOrder` with one response, beside a shared schema that shows a code which it never sends.
fn responding(status: &str, schema: &str) -> Project {
    Project::verifying(format!(
        "openapi: 3.0.3
components: {{ schemas: {{ Failure: {{ example: {{ error: {{ error_code: ORDER_CLOSED }} }} }} }} }}
paths:
  /orders:
    post:
      responses:
        {status}
          content:
            application/json:
              schema: {schema}"
    ))
}

#[test]
fn an_example_anywhere_in_a_response_states_its_code() {
    for schema in [
        "{ oneOf: [{ example: { error: { error_code: ORDER_CLOSED } } }] }",
        "{ properties: { error: { example: { error_code: ORDER_CLOSED } } } }",
        "{ properties: { error: { properties: { error_code: { example: ORDER_CLOSED } } } } }",
    ] {
        let stray = responding("200:", &format!("{schema} # wrong")).findings_at_marks();
        assert!(stray.contains("never sends `ORDER_CLOSED`"), "{stray}");
        let misplaced = responding("400: # wrong", schema).findings_at_marks();
        assert!(misplaced.contains("under status `400`"), "{misplaced}");
    }
}

#[test]
fn the_example_of_a_shared_schema_counts_for_the_status_but_not_for_the_operation() {
    let shared = "{ $ref: '#/components/schemas/Failure' }";
    responding("200:", shared).assert_clean();
    assert!(responding("400: # wrong", shared).findings_at_marks().contains("under status `400`"));
}
