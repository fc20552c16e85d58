//! The rules know the `node` target's file.

use crate::project::{Project, SERVER, assert_each};

const TARGET: &str = "\ntargets: { node: { out: app/generated/errors.ts } }";
const WIRE: &str = "\nwire: { failure: { code: $code, message: $message }, status: 400 }";
const IMPORTS: &str = r#"import { fail, fail as raise, ok, rawRoute, route, Route } from "./generated/errors.js"; import * as api from "@/generated/errors"; import { ConflictException } from "@nestjs/common";"#;

fn assert_on_node(wire: &str, rules: &[&str], cases: &str) {
    let cases: Vec<_> = cases.trim().lines().map(|case| format!("{IMPORTS}{case}")).collect();
    assert_each(&format!("{SERVER}{TARGET}{wire}"), "ts", rules, &cases.join("\n"));
}

#[test]
fn the_documented_calls_are_left_alone() {
    let cases = r#"
        route(app, "add", () => fail(ERROR_CATALOG.CART_ITEM_LIMIT_EXCEEDED, { limit, code, message }));
        throw fail(ERROR_CATALOG.AUTH_TOKEN_EXPIRED).withPrivate({ error_code: "UPSTREAM_DOWN" });
        response_error(res, ERROR_CATALOG.AUTH_TOKEN_EXPIRED, { code, message });
        route(app, "add", () => ok({ status: 404 }, { status: 201 }));
        rawRoute(app, "get", (req, res) => res.status(206).json({ status: 500 }));
        route(app, "add", () => ok()); app.get("/old", (req, res) => res.status(404).end());
        class Old { @Get() find() { throw new ConflictException(); } }
        assert.fail("no");
    "#;
    assert_on_node("", &[], cases);
    assert_on_node(WIRE, &[], cases);
}

#[test]
fn a_failure_that_goes_around_the_boundary_is_found() {
    let cases = r#"
        route(app, "add", (req, res) => { res.status(409).json({ reason: "full" }); });
        route(app, "add", (req, res) => { res.status(409).json({ ok: false, error }); });
        api.route(app, "add", (request, reply) => reply.code(500).send());
        rawRoute(app, "get", (req, res) => res.sendStatus(404));
        rawRoute("get", () => new Response("No.", { status: 403 }));
        rawRoute(app, "get", (c) => c.json({}, 422));
        route(app, "add", () => { throw createError(404); });
        class Cart { @Route("add") add() { throw new ConflictException(); } }
        route(app, "add", () => ok({ ok: false, error }));
    "#;
    assert_on_node("", &["hand-built-error"], cases);
}

#[test]
fn fail_takes_a_descriptor() {
    let cases = r#"
        fail("CART_FULL" as never);
        raise(ERROR_CATALOG.AUTH_TOKEN_EXPIRED.code);
        api.fail(upstream.error_code);
    "#;
    assert_on_node("", &["raw-error-code"], cases);
    let other = r#"import { fail } from "node:assert"; fail("CART_FULL");"#;
    assert_each(&format!("{SERVER}{TARGET}"), "ts", &[], other);
}

#[test]
fn a_descriptor_counts_as_raised_however_it_is_taken() {
    let findings = |text| {
        let settings = format!("verify: {{ server: [app] }}{TARGET}");
        Project::new(&settings, &[("app/a.ts", text)]).findings()
    };
    let one = "const { CART_ITEM_LIMIT_EXCEEDED: full } = ERROR_CATALOG;";
    assert_eq!(findings(one), ["catalog.yaml:6:3 descriptor-unused"]);
    let both = format!("{one} fail(api.ERROR_CATALOG.AUTH_TOKEN_EXPIRED);");
    assert_eq!(findings(&both), [""; 0]);
}
