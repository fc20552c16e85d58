//! A wire that cannot work is refused where it is written.

use faultbook_model::wire::{Atom, Template};

use crate::fixture::{Fixture, shop};

fn wired(wire: &str) -> Fixture {
    shop().with(&format!("wire: {wire}"))
}

fn live() -> Fixture {
    wired("{ failure: { code: $code, ...: $context } }")
}

fn with_each(fixture: Fixture, expired: &str, too_large: &str) -> Fixture {
    let more = |lines: &str| lines.replace(", ", "\n    ");
    (fixture.edit(
        "messageKey: auth.expired",
        &format!("messageKey: auth.expired\n    {}", more(expired)),
    ))
    .edit(
        "messageKey: order.too_large",
        &format!("messageKey: order.too_large\n    {}", more(too_large)),
    )
}

#[test]
fn a_template_that_cannot_work() {
    let cases = [
        "{ failure: { message: $message } }",
        "{ failure: $code }",
        "{ failure: { code: $cod, text: 'costs $5', more: 'a ${context}', data: $data } }",
        "{ failure: { code: '${source}-${code}' } }",
        "{ failure: { code: $code, ...: $message } }",
        "{ failure: [{ code: $code }, { context: $context }] }",
        "{ failure: { code: $code, context: $context, errors: $fields } }",
        "{ failure: { code: $code, context: $context }, field: { at: $pointer } }",
        "{ failure: { code: $code, errors: $fields }, field: { at: $pointer, with: $context } }",
        "{ failure: { code: $code, context: $context }, success: [$data] }",
        "{ failure: { code: $code, context: $context }, contentType: \"json\\r\\nx: y\" }",
    ];
    for (index, wire) in cases.into_iter().enumerate() {
        assert!(
            wired(wire).rules().iter().all(|rule| *rule == "wire-template"),
            "{}",
            wired(wire).diagnostics()
        );
        assert!(wired(wire).load().catalog.is_none(), "case {index} passes");
    }
    wired(cases[2]).snapshot("wire-template");
}

#[test]
fn errors_that_would_not_be_read_back() {
    let marked = "{ success: { code: '0000', data: $data }, failure: { code: $code, ...: $context }, status: 200 }";
    for (fixture, cause) in [
        (live().edit("code: $code", "limit: $code"), "is a key of the wire too"),
        (live().edit(", ...: $context", ""), "has no place on the wire"),
        (with_each(live(), "status: 200", "status: 400"), "would be read as a success"),
        (with_each(wired(marked), "wireCode: '0000'", "wireCode: 1"), "a success has this code"),
        (
            with_each(live(), "wireCode: 7, status: 400", "wireCode: '7', status: 400"),
            "look the same",
        ),
        (with_each(live(), "wireCode: null", "status: 400"), "needs a status outside 2xx"),
        (shop().edit("[limit]", "['limit?']"), "the envelope has no optional"),
        (shop().edit("limit: number", "limit: strings"), "the envelope has no context key"),
    ] {
        assert_eq!(fixture.rules(), ["wire-mismatch"], "{}", fixture.diagnostics());
        assert!(fixture.diagnostics().contains(cause), "{}", fixture.diagnostics());
    }
}

#[test]
fn only_a_server_needs_statuses() {
    live().clean();
    assert_eq!(live().with("targets: { rust: { out: errors.rs } }").rules(), ["key-missing"; 2]);
}

#[test]
fn a_wire_code_keeps_its_spelling() {
    let catalog = with_each(live(), "wireCode: 024", "wireCode: -402").clean();
    let codes = Vec::from_iter(catalog.errors.iter().map(|error| error.declared().code));
    assert_eq!(codes, [Atom::Text("024".into()), Atom::Number(-402.0)]);
}

#[test]
fn own_actions_need_statuses_where_the_wire_names_none() {
    let actions =
        "actions: { LOGIN_REQUIRED: Sign in., FIX_REQUEST: Fix it., WAIT: { description: Wait. } }";
    live().with(actions).breaks("action-statuses", "action-statuses");
    let catalog = live().with(actions).edit("Wait. }", "Wait., statuses: [429, default] }").clean();
    let chosen = [401, 404, 429, 500].map(|status| catalog.wire.action_for(status).unwrap());
    assert_eq!(chosen, ["LOGIN_REQUIRED", "FIX_REQUEST", "WAIT", "WAIT"]);
}

#[test]
fn a_blank_wire_code_is_not_null() {
    for blank in ["wireCode:", "wireCode: ''"] {
        assert_eq!(
            with_each(live(), &format!("{blank}, status: 401"), "status: 400").rules(),
            ["value-invalid"],
            "{blank}"
        );
    }
}

#[test]
fn a_success_is_known_by_what_a_failure_contradicts() {
    let wire = "{ success: { ok: true, message: OK, data: $data }, failure: { ok: false, code: $code, ...: $context } }";
    let marks = Template::object([("ok", Template::Constant(Atom::Bool(true)))]);
    assert_eq!(wired(wire).clean().wire.success_marks, Some(marks));
}

#[test]
fn a_live_api_may_send_values_that_no_text_shows() {
    live().edit("[limit]", "[limit, decline_code]").clean();
}
