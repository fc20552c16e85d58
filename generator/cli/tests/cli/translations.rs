//! A sheet's way to a translator and back.

use crate::support::{Project, fenced, page};

const CATALOG: &str = "\
format: 1
name: Shop
version: 1.0.0
sources: { A: All. }
contextKeys: { n: number }
errors:
  A_SUM: &base { source: A, surfaces: [MOBILE_APP], action: RETRY, messageKey: a.sum }
  A_LONG: { <<: *base, messageKey: a.long }
  A_NEW: { <<: *base, messageKey: a.new }
  A_LIMIT: { <<: *base, messageKey: b.limit, messageArgContextKeys: [n] }
defaultLocale: en
locales: { en: en.yaml, ja: ja.yaml }
";

const ENGLISH: &str = r#"api.error.fallback: Failed.
a.sum: =SUM(A1) is wrong.
a.long: "Two\nlines"
a.new: New.
b.limit: "{n, plural, one {# item} other {# items}}"
"#;

const JAPANESE: &str = r#"# 翻訳
api.error.fallback: '失敗 "😀"; a, b '
a:
  # 数式
  sum: =SUM(A1) は誤り # 確認済み
  long: |
    一行目
    二行目

# メニュー
menu: [開く, 閉じる]
b.limit: "{n}個"
"#;

fn shop(file: &str, japanese: &str) -> Project {
    let project = Project::empty();
    project.write("catalog.yaml", CATALOG.replace("ja.yaml", file));
    project.write("en.yaml", ENGLISH).write(file, japanese);
    project
}

fn import(project: &Project, sheet: impl AsRef<[u8]>) -> crate::support::Run {
    project.write("back.csv", sheet).run(&["translations", "import", "back.csv"])
}

/// `sheet` in each Unicode form that spreadsheets save.
fn saved_forms(sheet: &str) -> Vec<Vec<u8>> {
    let with = |delimiter: u8, terminator| {
        let mut reader = csv::ReaderBuilder::new();
        let mut writer = csv::WriterBuilder::new();
        let mut writer = writer.delimiter(delimiter).terminator(terminator).from_writer(Vec::new());
        for row in reader.has_headers(false).from_reader(sheet.as_bytes()).records() {
            writer.write_record(&row.unwrap()).unwrap();
        }
        String::from_utf8(writer.into_inner().unwrap()).unwrap()
    };
    let tabs = format!("\u{feff}{}", with(b'\t', csv::Terminator::CRLF));
    vec![
        sheet.into(),
        with(b',', csv::Terminator::Any(b'\n')).replace("'=", "=").into(),
        format!("\u{feff}{}", with(b';', csv::Terminator::Any(b'\n')).replace('\n', "\r\n")).into(),
        tabs.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        tabs.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

#[test]
fn only_the_edited_texts_change_however_the_sheet_is_saved() {
    let project = shop("ja.yaml", JAPANESE);
    let export = ["translations", "export", "--locale", "ja", "--out", "ja.csv"];
    project.run(&export).exits(0).says("5 messages").says("1 without");
    project.run(&export).exits(2).says("exists already");
    let sheet = project.read("ja.csv");
    assert!(sheet.starts_with("\u{feff}key,original,values,ja\r\n"));
    assert!(sheet.contains("a.sum,'=SUM(A1) is wrong.,,'=SUM(A1) は誤り\r\n"), "{sheet}");

    for saved in saved_forms(&sheet) {
        import(&project, saved).exits(0).says("already has");
        assert_eq!(project.read("ja.yaml"), JAPANESE);
    }
    let edited = sheet
        .replace("は誤り", "は不正")
        .replace("New.,,", "New.,,新規: 1")
        .replace("{n}個", "{n}点");
    let wanted = JAPANESE
        .replace("は誤り", "は不正")
        .replace("二行目\n", "二行目\n  new: \"新規: 1\"\n")
        .replace("{n}個", "{n}点");
    for saved in saved_forms(&edited) {
        import(project.write("ja.yaml", JAPANESE), saved).exits(0).says("Wrote 3 texts");
        assert_eq!(project.read("ja.yaml"), wanted);
    }
}

#[test]
fn a_locale_file_keeps_its_style() {
    for (file, old, new) in [
        ("ja.yaml", "", "a.new: 新\n"),
        ("ja.yaml", "# note", "# note\na.new: 新"),
        (
            "ja.yaml",
            "\u{feff}a:\r\n  x:\r\n  - y\r\nz: 1\r\n",
            "\u{feff}a:\r\n  x:\r\n  - y\r\n  new: 新\r\nz: 1\r\n",
        ),
        ("ja.yaml", "a.new: # later\nz: 1\n", "a.new: 新 # later\nz: 1\n"),
        ("ja.yaml", "a:\r  x: y\rz: 1\r", "a:\r  x: y\r  new: 新\rz: 1\r"),
        ("ja.yaml", "a.new: ~\n", "a.new: 新\n"),
        ("ja.yaml", "a.new: >-\n  old\n  text\n\nz: 1\n", "a.new: 新\n\nz: 1\n"),
        ("ja.yaml", "a.new: old\n  text\nz: 1\n", "a.new: 新\nz: 1\n"),
        ("ja.yaml", "z: &z old\na.new: *z\n", "z: &z old\na.new: 新\n"),
        ("ja.yaml", "a: { new: old, z: 1 }\n", "a: { new: \"新\", z: 1 }\n"),
        ("ja.json", "", "{\n  \"a.new\": \"新\"\n}\n"),
        ("ja.json", "{\"a.new\": null}", "{\"a.new\": \"新\"}"),
        (
            "ja.json",
            "{\n\t\"a\": {\n\t\t\"z\": 1\n\t}\n}",
            "{\n\t\"a\": {\n\t\t\"new\": \"新\",\n\t\t\"z\": 1\n\t}\n}",
        ),
    ] {
        let project = shop(file, old);
        import(&project, "key,ja\na.new,新\na.sum,#N/A\na.long,\n").exits(0);
        assert_eq!(project.read(file), new);
    }
}

#[test]
fn a_broken_row_is_named_and_nothing_is_written() {
    let project = shop("ja.yaml", JAPANESE);
    for (row, problem) in [
        ("b.limit,{n個", "this brace is not closed"),
        ("b.limit,{count}個", "shows `count`"),
        ("b.limit,%d個", "not an ICU placeholder"),
        ("b.limt,{n}個", "did you mean `b.limit`?"),
        ("a.new,二度目", "given twice"),
        ("b.limit,{n}個, まで", "may be part of the translation"),
    ] {
        import(&project, format!("key,ja\na.new,\"新\n規\"\n{row}\n"))
            .exits(1)
            .says("back.csv:4:")
            .says("row 3: ")
            .says(problem);
    }
    import(&project, "key,fr\na.new,Neuf\n").exits(1).says("add it under `locales`");
    import(&project, b"key,ja\na.new,\x90\x56\n").exits(2).says("CSV UTF-8");
    assert_eq!(project.read("ja.yaml"), JAPANESE);

    let shared = "a.new: &text old\nmenu: *text\n";
    import(project.write("ja.yaml", shared), "key,ja\na.new,新\n").exits(1).says("`menu`");
    assert_eq!(project.read("ja.yaml"), shared);
}

#[test]
fn a_translation_of_an_older_original_is_pointed_out() {
    let project = shop("ja.yaml", JAPANESE);
    for name in ["catalog.yaml", "en.yaml", "ja.yaml"] {
        project.write(&format!("old/{name}"), project.read(name));
    }
    project
        .edit("en.yaml", "wrong", "bad")
        .edit("en.yaml", "New", "Newer")
        .edit("en.yaml", "Two", "2");
    project.edit("ja.yaml", "一行目", "1行目");
    project.run(&["diff", "--against", "old"]).exits(0).says("not the `ja` text, of `a.sum`\n");
    import(&project, "key,original,ja\na.new,New.,新\n").exits(0).says("it is now: Newer.");
}

#[test]
fn the_manuals_steps_work() {
    let project = Project::starter();
    project.edit(
        "catalog/catalog.yaml",
        "locales:\n",
        "defaultLocale: en\nlocales:\n  ja: locales/ja.yaml\n",
    );
    project.write("catalog/locales/ja.yaml", "");
    for (language, body) in fenced(&page("docs/translations.md")) {
        match language {
            "sh" => body.lines().for_each(|line| {
                project.run(&line.split(' ').skip(1).collect::<Vec<_>>()).exits(0);
            }),
            "csv" => _ = project.write("ja.csv", body),
            _ => {}
        }
    }
    assert!(project.read("catalog/locales/ja.yaml").contains("問題が発生しました。"));
}

#[test]
fn a_text_that_other_catalogs_may_share_is_not_changed() {
    let project = shop("ja.yaml", JAPANESE);
    project.edit("catalog.yaml", "errors:", "include: [shared.yaml]\nerrors:");
    project.write("shared.yaml", "locales: { ja: more.yaml }").write("more.yaml", "a.new: 新");
    let before = project.write("ja.csv", "key,ja\na.new,旧\n").files("");
    project.run(&["translations", "import", "ja.csv"]).exits(1).says("comes from `more.yaml`");
    assert_eq!(project.files(""), before);
}
