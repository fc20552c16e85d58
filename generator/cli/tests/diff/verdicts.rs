//! How each kind of change is judged.

use faultbook_model::{DEFAULT_ACTIONS, DEFAULT_SURFACES};
use serde_json::{Value::Null, json};

use crate::shop::{Shop, changes};

/// Holds that `edit` gives exactly `expected`, with the verdict, cutover and exit status that follow.
#[track_caller]
fn assert_judged(edit: impl FnOnce(&mut Shop) -> &mut Shop, verdict: &str, expected: &[&str]) {
    let new = Shop::new().with(|shop| _ = edit(shop));
    let report = new.since(&Shop::new(), "json").exits(i32::from(verdict == "breaking")).json();
    assert_eq!(changes(&report), expected);
    assert_eq!(report["verdict"], verdict);
    assert_eq!(report["cutover"], expected.iter().any(|change| change.contains("installed")));
}

/// The default surfaces or actions, and one more.
fn declared(defaults: &[(&str, &str)], more: &str) -> serde_json::Value {
    defaults.iter().copied().chain([(more, "More.")]).collect()
}

#[test]
fn what_no_client_sees_is_no_change() {
    assert_judged(
        |shop| {
            shop.english["unused"] = json!("Unused.");
            shop.set("errors/CART_FULL/surfaces", json!(["ADMIN_WEB", "MOBILE_APP"]))
                .set("errorSets", json!({ "cart": ["CART_FULL"] }))
                .set("operations/addItem/errors", json!(["cart"]))
        },
        "none",
        &[],
    );
}

#[test]
fn a_change_on_the_wire_breaks_both() {
    for (path, value, kind) in [
        ("errors/CART_FULL/source", json!("ORDER"), "source-changed"),
        ("errors/CART_FULL/action", json!("RETRY"), "action-changed"),
        (
            "errors/CART_FULL/messageArgContextKeys",
            json!(["limit", "item", "shop"]),
            "context-changed",
        ),
        ("errors/CART_FULL/messageArgContextKeys", json!(["limit"]), "context-changed"),
        ("contextKeys/limit", json!("string"), "context-changed"),
        ("contextKeys/limit", Null, "context-changed"),
    ] {
        let expected = format!("{kind} CART_FULL ADMIN_WEB+MOBILE_APP installed+build");
        assert_judged(|shop| shop.set(path, value), "breaking", &[&expected]);
    }
}

#[test]
fn a_change_is_seen_by_the_clients_that_its_code_reaches() {
    for (code, seen) in [
        ("ORDER_LOCKED", "ADMIN_WEB installed+build"),
        ("ORDER_UNKNOWN", "ADMIN_WEB+MOBILE_APP installed+build"),
        ("ORDER_UNSIGNED", "- installed+build"),
    ] {
        let (path, expected) =
            (format!("errors/{code}/action"), format!("action-changed {code} {seen}"));
        assert_judged(|shop| shop.set(&path, json!("LOGIN_REQUIRED")), "breaking", &[&expected]);
    }
}

#[test]
fn a_removed_code_breaks_installed_apps_only_if_they_handled_it() {
    assert_judged(
        |shop| shop.set("errors/ORDER_UNKNOWN", Null),
        "breaking",
        &["code-removed ORDER_UNKNOWN ADMIN_WEB+MOBILE_APP build"],
    );
    assert_judged(
        Shop::remove_cart_full,
        "breaking",
        &["code-removed CART_FULL ADMIN_WEB+MOBILE_APP installed+build"],
    );
}

#[test]
fn a_server_that_handled_a_removed_code_counts_as_installed() {
    let hook = json!({ "route": "POST /hooks", "surfaces": [], "errors": ["ORDER_UNSIGNED"],
        "handles": { "ORDER_UNSIGNED": "Sign again." } });
    let old = Shop::new().with(|shop| _ = shop.set("operations/receiveHook", hook));
    let new = Shop::new().with(|shop| _ = shop.set("errors/ORDER_UNSIGNED", Null));
    let report = new.since(&old, "json").exits(1).json();
    assert_eq!(changes(&report)[0], "code-removed ORDER_UNSIGNED - installed+build");
}

#[test]
fn a_rename_costs_installed_apps_the_message() {
    assert_judged(
        |shop| {
            shop.set("errors/ORDER_LOCKED", Null)
                .add_code("CART_LOCKED", "ADMIN_WEB", "RETRY")
                .set("operations/editOrder/errors", json!(["CART_FULL", "CART_LOCKED"]))
        },
        "breaking",
        &[
            "code-added CART_LOCKED ADMIN_WEB -",
            "code-removed ORDER_LOCKED ADMIN_WEB installed+build",
        ],
    );
}

#[test]
fn leaving_a_surface_breaks_only_that_surface() {
    assert_judged(
        |shop| shop.set("errors/ORDER_UNKNOWN/surfaces", json!(["ADMIN_WEB"])),
        "breaking",
        &["surfaces-changed ORDER_UNKNOWN MOBILE_APP build"],
    );
    for (kept, operation, left, breaks) in [
        ("MOBILE_APP", "editOrder", "ADMIN_WEB", "build"),
        ("ADMIN_WEB", "addItem", "MOBILE_APP", "installed+build"),
    ] {
        let new = Shop::new().with(|shop| {
            shop.set("errors/CART_FULL/surfaces", json!([kept]))
                .set(&format!("operations/{operation}/errors"), json!([]))
                .set(&format!("operations/{operation}/handles"), json!({}));
        });
        let report = new.since(&Shop::new(), "json").exits(1).json();
        assert_eq!(changes(&report)[0], format!("surfaces-changed CART_FULL {left} {breaks}"));
    }
}

#[test]
fn joining_a_surface_breaks_nothing() {
    assert_judged(
        |shop| {
            shop.set("errors/ORDER_LOCKED/surfaces", json!(["SHARED_API"]))
                .set("errors/CART_FULL/surfaces", json!(["SHARED_API"]))
        },
        "additive",
        &["surfaces-changed CART_FULL - -", "surfaces-changed ORDER_LOCKED MOBILE_APP -"],
    );
}

#[test]
fn a_whole_surface_comes_or_goes() {
    let with_kiosk =
        Shop::new().with(|shop| _ = shop.set("surfaces", declared(DEFAULT_SURFACES, "KIOSK")));
    let added = with_kiosk.since(&Shop::new(), "json").exits(0).json();
    assert_eq!(changes(&added), ["surface-added - KIOSK -"]);
    let removed = Shop::new().since(&with_kiosk, "json").exits(1).json();
    assert_eq!(
        changes(&removed),
        ["surfaces-changed ORDER_UNKNOWN KIOSK build", "surface-removed - KIOSK build"]
    );
}

#[test]
fn an_added_code_breaks_only_apps_that_lack_its_action() {
    assert_judged(
        |shop| shop.add_code("CART_STALE", "MOBILE_APP", "LOGIN_REQUIRED"),
        "additive",
        &["code-added CART_STALE MOBILE_APP -"],
    );
    let actions = declared(DEFAULT_ACTIONS, "UPDATE_APP");
    let declared = || Shop::new().with(|shop| _ = shop.set("actions", actions.clone()));
    let used = declared().with(|shop| _ = shop.add_code("CART_STALE", "MOBILE_APP", "UPDATE_APP"));
    for (old, new, status, expected) in [
        (&Shop::new(), &used, 1, "code-added CART_STALE MOBILE_APP installed"),
        (&Shop::new(), &declared(), 0, "action-added - ADMIN_WEB+MOBILE_APP -"),
        (&declared(), &used, 0, "code-added CART_STALE MOBILE_APP -"),
        (&declared(), &Shop::new(), 1, "action-removed - ADMIN_WEB+MOBILE_APP build"),
    ] {
        assert_eq!(changes(&new.since(old, "json").exits(status).json()), [expected]);
    }
}

#[test]
fn an_operation_may_send_more_or_fewer_codes() {
    assert_judged(
        |shop| {
            shop.set("operations/addItem/errors", json!(["CART_FULL", "ORDER_UNKNOWN"]))
                .set("operations/editOrder/errors", json!(["CART_FULL"]))
        },
        "additive",
        &[
            "operation-code-removed ORDER_LOCKED ADMIN_WEB -",
            "operation-code-added ORDER_UNKNOWN MOBILE_APP -",
        ],
    );
}

#[test]
fn an_operation_is_renamed_or_moved() {
    assert_judged(
        |shop| {
            let operation = shop.catalog["operations"]["editOrder"].clone();
            shop.set("operations/editOrder", Null).set("operations/updateOrder", operation)
        },
        "breaking",
        &["operation-added - ADMIN_WEB -", "operation-removed - ADMIN_WEB build"],
    );
    assert_judged(
        |shop| shop.set("operations/addItem/route", json!("PUT /carts/{id}")),
        "breaking",
        &["route-changed - MOBILE_APP installed"],
    );
}

#[test]
fn a_lost_predicate_or_locale_breaks_builds() {
    assert_judged(
        |shop| {
            shop.set("operations/addItem/handles", Null)
                .set("operations/editOrder/handles", json!({ "CART_FULL": "Split the order." }))
        },
        "breaking",
        &[
            "predicate-added CART_FULL ADMIN_WEB -",
            "predicate-removed CART_FULL MOBILE_APP build",
            "description-changed CART_FULL - -",
        ],
    );
    assert_judged(
        |shop| shop.set("locales", json!({ "en": "en.json", "ja": "ko.json" })),
        "breaking",
        &["locale-added - ADMIN_WEB+MOBILE_APP -", "locale-removed - ADMIN_WEB+MOBILE_APP build"],
    );
}

#[test]
fn messages_and_their_keys_are_cosmetic() {
    assert_judged(
        |shop| {
            shop.english["full"] = json!("No room for {item}.");
            shop.english["api.error.fallback"] = json!("Oops.");
            shop.english["order.locked"] = json!("Wait.");
            shop.set("errors/ORDER_LOCKED/messageKey", json!("order.locked"))
        },
        "cosmetic",
        &[
            "message-changed CART_FULL ADMIN_WEB+MOBILE_APP -",
            "message-changed ORDER_LOCKED ADMIN_WEB -",
            "message-changed - ADMIN_WEB+MOBILE_APP -",
        ],
    );
}

#[test]
fn only_a_higher_major_version_excuses_a_break() {
    for (version, status) in [("1.5.0", 1), ("0.9.0", 1), ("2.0.0-rc.1", 0), ("2.0.0", 0)] {
        let new =
            Shop::new().with(|shop| _ = shop.remove_cart_full().set("version", json!(version)));
        assert_eq!(new.since(&Shop::new(), "json").exits(status).json()["verdict"], "breaking");
    }
}

#[test]
fn a_narrowed_context_type_needs_no_cutover() {
    let expected = "context-changed CART_FULL ADMIN_WEB+MOBILE_APP build";
    assert_judged(|shop| shop.set("contextKeys/item", json!("string")), "breaking", &[expected]);
}

#[test]
fn an_operation_that_stops_sending_a_handled_code_breaks_its_callers() {
    assert_judged(
        |shop| {
            shop.add_code("CART_SOLD_OUT", "MOBILE_APP", "FIX_REQUEST")
                .set("operations/addItem/errors", json!(["CART_SOLD_OUT"]))
                .set("operations/addItem/handles", Null)
        },
        "breaking",
        &[
            "predicate-removed CART_FULL MOBILE_APP build",
            "operation-code-removed CART_FULL MOBILE_APP installed",
            "code-added CART_SOLD_OUT MOBILE_APP -",
        ],
    );
}

#[test]
fn a_route_counts_whatever_its_id() {
    let moved = |route| {
        Shop::new().with(|shop| {
            let operation = shop.catalog["operations"]["editOrder"].clone();
            shop.set("operations/editOrder", Null)
                .set("operations/edit", operation)
                .set("operations/edit/route", json!(route));
        })
    };
    let report = moved("PUT /v2/orders/{id}").since(&Shop::new(), "json").exits(1).json();
    assert_eq!(changes(&report)[1], "operation-removed - ADMIN_WEB installed+build");
    let report = moved("PUT /{b}/{a}").since(&moved("PUT /{a}/{b}"), "json").exits(1).json();
    assert_eq!(changes(&report), ["route-changed - ADMIN_WEB installed"]);
}

#[test]
fn a_required_action_breaks_builds() {
    let with_actions = |more| {
        Shop::new().with(|shop| {
            shop.set("actions", more).set("actions/RETRY", json!("a"));
            shop.set("actions/FIX_REQUEST", json!("b")).set("actions/CONTACT_SUPPORT", json!("c"));
        })
    };
    for (old, new, expected) in [
        (json!({}), json!({ "LOGIN_REQUIRED": "d" }), "action-added - ADMIN_WEB+MOBILE_APP build"),
        (
            json!({}),
            json!({ "LOGIN_REQUIRED": { "required": false } }),
            "action-added - ADMIN_WEB+MOBILE_APP -",
        ),
        (
            json!({ "REAUTH": {} }),
            json!({ "REAUTH": { "required": true } }),
            "action-required - ADMIN_WEB+MOBILE_APP build",
        ),
        (
            json!({ "REAUTH": { "required": true } }),
            json!({ "REAUTH": {} }),
            "action-optional - ADMIN_WEB+MOBILE_APP -",
        ),
    ] {
        assert_eq!(
            changes(&with_actions(new).since(&with_actions(old), "json").json()),
            [expected]
        );
    }
}

#[test]
fn settings_that_clients_feel_are_reported() {
    let boundary = |first, second| json!({ "invalidRequest": first, "unexpected": second });
    let package = |name, out| json!({ "typescript": { "out": out, "package": name } });
    for (path, old, new, expected) in [
        ("retired", json!(["CART_OLD"]), json!([]), "code-unretired CART_OLD - -"),
        (
            "boundary",
            boundary("ORDER_UNKNOWN", "CART_DOWN"),
            boundary("CART_DOWN", "ORDER_UNKNOWN"),
            "boundary-changed - ADMIN_WEB+MOBILE_APP -",
        ),
        (
            "targets",
            package("a", "ts"),
            package("b", "ts"),
            "package-renamed - ADMIN_WEB+MOBILE_APP build",
        ),
        (
            "targets",
            package("a", "ts"),
            package("a", "web"),
            "target-changed - ADMIN_WEB+MOBILE_APP -",
        ),
        (
            "defaultLocale",
            json!("en"),
            json!("fr"),
            "default-locale-changed - ADMIN_WEB+MOBILE_APP -",
        ),
        (
            "errors/CART_FULL/messageArgContextKeys",
            json!(["item", "limit"]),
            json!(["limit", "item"]),
            "description-changed CART_FULL ADMIN_WEB+MOBILE_APP -",
        ),
    ] {
        let [old, new] = [old, new].map(|value| {
            Shop::new().with(|shop| {
                shop.add_code("CART_DOWN", "SHARED_API", "RETRY");
                shop.set("locales", json!({ "en": "en.json", "fr": "en.json" })).set(path, value);
            })
        });
        assert_eq!(changes(&new.since(&old, "json").json()), [expected]);
    }
}
