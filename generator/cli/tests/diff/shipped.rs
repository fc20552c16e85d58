//! `diff --shipped`.

use serde_json::json;

use crate::{
    shop::{Shop, assert_snapshot, changes, commit},
    support::Project,
};

/// `CART_STALE` came between the tags `v1` and `v2`. The work tree has `edit` on top.
fn released(edit: impl FnOnce(&mut Shop) -> &mut Shop) -> Project {
    let (project, mut shop) = (Project::empty(), Shop::new());
    shop.write(&project, "catalog");
    commit(&project, "v1");
    shop.add_code("CART_STALE", "MOBILE_APP", "RETRY").write(&project, "catalog");
    commit(&project, "v2");
    shop.set("shipped", json!({ "MOBILE_APP": { "3.0": "v1", "3.1": "v2" } }));
    edit(&mut shop).write(&project, "catalog");
    project
}

#[test]
fn only_the_releases_that_would_break_are_blamed() {
    let project = released(|shop| {
        shop.set("errors/CART_STALE/action", json!("FIX_REQUEST")).set("version", json!("2.0.0"))
    });
    for format in ["human", "markdown"] {
        let run = project.run(&["diff", "--shipped", "--format", format]).exits(1);
        assert_snapshot(&format!("shipped_{format}"), &run.stdout);
    }
    let report = project.run(&["diff", "--shipped", "--format", "json"]).exits(1).json();
    assert_eq!((&report["verdict"], &report["cutover"]), (&json!("breaking"), &json!(true)));
    let expected = [
        "code-added CART_STALE MOBILE_APP -",
        "action-changed CART_STALE MOBILE_APP installed+build",
    ];
    assert_eq!(changes(&report), expected);
    let [fine, broken] = [0, 1].map(|index| &report["releases"][index]);
    assert_eq!((&fine["version"], &fine["cutover"]), (&json!("3.0"), &json!(false)));
    assert_eq!((&broken["version"], &broken["cutover"]), (&json!("3.1"), &json!(true)));
}

#[test]
fn builds_and_other_surfaces_do_not_fail_a_release() {
    let project = released(|shop| {
        shop.set("errors/ORDER_LOCKED/action", json!("FIX_REQUEST"))
            .set("errors/CART_STALE", json!(null))
    });
    project.run(&["diff", "--shipped"]).exits(0).says("API cutover: No");
}

#[test]
fn a_removal_breaks_only_the_surface_that_handled_the_code() {
    let project = released(|shop| {
        shop.remove_cart_full().set("shipped/ADMIN_WEB", json!({ "`a` @b\n": "v2" }))
    });
    let run = project.run(&["diff", "--shipped", "--format", "markdown"]).exits(1);
    run.says("### ADMIN_WEB `` `a` @b `` (`v2`) keeps working")
        .says("### MOBILE_APP `3.0` (`v1`) would break");
}

#[test]
fn a_release_that_cannot_be_read_is_no_pass() {
    let missing = released(|shop| shop.set("shipped/MOBILE_APP/3.2", json!("--all")));
    missing.run(&["diff", "--shipped"]).exits(2).says("MOBILE_APP 3.2").says("no revision `--all`");
    let none = released(|shop| shop.set("shipped", json!(null)));
    none.run(&["diff", "--shipped"]).exits(2).says("lists no releases");
    let too_early = released(|shop| {
        let surfaces = json!({ "ADMIN_WEB": {}, "KIOSK": {}, "MOBILE_APP": {}, "SHARED_API": { "shared": true } });
        shop.set("surfaces", surfaces).set("shipped/KIOSK", json!({ "1": "v1" }))
    });
    too_early
        .run(&["diff", "--shipped"])
        .exits(2)
        .says("KIOSK 1: the catalog at `v1` has no such client");
}

#[test]
fn each_release_names_the_codes_that_it_has_no_text_for() {
    let project = released(|shop| shop.add_code("CART_NEWER", "SHARED_API", "RETRY"));
    let report = project.run(&["diff", "--shipped", "--format", "json"]).exits(0).json();
    assert_eq!(report["releases"][0]["fallbacks"], json!(["CART_NEWER", "CART_STALE"]));
    assert_eq!(report["releases"][1]["fallbacks"], json!(["CART_NEWER"]));
}
