//! `init` and `generate`.

use std::fs;

use crate::{
    CATALOG, ENGLISH,
    support::{Project, Run},
};

#[test]
fn a_new_project_generates_and_checks_clean() {
    let project = Project::empty();
    project.run(&["check"]).exits(2).says("faultbook init");
    project.run(&["init"]).exits(0);
    project.run(&[]).exits(0).says("wrote generated/errors.rs");
    assert_eq!(project.run(&["check", "--deny-warnings"]).exits(0).stderr, "");
    assert_eq!(project.read("catalog/catalog.schema.json"), project.run(&["schema"]).stdout);
}

#[test]
fn init_replaces_nothing() {
    let project = Project::empty();
    project.write("api/catalog/locales/en.yaml", "mine: Mine");
    project.run(&["init", "api"]).exits(2).says("exists already");
    assert_eq!(project.files("api").into_values().collect::<Vec<_>>(), ["mine: Mine"]);
}

#[test]
fn the_catalog_is_found_from_below_and_the_bytes_do_not_depend_on_where() {
    let project = Project::starter();
    let from_below =
        Run::of(project.command(&[]).current_dir(project.path("generated/typescript/src")));
    let by_path = project.run(&["--catalog", project.path(CATALOG).to_str().unwrap()]);
    for run in [from_below, by_path] {
        assert!(!run.exits(0).stdout.contains("wrote"));
    }
    project.run(&["check", "--catalog", "absent.yaml"]).exits(2).says("cannot read `absent.yaml`");
}

#[test]
fn only_files_that_change_are_touched() {
    let project = Project::starter();
    let modified =
        || fs::metadata(project.path("generated/errors.rs")).unwrap().modified().unwrap();
    let before = modified();
    project
        .edit(ENGLISH, "Something went wrong.", "Oh no.")
        .run(&["generate"])
        .exits(0)
        .says("wrote generated/typescript/");
    assert_eq!(modified(), before);
}

#[test]
fn with_any_error_every_output_stays_as_it_was() {
    let project = Project::starter();
    let before = project.files("generated");
    project.edit(CATALOG, "My API", "Renamed API");
    let valid = project.read(CATALOG);

    project
        .edit(CATALOG, "action: RETRY", "action: RETYR")
        .run(&["generate"])
        .exits(1)
        .says("did you mean `RETRY`?");
    project.write(CATALOG, valid.replace("openapi.json }", "openapi.json, base: absent.yaml }"));
    project.run(&["generate"]).exits(1).says("cannot read `catalog/absent.yaml`");
    project
        .write(CATALOG, b"format: 1\nname: \xB0\xA1\n")
        .run(&["generate"])
        .exits(2)
        .says("line 2 is not UTF-8");
    project.write(
        CATALOG,
        valid.replace("[MOBILE_APP]\n    action", "[MOBILE_APP, ADMIN_WEB]\n    action"),
    );
    project.run(&["generate", "--deny-warnings"]).exits(1).says("Nothing was written.");
    project
        .write(CATALOG, valid.replace("../generated/errors.rs", "catalog.schema.json/errors.rs"));
    project.run(&["generate"]).exits(2).says("catalog.schema.json/errors.rs");

    assert_eq!(project.files("generated"), before);
}

#[test]
fn a_hand_written_file_at_an_output_path_needs_force() {
    let project = Project::starter();
    project.write("generated/errors.rs", "// mine\n").edit(
        CATALOG,
        "targets:",
        "rules: { generated-drift: off }\ntargets:",
    );
    project.run(&["generate"]).exits(1).says("`faultbook generate --force`");
    assert_eq!(project.read("generated/errors.rs"), "// mine\n");
    project.run(&["generate", "--force"]).exits(0);
    assert!(project.read("generated/errors.rs").contains("OrderOutOfStock"));
}

#[test]
fn not_even_force_replaces_an_input_or_lets_targets_overlap() {
    let project = Project::starter();
    let catalog = project.read(CATALOG);
    let english = project.read(ENGLISH);
    project.edit(CATALOG, "../generated/openapi.json", "locales/en.yaml");
    project.run(&["generate", "--force"]).exits(1).says("would replace the input");
    assert_eq!(project.read(ENGLISH), english);

    project.write(
        CATALOG,
        catalog.replace("generated/openapi.json", "generated/typescript/package.json"),
    );
    project.run(&["generate", "--force"]).exits(1).says("error[duplicate]");
}

#[test]
fn orphans_go_and_hand_written_files_stay() {
    let project = Project::starter();
    let english_only = project.files("generated");
    project.write("catalog/locales/ko.yaml", project.read(ENGLISH));
    project
        .edit(CATALOG, "locales:", "defaultLocale: en\nlocales:\n  ko: locales/ko.yaml")
        .run(&["generate"])
        .exits(0);

    let marked = project.read("generated/typescript/src/generated/errorRuntime.ts");
    let kept = ["src/generated/notes.ts", "dist/copy.ts", "node_modules/a/copy.ts"]
        .map(|name| format!("generated/typescript/{name}"));
    project.write(&kept[0], "// mine\n").write(&kept[1], &marked).write(&kept[2], &marked);

    project
        .edit(CATALOG, "\n  ko: locales/ko.yaml", "")
        .run(&["check"])
        .exits(1)
        .says("no longer yields");
    project.run(&["generate"]).exits(0).says("removed generated/typescript/src/");
    let mut left = project.files("generated");
    assert!(kept.iter().all(|name| left.remove(name).is_some()));
    assert_eq!(left, english_only);
}

#[test]
fn a_reformatted_output_says_how_to_keep_the_formatter_away() {
    let project = Project::starter();
    project.edit("generated/typescript/src/index.ts", "export {\n  ", "export { ");
    project.run(&["check"]).exits(1).says("list `generated/typescript` in").says(".prettierignore");
}

#[test]
fn typescript_reads_the_document_of_the_same_run() {
    let project = Project::empty();
    project.run(&["init"]).exits(0);
    project
        .edit(CATALOG, "package:", "openapi: ../generated/openapi.json, package:")
        .run(&["generate"])
        .exits(0);
    assert!(
        project.read("generated/typescript/src/generated/apiContract.ts").contains("placeOrder")
    );
    project.edit(CATALOG, "placeOrder", "submitOrder").run(&["generate"]).exits(0);
    project.run(&["check"]).exits(0);
}

#[cfg(unix)]
#[test]
fn outputs_keep_their_links_and_get_ordinary_permissions() {
    let project = Project::starter();
    let permissions = |name| fs::metadata(project.path(name)).unwrap().permissions();
    assert_eq!(permissions("generated/errors.rs"), permissions(CATALOG));

    fs::rename(project.path("generated/openapi.json"), project.path("real.json")).unwrap();
    std::os::unix::fs::symlink("../real.json", project.path("generated/openapi.json")).unwrap();
    project.edit(CATALOG, "My API", "Renamed API").run(&["generate"]).exits(0);
    assert!(project.read("real.json").contains("Renamed API"));
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let project = Project::starter();
    fs::File::create(project.path(ENGLISH)).unwrap().set_len((64 << 20) + 1).unwrap();
    project.run(&["generate"]).exits(1).says("over the limit of 64 MiB");
}
