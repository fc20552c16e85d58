//! `faultbook import`, as users run it. The import crate tests each format in detail.

mod manual;
#[path = "../support/mod.rs"]
mod support;
mod yona;

use std::fmt::Write;

use faultbook_model::{Catalog, Disk, load, message::Part};
use support::Project;

const SHEET: &str = "code,source,surfaces,action,message.en\nAUTH_OLD,AUTH,MOBILE_APP,RETRY,Old.\n";

fn imported(project: &Project) -> Catalog {
    load(&project.path("catalog/catalog.yaml"), &Disk).unwrap().catalog.unwrap()
}

#[test]
fn three_hundred_entries_in_fifteen_files_come_out_as_they_went_in() {
    const ACTIONS: [&str; 3] = ["RETRY", "FIX_REQUEST", "CONTACT_SUPPORT"];
    const SURFACES: [&[&str]; 3] = [&["SHARED_API"], &["ADMIN_WEB"], &["ADMIN_WEB", "MOBILE_APP"]];
    const KEYS: [&str; 3] = ["name", "limit", "day"];
    const TEXTS: [&str; 4] = ["It's {} late: \"#1\"", "'%s' isn't free", "%s: l'%s", "%s%s {} %s'"];

    let project = Project::empty();
    let (mut imports, mut spreads, mut messages) =
        (String::new(), String::new(), serde_json::Map::new());
    let mut originals = Vec::new();
    for letter in 'A'..='O' {
        let source = format!("DOMAIN{letter}");
        let mut entries = format!("const SOURCE = '{source}';\nexport const {source} = {{\n");
        for n in 0..20 {
            let (code, key) = (format!("{source}_CAUSE_{n:02}"), format!("{letter}.cause{n}"));
            let (action, surfaces, keys) = (ACTIONS[n % 3], SURFACES[n / 7], &KEYS[..n % 4]);
            writeln!(
                entries,
                "{code}: {{ code: {code:?}, source: SOURCE, surfaces: {surfaces:?}, action: {action:?}, \
                 messageKey: {key:?}, messageArgContextKeys: {keys:?} }},"
            )
            .unwrap();
            let text = format!("{code} {}", TEXTS[n % 4]);
            let shown = keys.iter().fold(text.clone(), |text, key| text.replacen("%s", key, 1));
            messages.insert(key.clone(), text.into());
            originals.push(format!("{code} {source} {surfaces:?} {action} {key} {keys:?} {shown}"));
        }
        project.write(&format!("entries/{letter}.ts"), entries + "} as const satisfies Entries;");
        writeln!(imports, "import {{ {source} }} from './entries/{letter}';").unwrap();
        write!(spreads, "...{source}, ").unwrap();
    }
    project.write(
        "registry.ts",
        format!("{imports}export const ERROR_CATALOG = {{ {spreads} }} as const;"),
    );
    project.write("en.json", serde_json::to_string(&messages).unwrap());

    let import = [
        "import",
        "registry.ts",
        "--out",
        "catalog",
        "--messages",
        "en=en.json",
        "--deny-warnings",
    ];
    project.run(&import).exits(0).says("Imported 300 codes and 1 locale");
    project.run(&["generate", "--deny-warnings"]).exits(0);
    assert_eq!(project.files("catalog/entries").len(), 15);

    let catalog = imported(&project);
    let results = catalog.errors.iter().map(|it| {
        let parts = catalog.locales[0].messages[&it.message_key].parts.iter();
        let shown: String = parts
            .map(|part| match part {
                Part::Text(text) | Part::Argument(text) => text.as_str(),
                other => panic!("{other:?}"),
            })
            .collect();
        let keys: Vec<_> = it.context.iter().map(|key| &key.name).collect();
        format!(
            "{} {} {:?} {} {} {keys:?} {shown}",
            it.code, it.source, it.surfaces, it.action, it.message_key
        )
    });
    assert_eq!(results.collect::<Vec<_>>(), originals);
}

#[test]
fn one_file_in_the_way_stops_all_writing() {
    let project = Project::empty();
    project.write("errors.csv", SHEET).write("catalog/locales/en.yaml", "mine");
    let before = project.files("");
    project
        .run(&["import", "errors.csv", "--out", "catalog"])
        .exits(2)
        .says("en.yaml` exists already");
    assert_eq!(project.files(""), before);
}

#[test]
fn a_failed_write_leaves_no_file_behind() {
    let project = Project::empty();
    project.write("errors.csv", SHEET).write("catalog/locales", "a file, not a folder");
    let before = project.files("");
    project.run(&["import", "errors.csv", "--out", "catalog"]).exits(2).says("cannot write");
    assert_eq!(project.files(""), before);
}

#[test]
fn a_partial_import_fails_and_still_generates() {
    let project = Project::empty();
    project.write("errors.csv", format!("{SHEET}AUTH_NEW,AUTH,MOBILE_APP,,New.\n"));
    let run = project.run(&["import", "errors.csv", "--out", "catalog"]);
    run.exits(1).says("errors.csv:3:1").says("NOT-IMPORTED.txt");
    assert!(project.read("catalog/NOT-IMPORTED.txt").contains("`AUTH_NEW` is left out"));
    project.run(&["generate"]).exits(0);
}

#[test]
fn a_list_without_messages_generates() {
    let project = Project::empty();
    project.write("errors.yaml", "A_B: {source: A, surfaces: [WEB], action: WAIT, messageKey: k}");
    project.run(&["import", "errors.yaml", "--out", "."]).exits(0).says("there are no messages");
    project.run(&["generate"]).exits(0);
}

#[test]
fn wrong_arguments_say_what_to_give() {
    let project = Project::empty();
    project.write("errors.csv", SHEET);
    let import =
        |args: &[&str]| project.run(&[&["import", "--out", "catalog"], args].concat()).exits(2);
    import(&["errors.xlsx"]).says("CSV UTF-8");
    import(&["missing.csv"]).says("cannot read `missing.csv`");
    import(&["errors.csv", "--messages", "en.json"]).says("en=messages/en.json");
    import(&["errors.csv", "--messages", "english=en.json"]).says("`english` is not a locale");
    assert!(!project.path("catalog").exists());
}
