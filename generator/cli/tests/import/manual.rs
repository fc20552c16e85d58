//! The samples of `docs/importing.md` run, and give what it says.

use crate::{
    imported,
    support::{Project, fenced, page},
};

#[test]
fn the_samples_run_in_order() {
    let project = Project::empty();
    for (language, body) in fenced(&page("docs/importing.md")) {
        match language {
            "sh" => body.lines().for_each(|line| {
                let words: Vec<_> = line.split(' ').skip(1).chain(["--deny-warnings"]).collect();
                project.run(&words).exits(0);
            }),
            "text" => assert_eq!(project.read("catalog/locales/en.yaml"), body),
            "csv" => _ = project.write("errors.csv", body),
            _ => _ = project.write(body.split_whitespace().nth(1).unwrap(), body),
        }
    }
    assert!(
        project.read("from-sheet/generated/docs/errors-upload.md").contains("Höchstens {size} MB.")
    );
}

#[test]
fn messages_become_what_the_table_says() {
    let page = page("docs/importing.md");
    let (_, table) = page.split_once("| Written | Becomes |\n|---|---|\n").unwrap();
    for row in table.lines().take_while(|row| !row.is_empty()) {
        let cells: Vec<_> = row.split('`').collect();
        let header = "code|source|surfaces|action|messageKey|messageArgContextKeys|message.en";
        let project = Project::empty();
        project
            .write("a.csv", format!("{header}\nA_B|A|MOBILE_APP|RETRY|k|name limit|{}", cells[1]));
        project.run(&["import", "a.csv", "--out", "catalog"]).exits(0);
        assert_eq!(imported(&project).locales[0].messages["k"].source, cells[3]);
    }
}
