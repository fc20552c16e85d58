//! What hand-written schemas and examples say about codes.

use crate::support::{Project, render, schemas, snapshot};

fn verifying(text: &str) -> Project {
    Project::verifying(schemas("3.1.0", text))
}

#[test]
fn unknown_names() {
    let project = verifying(
        "
ErrorData:
  properties:
    error_code:
      enum:
        - AUTH_EXPIRED
        - ORDER_SOLDOUT # wrong
        - ORDER_GONE # wrong
    error_source:
      enum: [AUTH, BILLING] # wrong
    error_action:
      enum: [LOGIN_REQUIRED, RETYR] # wrong",
    );
    snapshot("unknown_names", &project.findings_at_marks());
}

#[test]
fn a_wrong_source_or_action_is_found_however_deep() {
    let project = verifying(
        "
Retry: { const: RETRY }
Failure:
  oneOf:
    - allOf:
        - properties: { error_code: { const: AUTH_EXPIRED } }
        - anyOf:
            - allOf:
                - properties:
                    error_action: { $ref: '#/components/schemas/Retry' } # wrong
    - properties:
        error_code: { const: ORDER_CLOSED }
        error_source: { enum: [ORDER, AUTH] } # wrong
    - properties:
        error_code: { enum: [AUTH_EXPIRED, ORDER_SOLD_OUT] }
        error_action: { enum: [LOGIN_REQUIRED, RETRY] } # wrong
    - if: { properties: { error_code: { const: ORDER_SOLD_OUT } } }
      then:
        properties:
          error_action: { const: SHRUG } # wrong",
    );
    snapshot("wrong_source_or_action", &project.findings_at_marks());
}

#[test]
fn a_wrong_context() {
    let project = verifying(
        "
Expired:
  properties:
    error_code: { const: AUTH_EXPIRED }
    error_context:
      required: [stack]
      properties:
        stack: { type: string } # wrong
SoldOut:
  properties:
    error_code: { const: ORDER_SOLD_OUT }
    error_context: # wrong
      properties:
        left: { type: string } # wrong
Closed:
  properties:
    error_code: { const: ORDER_CLOSED }
    error_context:
      additionalProperties: false
      properties:
        since: { type: string } # wrong
Shared:
  properties:
    error_code: { enum: [AUTH_EXPIRED, ORDER_CLOSED] }
    error_context:
      properties:
        since: { type: string }
        sku: { type: string } # wrong
List:
  properties:
    error_code: { const: AUTH_EXPIRED }
    error_context: { type: array } # wrong",
    );
    snapshot("wrong_context", &project.findings_at_marks());
}

#[test]
fn examples_are_checked_wherever_they_stand() {
    let project = verifying(
        "
Envelope:
  example:
    ok: false
    error:
      error_code: ORDER_SOLD_OUT
      error_action: RETRY # wrong
      error_context:
        sku: A-1
        left: '3' # wrong
        query: SELECT 1 # wrong
Fields:
  properties:
    error_code: { type: string, example: AUTH_EXPIRED }
    error_source: { type: string, example: ORDER } # wrong
Stranger:
  properties: { error_code: { const: AUTH_EXPIRED } }
  examples:
    - { error_code: ORDER_CLOSED } # wrong
Legacy:
  example: [{ error_code: 4001 }] # wrong
Bare:
  example: { error_code: ORDER_CLOSED, error_context: {} } # wrong",
    );
    snapshot("wrong_examples", &project.findings_at_marks());
}

#[test]
fn a_discriminator_must_map_each_code_to_its_schema() {
    let project = verifying(
        "
Expired: { properties: { error_code: { const: AUTH_EXPIRED } } }
Closed: { properties: { error_code: { const: ORDER_CLOSED } } }
ErrorData:
  oneOf:
    - $ref: '#/components/schemas/Expired'
    - $ref: '#/components/schemas/Closed' # wrong
  discriminator:
    propertyName: error_code
    mapping:
      AUTH_EXPIRED: Closed # wrong
      ORDER_SOLD_OUT: '#/components/schemas/SoldOut' # wrong",
    );
    snapshot("wrong_discriminator", &project.findings_at_marks());
}

#[test]
fn a_schema_may_say_less_than_the_catalog() {
    verifying("
Action: { enum: [RETRY, FIX_REQUEST, LOGIN_REQUIRED, CONTACT_SUPPORT] }
Loose:
  properties:
    error_code: { enum: [ORDER_SOLD_OUT, AUTH_EXPIRED, ORDER_CLOSED] }
    error_source: { type: string }
    error_action: { $ref: '#/components/schemas/Action' }
    error_context:
      properties: { sku: { type: string }, left: { type: integer }, since: { type: [string, number] } }
Narrowed:
  allOf:
    - $ref: '#/components/schemas/Loose'
    - properties: { error_code: { const: AUTH_EXPIRED }, error_context: { type: object } }
Alternatives:
  properties:
    error_code: { enum: [AUTH_EXPIRED, ORDER_CLOSED] }
    error_context:
      oneOf:
        - { additionalProperties: false }
        - { required: [since], properties: { since: {} } }
  oneOf:
    - properties: { error_action: { const: LOGIN_REQUIRED } }
    - properties: { error_action: { const: CONTACT_SUPPORT } }
Map:
  properties:
    error_code: { const: ORDER_SOLD_OUT }
    error_action: { $ref: '#/components/schemas/Action' }
    error_context: { type: object, additionalProperties: { type: [string, number] } }").assert_clean();
}

#[test]
fn children_that_inherit_from_their_own_union_are_checked() {
    verifying(
        "
ErrorData:
  properties: { error_code: { type: string }, cause: { $ref: '#/components/schemas/ErrorData' } }
  oneOf: [{ $ref: '#/components/schemas/Expired' }, { $ref: '#/components/schemas/Closed' }]
Expired:
  allOf:
    - $ref: '#/components/schemas/ErrorData'
    - properties: { error_code: { const: AUTH_EXPIRED } }
    - properties: { error_action: { const: RETRY } } # wrong
Closed:
  allOf:
    - $ref: '#/components/schemas/ErrorData'
    - properties: { error_code: { const: ORDER_CLOSED } }
    - properties: { error_action: { const: RETRY } } # wrong
Circle: { allOf: [{ $ref: '#/components/schemas/Circle' }] }",
    )
    .findings_at_marks();
}

#[test]
fn a_document_without_codes_is_a_finding() {
    let report = verifying("\nProblem: { properties: { error_code: { type: string } } }").verify();
    snapshot("nothing_to_check", &render(&report));
}

#[test]
fn the_rule_can_excuse_a_code_or_be_off() {
    let document = schemas(
        "3.1.0",
        "
Legacy: { example: { error_code: ORDER_CLOSED, error_action: RETRY } }
Other: { example: { error_code: OTHER_CODE } } # wrong",
    );
    let project = |rule| {
        Project::shop(&format!(
            "verify: {{ openapi: [api.yaml] }}\nrules: {{ openapi-drift: {rule} }}"
        ))
        .with("api.yaml", &document)
    };
    project("{ level: error, allow: [ORDER_CLOSED] }").findings_at_marks();
    project("off").assert_clean();
}

#[test]
fn an_example_may_be_json_in_a_string() {
    let project = verifying(
        r#"
Block:
  example: |
    {
      "ok": false,
      "error": { "error_code": "AUTH_EXPIRED",
        "error_action": "RETRY" # wrong
      }
    }
Quoted:
  examples:
    - '{"error_code": "NOPE"}' # wrong
    - "{\"error_code\": \"AUTH_EXPIRED\", \"error_source\": \"ORDER\"}" # wrong
    - '{"error_code": "ORDER_CLOSED", "error_context": {"since": "one o''clock"}}'
    - "{error_code} is only mentioned here""#,
    );
    let findings = project.findings_at_marks();
    for expected in ["not `RETRY`", "no code `NOPE`", "not `ORDER`"] {
        assert!(findings.contains(expected), "{findings}");
    }
}

#[test]
fn a_whole_failure_may_be_a_const_and_what_is_negated_claims_nothing() {
    let project = verifying(
        "
Whole:
  const: { error_code: AUTH_EXPIRED, error_action: RETRY } # wrong
Negated:
  not: { properties: { error_code: { const: AUTH_EXPIRED }, error_action: { const: RETRY } } }",
    );
    assert!(project.findings_at_marks().contains("not `RETRY`"));
}

#[test]
fn a_schema_that_rejects_every_failure() {
    let project = verifying(
        "
Numbered:
  properties:
    error_code: { type: integer } # wrong
    error_action: { type: string }
Worded:
  allOf:
    - properties: { error_code: { const: AUTH_EXPIRED } }
    - required: [message] # wrong
Closed:
  additionalProperties: false # wrong
  properties: { error_code: { const: AUTH_EXPIRED }, error_source: {}, error_action: {}, error_context: {} }
Unevaluated:
  unevaluatedProperties: false # wrong
  properties: { error_code: { const: AUTH_EXPIRED }, error_source: {}, error_action: {}, error_context: {} }
Banned:
  properties:
    error_code: { const: AUTH_EXPIRED }
    request_id: false # wrong
Provider: { properties: { error_code: { type: integer } } }",
    );
    snapshot("rejects_every_failure", &project.findings_at_marks());
}
