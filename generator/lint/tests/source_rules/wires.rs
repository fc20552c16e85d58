//! The rules follow the catalog's wire.

use crate::project::{CLIENT, SERVER, assert_each};

const WIRE: &str = "
wire: { failure: { error: { code: $code, message: $message } }, status: 400 }
include: [recoded.yaml]";

fn assert_on_the_wire(settings: &str, extension: &str, rules: &[&str], cases: &str) {
    assert_each(&format!("{settings}{WIRE}"), extension, rules, cases);
}

#[test]
fn a_wire_code_is_a_code() {
    let cases = r#"
        show("cart_gone");
        show("M001");
        if (body.error.code === "024") retry();
        if (body.error.code === -402) retry();
        switch (body.error.code) { case -402: retry(); }
        const { code } = body.error; if (code === "024") retry();
    "#;
    assert_on_the_wire(CLIENT, "ts", &["raw-error-code"], cases);
}

#[test]
fn a_body_of_the_wires_form_is_hand_built() {
    let cases = r##"
        json!({ "error": { "code": code, "message": text } });
        json!({ "code": "024" });
        json!({ "code": "made_up", "message": "No." });
        respond(r#"{"error": {"code": 1, "message": "No."}}"#);
    "##;
    assert_on_the_wire(SERVER, "rs", &["hand-built-error"], cases);
}

#[test]
fn other_things_have_codes_too() {
    let cases = r#"
        dial("024");
        send({ code: "SAVE10", message: "Ten off", percent: 10 });
        if (response.status === 402) pay();
        send({ code, message, discount });
        log({ code: error.code, message: error.message });
        if (error.code === "ENOENT") create();
    "#;
    assert_on_the_wire(SERVER, "ts", &[], cases);
}
