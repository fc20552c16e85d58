//! How changes are judged outside the envelope.

use serde_json::{Value, Value::Null, json};

use crate::shop::{Shop, changes};

fn live() -> Shop {
    Shop::new().with(|shop| {
        let failure = json!({ "errcode": "$code", "error": "$message", "...": "$context" });
        shop.set("wire", json!({ "failure": failure, "status": 400 }))
            .set("errors/ORDER_LOCKED/wireCode", json!("M_LOCKED"))
            .set("errors/ORDER_LOCKED/status", json!(423));
    })
}

#[track_caller]
fn assert_judged(edit: impl FnOnce(&mut Shop) -> &mut Shop, expected: &[&str]) {
    let report = live().with(|shop| _ = edit(shop)).since(&live(), "json").json();
    assert_eq!(changes(&report), expected);
}

fn locked(wire_code: Value, status: u16) -> Value {
    json!({ "source": "ORDER", "surfaces": ["ADMIN_WEB"], "action": "RETRY", "messageKey": "locked",
        "wireCode": wire_code, "status": status })
}

#[test]
fn what_is_on_the_wire_breaks_installed_apps_and_the_rest_only_builds() {
    for (key, value, expected) in [
        ("wireCode", json!(1001), "wire-code-changed ORDER_LOCKED ADMIN_WEB installed"),
        ("status", json!(409), "status-changed ORDER_LOCKED ADMIN_WEB installed"),
        ("source", json!("CART"), "source-changed ORDER_LOCKED ADMIN_WEB build"),
        ("action", json!("FIX_REQUEST"), "action-changed ORDER_LOCKED ADMIN_WEB build"),
    ] {
        assert_judged(|shop| shop.set(&format!("errors/ORDER_LOCKED/{key}"), value), &[expected]);
    }
}

#[test]
fn a_name_may_change_under_the_same_wire_code() {
    assert_judged(
        |shop| {
            shop.set("errors/ORDER_LOCKED", Null)
                .set("errors/ORDER_BUSY", locked(json!("M_LOCKED"), 423))
                .set("operations/editOrder/errors", json!(["CART_FULL", "ORDER_BUSY"]))
        },
        &["code-renamed ORDER_LOCKED ADMIN_WEB build"],
    );
}

#[test]
fn a_new_error_that_shares_a_wire_code_is_misread() {
    let shared = "code-added ORDER_GONE ADMIN_WEB installed";
    assert_judged(|shop| shop.set("errors/ORDER_GONE", locked(json!("M_LOCKED"), 410)), &[shared]);
    let own = "code-added ORDER_GONE ADMIN_WEB -";
    assert_judged(|shop| shop.set("errors/ORDER_GONE", locked(json!("M_GONE"), 423)), &[own]);
}

#[test]
fn readers_ignore_a_new_value_and_miss_one_that_they_need() {
    for (keys, breaks) in [
        (json!(["limit", "item", "shop"]), "build"),
        (json!(["limit", "item?"]), "installed+build"),
        (json!(["limit"]), "installed+build"),
    ] {
        let expected = format!("context-changed CART_FULL ADMIN_WEB+MOBILE_APP {breaks}");
        assert_judged(
            |shop| shop.set("errors/CART_FULL/messageArgContextKeys", keys),
            &[&expected],
        );
    }
}

#[test]
fn a_value_must_keep_its_place() {
    for (path, value, breaks) in [
        ("wire/failure/path", json!("$path"), "-"),
        ("wire/failure/error", json!({ "text": "$message" }), "installed"),
        ("wire/failure/errcode", json!("E${code}"), "installed"),
        ("wire/failure/errcode", json!("${code}"), "-"),
        ("wire/success", json!({ "data": "$data" }), "installed"),
    ] {
        let expected = format!("wire-changed - ADMIN_WEB+MOBILE_APP {breaks}");
        assert_judged(|shop| shop.set(path, value), &[&expected]);
    }
}

#[test]
fn leaving_the_envelope_is_a_cutover() {
    let report = live().since(&Shop::new(), "json").exits(1).json();
    assert!(
        changes(&report)
            .contains(&"wire-changed - ADMIN_WEB+MOBILE_APP installed+build".to_owned())
    );
}

#[test]
fn codes_that_are_swapped_or_used_again_are_no_renames() {
    let numbered = |first: u16, second: u16| {
        live().with(|shop| {
            shop.set("errors/ORDER_LOCKED", locked(json!(first), 400))
                .set("errors/ORDER_UNKNOWN/wireCode", json!(second));
        })
    };
    let swapped = changes(&numbered(2, 1).since(&numbered(1, 2), "json").json());
    let expected = [
        "wire-code-changed ORDER_LOCKED ADMIN_WEB installed",
        "wire-code-changed ORDER_UNKNOWN ADMIN_WEB+MOBILE_APP installed",
    ];
    assert_eq!(swapped, expected);

    assert_judged(
        |shop| {
            shop.set("errors/ORDER_LOCKED", Null)
                .set("errors/ORDER_BANNED", locked(json!("M_LOCKED"), 423))
                .set("errors/ORDER_BANNED/messageKey", json!("plain"))
                .set("operations/editOrder/errors", json!(["CART_FULL", "ORDER_BANNED"]))
        },
        &[
            "code-added ORDER_BANNED ADMIN_WEB installed",
            "code-removed ORDER_LOCKED ADMIN_WEB build",
        ],
    );
}

#[test]
fn the_old_reader_judges_the_new_bodies() {
    let wire = |success: Value, failure: Value| {
        Shop::new()
            .with(|shop| _ = shop.set("wire", json!({ "success": success, "failure": failure })))
    };
    let flat = json!({ "code": "$code", "...": "$context" });
    let marked = wire(
        json!({ "ok": true, "data": "$data" }),
        json!({ "ok": false, "code": "$code", "...": "$context" }),
    );
    let always_200 = marked.with(|shop| _ = shop.set("wire/status", json!(200)));
    let second = json!([{ "kind": 1, "code": "GENERIC" }, { "kind": 2, "code": "$code", "with": "$context" }]);
    for (old, new) in [
        (wire(json!({ "data": "$data" }), flat), always_200),
        (
            wire(json!("$data"), json!([{ "code": "$code", "with": "$context" }])),
            wire(json!("$data"), second),
        ),
    ] {
        assert_eq!(new.since(&old, "json").exits(1).json()["cutover"], true);
    }
}

#[test]
fn operations_that_trade_routes_break_installed_apps() {
    let traded = Shop::new().with(|shop| {
        shop.set("operations/addItem/route", json!("PUT /orders/{id}"))
            .set("operations/editOrder/route", json!("POST /carts/{id}"));
    });
    traded.since(&Shop::new(), "human").exits(1).says("another of the old operations now answers");
}
