//! Whose files `generate` replaces and removes.

use std::{collections::BTreeMap, fs};

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

use crate::{
    CATALOG, ENGLISH,
    support::{Project, Run},
};

const SECOND: &str = "second/catalog/catalog.yaml";
const ORDER_PAGE: &str = "generated/docs/errors-order.md";

/// Adds a catalog that is the starter's twin, down to its name, but for its `targets`.
fn add_second_catalog(project: &Project, targets: &str) {
    let starter = project.read(CATALOG);
    let (entries, _) = starter.split_once("targets:").unwrap();
    project.write(SECOND, format!("{entries}targets: {{ {targets} }}"));
    project.write("second/catalog/locales/en.yaml", project.read(ENGLISH));
}

/// The starter, with outputs for a locale that its catalog then loses.
fn starter_with_orphans() -> Project {
    let project = Project::starter();
    let english_only = project.read(CATALOG);
    project.edit(CATALOG, "locales:", "defaultLocale: en\nlocales:\n  ko: locales/en.yaml");
    project.run(&["generate"]).exits(0);
    project.write(CATALOG, english_only);
    project
}

/// `text` with the marker of Faultbook 0.1.0, which names neither the catalog nor the file.
fn as_released(text: &str) -> String {
    let (start, end) = (text.find(") from ").unwrap(), text.find(". Do not edit").unwrap());
    format!("{}){}", &text[..start], &text[end..])
}

#[test]
fn a_copy_of_an_output_is_the_users_own() {
    let project = Project::starter();
    let notes = project.read(ORDER_PAGE) + "My notes.\n";
    project.write("generated/docs/notes.md", &notes).run(&["generate"]).exits(0);
    project.run(&["check", "--deny-warnings"]).exits(0);
    assert_eq!(project.read("generated/docs/notes.md"), notes);

    project.write("generated/docs/errors-auth.md", &notes);
    project.run(&["generate"]).exits(1).says("did not write it there");
}

#[test]
fn not_even_force_replaces_the_output_of_another_catalog() {
    let project = Project::starter();
    let before = project.files("generated");
    let mut targets = vec![
        "rust: { out: ../../generated/errors.rs }",
        "typescript: { out: ../../generated/typescript }",
        "openapi: { out: ../../generated/openapi.json }",
        "docs: { out: ../../generated/docs }",
    ];
    #[cfg(unix)]
    {
        fs::create_dir(project.path("second")).unwrap();
        std::os::unix::fs::symlink("../generated/docs", project.path("second/link")).unwrap();
        targets.push("docs: { out: ../link }");
    }
    for target in targets {
        add_second_catalog(&project, target);
        for command in [&["generate", "--force"][..], &["check"]] {
            let run = project.run(&[command, &["--catalog", SECOND]].concat()).exits(1);
            run.says("belongs to the catalog `catalog/catalog.yaml`").says("Found 1 error ");
        }
    }
    assert_eq!(project.files("generated"), before);
}

#[test]
fn a_catalog_that_moves_keeps_its_outputs() {
    let project = starter_with_orphans();
    fs::rename(project.path("catalog"), project.path("my contract")).unwrap();
    let generate = || project.run(&["generate", "--catalog", "my contract"]).exits(0);
    generate().says("removed generated/typescript/src/locales/ko.ts");
    assert!(!generate().stdout.contains("wrote"));
}

#[test]
fn released_outputs_are_replaced_without_force_and_never_removed() {
    let project = Project::starter();
    let mut wanted = project.files("generated");
    wanted.iter().for_each(|(name, text)| _ = project.write(name, as_released(text)));
    let (name, notes) = ("generated/docs/notes.md", project.read(ORDER_PAGE));
    project.write(name, &notes).run(&["generate"]).exits(0).says("names no catalog");
    wanted.insert(name.to_owned(), notes);
    assert_eq!(project.files("generated"), wanted);
}

#[test]
fn outputs_outside_the_repository_do_not_depend_on_the_name_of_its_clone() {
    let project = Project::empty();
    let run_in = |clone, args| Run::of(project.command(args).current_dir(project.path(clone)));
    for clone in ["api", "work/api-2", "billing"] {
        project.run(&["init", clone]).exits(0);
        let catalog = format!("{clone}/{CATALOG}");
        let web = format!("../{}web", "../".repeat(clone.split('/').count()));
        project.write(&format!("{clone}/.git"), "");
        project.write(&catalog, project.read(&catalog).replace("../generated", &web));
    }
    run_in("api", &["generate"]).exits(0);
    run_in("work/api-2", &["check"]).exits(0);
    project.edit("billing/catalog/catalog.yaml", "My API", "Billing");
    run_in("billing", &["generate"]).exits(1).says("`My API` in another repository");
}

/// What a person leaves in the output folders.
#[derive(Debug, Clone, Copy)]
enum Stray {
    Notes,
    Copy,
    EditedCopy,
    ReleasedCopy,
}

fn stray() -> impl Strategy<Value = (Stray, Index, String)> {
    let kinds = vec![Stray::Notes, Stray::Copy, Stray::EditedCopy, Stray::ReleasedCopy];
    let folders = vec![
        "",
        "docs/",
        "docs/old/",
        "typescript/",
        "typescript/src/",
        "typescript/src/locales/",
        "typescript/src/copy/",
        "typescript/src/copy/locales/",
    ];
    // `*` is the name of the file that was copied.
    let names = vec!["*", "*", "*.orig", "old-*", ".faultbook-*", "errors-auth.md", "fr.ts"];
    let path = (select(folders), select(names));
    (select(kinds), any::<Index>(), path.prop_map(|(a, b)| format!("generated/{a}{b}")))
}

fn second_targets() -> impl Strategy<Value = &'static str> {
    select(vec![
        "",
        "typescript: { out: ../../generated/typescript/src/second, package: second }",
        "typescript: { out: ../../generated/docs, package: second }",
        "docs: { out: ../../generated/typescript/src }, rust: { out: ../../generated/docs/a.rs }",
        "docs: { out: ../../generated/docs }",
    ])
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(7), failure_persistence: None, max_shrink_iters: 64, ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_in_the_folders_no_file_of_another_owner_changes(
        targets in second_targets(),
        strays in vec(stray(), 0..12),
    ) {
        let project = starter_with_orphans();
        let is_shared = targets == "docs: { out: ../../generated/docs }";
        if is_shared {
            fs::remove_dir_all(project.path("generated/docs")).unwrap();
        }
        let mut own = project.files("generated");
        add_second_catalog(&project, targets);
        project.run(&["generate", "--catalog", SECOND]).exits(0);

        let marked = Vec::from_iter(project.files("generated"));
        let mut is_blocked = is_shared;
        for (stray, original, pattern) in strays {
            let (original, text) = original.get(&marked);
            let name = pattern.replace('*', original.rsplit('/').next().unwrap());
            let is_output = marked.iter().any(|(output, _)| *output == name);
            let text = match stray {
                Stray::Notes => "Notes on `@generated by faultbook (docs)`.\n".to_owned(),
                // At an output's own path, these cannot be told from that output.
                _ if name == *original => continue,
                Stray::ReleasedCopy if is_output => continue,
                Stray::Copy => text.clone(),
                Stray::EditedCopy => format!("{text}Mine.\n"),
                Stray::ReleasedCopy => as_released(text),
            };
            is_blocked |= own.remove(&name).is_some() && !name.ends_with("ko.ts");
            project.write(&name, text);
        }

        let foreign = || -> BTreeMap<_, _> {
            project.files("generated").into_iter().filter(|it| !own.contains_key(&it.0)).collect()
        };
        let before = foreign();
        project.run(&["generate"]).exits(is_blocked.into());
        prop_assert_eq!(foreign(), before);
        for orphan in own.keys().filter(|name| name.ends_with("ko.ts")) {
            prop_assert_eq!(project.path(orphan).exists(), is_blocked);
        }
    }
}
