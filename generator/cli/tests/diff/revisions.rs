//! Where the old catalog comes from.

use serde_json::json;

use crate::{
    shop::{Shop, changes, commit, shell},
    support::{Project, Run},
};

const REMOVED: [&str; 1] = ["code-removed CART_FULL ADMIN_WEB+MOBILE_APP installed+build"];

/// A repository whose tag `v1` has a code that its work tree has lost.
fn repository(folder: &str) -> Project {
    let project = Project::empty();
    Shop::new().write(&project, folder);
    commit(&project, "v1");
    Shop::new().with(|shop| _ = shop.remove_cart_full()).write(&project, folder);
    project
}

#[track_caller]
fn assert_finds_removal(run: Run) {
    assert_eq!(changes(&run.exits(1).json()), REMOVED);
}

#[test]
fn a_revision_is_read_without_touching_the_repository() {
    let project = repository("catalog");
    let fingerprint = || shell(&project, "find . -type f | sort | xargs cksum").exits(0).stdout;
    let before = fingerprint();
    for revision in ["v1", "HEAD", "main", "main~0", "HEAD:catalog/catalog.yaml"] {
        assert_finds_removal(project.run(&["diff", "--against", revision, "--format", "json"]));
    }
    assert_eq!(fingerprint(), before);
}

#[test]
fn the_catalog_may_be_in_any_folder_of_the_repository() {
    let project = repository("services/한 shop/catalog");
    for script in [
        "faultbook diff --catalog 'services/한 shop'",
        "cd services/*/catalog; faultbook diff",
        "cd services/*; mkdir -p src/bin; cd src/bin; faultbook diff",
        "folder=$PWD; cd /; faultbook diff --catalog \"$folder\"/services/*/catalog/catalog.yaml",
        "GIT_DIR=.git GIT_INDEX_FILE=.git/index faultbook diff --catalog services/*",
    ] {
        assert_finds_removal(shell(&project, &format!("{script} --against v1 --format json")));
    }
}

#[test]
fn each_revision_has_its_own_includes() {
    let project = Project::empty();
    let mut shop = Shop::new();
    let errors = json!({ "errors": shop.catalog["errors"].take() }).to_string();
    shop.set("errors", json!({}))
        .set("include", json!(["../shared/errors.json"]))
        .write(&project, "catalog");
    project.write("elsewhere/errors.json", &errors);
    shell(&project, "ln -s elsewhere shared").exits(0);
    commit(&project, "v1");

    shell(&project, "rm -r shared elsewhere").exits(0);
    shop.set("include", json!(["entries/all.json"])).write(&project, "catalog");
    project.write("catalog/entries/all.json", &errors);
    project.run(&["diff", "--against", "v1"]).exits(0).says("Verdict: none");
}

#[test]
fn a_catalog_that_moved_is_followed() {
    let project = repository(".");
    shell(&project, "mkdir catalog; mv *.json catalog.yaml catalog").exits(0);
    project.run(&["diff", "--against", "v1"]).exits(2).says("write `REV:PATH`");
    assert_finds_removal(project.run(&[
        "diff",
        "--against",
        "v1:catalog.yaml",
        "--format",
        "json",
    ]));
    commit(&project, "v2");
    assert_finds_removal(project.run(&["diff", "--against", "v1", "--format", "json"]));
}

#[test]
fn a_shallow_clone_is_told_what_to_fetch() {
    let project = repository("catalog");
    shell(&project, "git checkout -qb feature").exits(0);
    commit(&project, "v2");
    let aside = shell(
        &project,
        "git branch aside $(git commit-tree -m aside v1^{tree}); git rev-parse aside",
    );
    let revisions = ["origin/main", "v1", "HEAD~1", "origin/main~0", aside.stdout.trim()];
    for (number, revision) in revisions.iter().enumerate() {
        let clone =
            format!("git clone -q --depth=1 --branch=feature \"file://$PWD\" clone{number}");
        shell(&project, &clone).exits(0);
        let diff = format!("cd clone{number}; faultbook diff --against {revision} --format json");
        let refused = shell(&project, &diff).exits(2).says("this shallow clone has no revision");
        assert_eq!(refused.stdout, "");
        let advice = refused.stderr.lines().last().unwrap();
        shell(&project, &format!("cd clone{number}; {advice}")).exits(0);
        assert_finds_removal(shell(&project, &diff));
    }
    shell(&project, "cd clone0; faultbook diff --against main")
        .exits(2)
        .says("write `origin/main`");
}

#[test]
fn a_revision_is_never_an_option_or_a_second_request() {
    let project = repository("catalog");
    for revision in [
        "--output=written",
        "--help",
        "nothing\nHEAD",
        "HEAD\nHEAD",
        "",
        "a b 3",
        "v1:..",
        "v1:catalog",
    ] {
        let run = project.run(&["diff", &format!("--against={revision}")]).exits(2);
        assert_eq!(run.stdout, "");
    }
    assert!(!project.path("written").exists());
}

#[test]
fn a_name_that_is_a_path_and_a_revision_is_refused() {
    let project = repository("catalog");
    Shop::new().with(|shop| _ = shop.remove_cart_full()).write(&project, "v1");
    project.run(&["diff", "--against", "v1"]).exits(2).says("write `./v1` or `v1^0`");
    project.run(&["diff", "--against", "./v1"]).exits(0);
    project.run(&["diff", "--against", "v1/catalog.yaml"]).exits(0);
    project.run(&["diff", "--against", "v1^0"]).exits(1);
}

#[test]
fn without_a_baseline_nothing_is_said_to_be_unchanged() {
    let project = Project::empty();
    Shop::new().write(&project, "catalog");
    project.run(&["diff"]).exits(2).says("--against");
    project
        .run(&["diff", "--against", "old.yaml"])
        .exits(2)
        .says("`old.yaml` is no catalog on disk");
    project.run(&["diff", "--against", "catalog", "--shipped"]).exits(2);
}

#[test]
fn an_old_catalog_need_only_keep_the_fixed_rules() {
    let unruly = Shop::new().with(|shop| {
        _ = shop.set("rules", json!({})).set("errors/ORDER_LOCKED/source", json!("CART"))
    });
    Shop::new().since(&unruly, "human").exits(1).says("the source was `CART` and is now `ORDER`");
    unruly.since(&Shop::new(), "human").exits(1).says("error[code-prefix]");

    let broken = Shop::new().with(|shop| _ = shop.set("errors/ORDER_LOCKED/action", json!("WAIT")));
    Shop::new()
        .since(&broken, "human")
        .exits(2)
        .says("old/catalog.yaml:")
        .says("cannot be compared");
}
