//! The three formats.

use serde_json::{Value::Null, json};

use crate::shop::{Shop, assert_snapshot};

fn much_changed() -> Shop {
    Shop::new().with(|shop| {
        shop.english["plain"] = json!("Not so.");
        shop.remove_cart_full()
            .set("retired", json!(["CART_FULL"]))
            .set("errors/ORDER_LOCKED", Null)
            .add_code("CART_LOCKED", "ADMIN_WEB", "RETRY")
            .set("operations/editOrder/errors", json!(["CART_LOCKED", "ORDER_UNKNOWN"]))
            .set("errors/ORDER_UNKNOWN/messageArgContextKeys", json!(["limit"]));
    })
}

#[test]
fn people_see_the_gravest_first() {
    for format in ["human", "markdown"] {
        assert_snapshot(format, &much_changed().since(&Shop::new(), format).exits(1).stdout);
    }
}

#[test]
fn json_has_the_documented_fields_and_no_others() {
    let run = Shop::new().with(|shop| _ = shop.remove_cart_full()).since(&Shop::new(), "json");
    let change = json!({
        "kind": "code-removed", "code": "CART_FULL",
        "surfaces": ["ADMIN_WEB", "MOBILE_APP"], "breaks": ["installed", "build"],
    });
    assert_eq!(run.json(), json!({ "verdict": "breaking", "cutover": true, "changes": [change] }));
    run.says("reminder: CART_FULL: list it under `retired`");
}

#[test]
fn the_version_bump_is_named() {
    let added = |version: &str| {
        Shop::new().with(|shop| {
            _ = shop.add_code("CART_STALE", "MOBILE_APP", "RETRY").set("version", json!(version))
        })
    };
    let reworded = Shop::new().with(|shop| shop.english["full"] = json!("Full."));
    for (new, bump) in [
        (Shop::new(), "none"),
        (reworded, "patch, still to do: raise `version` from 1.4.2 to 1.4.3"),
        (added("1.4.3"), "minor, still to do: raise `version` from 1.4.3 to 1.5.0"),
        (added("1.5.0"), "minor, done: 1.4.2 to 1.5.0"),
    ] {
        new.since(&Shop::new(), "human")
            .exits(0)
            .says(&format!("Version bump: {bump}\nAPI cutover: No\n"));
    }
}

#[test]
fn a_code_that_comes_out_of_retirement_gets_a_reminder() {
    let old =
        Shop::new().with(|shop| _ = shop.remove_cart_full().set("retired", json!(["CART_FULL"])));
    Shop::new().since(&old, "human").exits(0).says("reminder: was retired");
}

#[test]
fn markdown_fits_a_comment() {
    let new = Shop::new().with(|shop| {
        (0..1_500).for_each(|number| {
            _ = shop.add_code(&format!("CART_N{number}"), "MOBILE_APP", "RETRY")
        });
    });
    let run =
        new.since(&Shop::new(), "markdown").exits(0).says("Additive (1500)").says("no room for");
    assert!(run.stdout.len() < 65_536);
}

#[test]
fn the_output_that_a_moved_or_dropped_target_leaves_behind_is_named() {
    let with_docs =
        |docs| Shop::new().with(|shop| _ = shop.set("targets", json!({ "docs": docs })));
    for docs in [json!({ "out": "site" }), Null] {
        for format in ["human", "markdown", "json"] {
            let run = with_docs(docs.clone()).since(&with_docs(json!({ "out": "pages" })), format);
            run.says("nothing keeps its old files in `pages` up to date now");
        }
    }
}
