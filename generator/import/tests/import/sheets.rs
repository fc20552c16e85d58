use super::*;

const ROWS: [[&str; 7]; 3] = [
    ["code", "source", "surfaces", "action", "messageKey", "messageArgContextKeys", "message.en"],
    ["A_X", "A", "\"MOBILE_APP, ADMIN_WEB\"", "RETRY", "x", "\"p;q\"", "\"%s; \"\"%s\"\",\nend\""],
    ["A_Y", "A", "SHARED_API", "FIX_REQUEST", "y", "", "Très bien"],
];

fn sheet(delimiter: &str) -> String {
    ROWS.map(|row| row.join(delimiter) + "\n").concat()
}

#[test]
fn a_sheet_as_people_save_it_gives_the_same_catalog() {
    let clean = run(&[("a.csv", &sheet(","))], &[]);
    assert_eq!(clean.finds(&[]).message("en", "A_X").unwrap(), "{p}; \"{q}\",\nend");
    let titles = " Error Code ,SOURCE,Surfaces,error_action,Message Key,message_arg_context_keys,Message (EN)";
    for saved in [
        sheet(";"),
        sheet("\t"),
        format!("\u{feff}{}", sheet(";").replace('\n', "\r\n")),
        format!("sep=;\n{}", sheet(";")),
        format!("Our errors, 2026,,,,,\n\n{}", sheet(",")),
        sheet(",").replace(HEADER, titles),
        sheet(",").replace("\nA_Y", "\n\n,,,,,,\n , \nA_Y") + ",,,\n\n",
        sheet(",").replace("\nA_Y", &format!("\n{HEADER}\nA_Y")),
        sheet(",").replace("A_Y,A,", " A_Y , A\u{a0},").replace("bien", "bien,,"),
        ROWS.map(|row| format!(",{},\n", row.join(","))).concat(),
        ROWS.map(|row| row.into_iter().rev().collect::<Vec<_>>().join(",")).join("\n"),
        [0, 2, 1].map(|row| ROWS[row].join(",")).join("\n"),
    ] {
        assert_eq!(run(&[("a.csv", &saved)], &[]).finds(&[]).files, clean.files, "{saved}");
    }
}

#[test]
fn a_row_that_could_be_misread_is_named_by_its_line() {
    for (row, cause) in [
        ("A_Z,A,MOBILE_APP,RETRY,z,,Wait, then retry", "`then retry` is in column 8"),
        ("A_Z,A,MOBILE_APP,RETRY,z,,\"Name\" is required", "this cell's quotes do not pair up"),
        ("A_Z,A,MOBILE_APP,RETRY,z,, \"Name\"", "a space stands before"),
        ("A_Z,A,Mobile app,RETRY,z,,Z", "the surface `Mobile` is not upper snake case"),
        (",A,MOBILE_APP,RETRY,z,,Z", "it has no `code`"),
        ("A_Y,A,MOBILE_APP,RETRY,z,,Z", "`A_Y` is given twice"),
    ] {
        let outcome = run(&[("a.csv", &(sheet(",") + row).replace('\n', "\r\n"))], &[]);
        outcome.finds(&["a.csv:5 error"]);
        assert!(outcome.findings[0].contains(cause), "{:?}", outcome.findings);
        assert_eq!(outcome.codes(), ["A_X", "A_Y"]);
    }
}

#[test]
fn a_sheet_that_cannot_be_trusted_gives_no_files() {
    for (text, finding) in [
        (sheet(",").replace(HEADER, ""), "a.csv:1 error not-imported: there is no header row"),
        (sheet(",").replace("end\"", "end"), "a.csv:2 error not-imported: this cell's quotes"),
    ] {
        assert!(run(&[("a.csv", &text)], &[]).finds(&[finding]).files.is_empty());
    }
}

#[test]
fn an_extra_column_is_reported_once() {
    let text = "code,source,surfaces,action,owner,message.en\nA_X,A,ADMIN_WEB,RETRY,me,X\nA_Y,A,ADMIN_WEB,RETRY,you,Y";
    let outcome = run(&[("a.csv", text)], &[]);
    outcome.finds(&["a.csv:1 warn descriptor-field: `owner` is not carried over"]);
    assert_eq!(outcome.catalog().errors[0].message_key, "api.error.a_x");
}

#[test]
fn the_order_of_columns_does_not_choose_the_default_locale() {
    for (columns, last_row, default) in
        [("de,message.en", "Y,Y", "en"), ("en,message.ko", ",Y", "ko")]
    {
        let text = format!(
            "code,source,surfaces,action,message.{columns}\nA_X,A,ADMIN_WEB,RETRY,X,X\nA_Y,A,ADMIN_WEB,RETRY,{last_row}"
        );
        assert_eq!(run(&[("a.csv", &text)], &[]).catalog().default_locale().unwrap().tag, default);
    }
}

#[test]
fn a_column_of_message_numbers_is_no_language() {
    for title in ["Message ID", "message_id", "Message No."] {
        let text =
            format!("code,source,surfaces,action,{title},message.en\nA_X,A,ADMIN_WEB,RETRY,12,X");
        let outcome = run(&[("a.csv", &text)], &[]);
        outcome.finds(&[&format!("a.csv:1 error descriptor-field: `{title}` is not carried over")]);
        assert_eq!(outcome.catalog().locales.len(), 1);
    }
}

#[test]
fn an_unquoted_comma_does_not_move_half_a_text_into_another_language() {
    let text = format!(
        "{HEADER},message.ko\nA_X,A,ADMIN_WEB,RETRY,x,,Wait, then retry,\nA_Y, A, ADMIN_WEB, RETRY, y, , Y, 와이,"
    );
    let outcome = run(&[("a.csv", &text)], &[]);
    outcome.finds(&["a.csv:2 error not-imported: this entry is left out: the row has more cells"]);
    assert_eq!(outcome.codes(), ["A_Y"]);
}

#[test]
fn a_column_may_be_named_by_its_language_alone_and_a_failed_lookup_is_no_text() {
    let text = "ID,code,source,surfaces,action,EN,de,pt_BR,url\n7,A_X,A,ADMIN_WEB,RETRY,X,#N/A,Y,u";
    let outcome = run(&[("a.csv", text)], &[]);
    outcome.finds(&["a.csv:1 warn descriptor-field: `ID`", "a.csv:1 warn descriptor-field: `url`"]);
    let tags: Vec<_> = outcome.catalog().locales.into_iter().map(|locale| locale.tag).collect();
    assert_eq!(tags, ["en", "pt-BR"]);
}
