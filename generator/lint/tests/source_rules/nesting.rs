use crate::project::{CLIENT, Project};

const CODE: &str = "(\"AUTH_TOKEN_EXPIRED\")";

/// Far more levels than a worker's stack holds.
const DEEP: usize = 20_000;

/// The findings for one file in each of `forms`, which are what opens a level and what closes it.
fn nested(extension: &str, frame: &str, forms: &[(&str, &str)], depth: usize) -> Vec<String> {
    let project = Project::new(CLIENT, &[]);
    let (before, rest) = frame.split_once('«').unwrap();
    let (core, after) = rest.split_once('»').unwrap();
    for (number, (open, close)) in forms.iter().enumerate() {
        let text = [before, &open.repeat(depth), core, &close.repeat(depth), after].concat();
        project.write(&format!("app/{number:02}.{extension}"), text);
    }
    project.findings()
}

#[track_caller]
fn assert_each_is(rule: &str, extension: &str, frame: &str, forms: &[(&str, &str)], depth: usize) {
    let findings = nested(extension, frame, forms, depth);
    assert_eq!(findings.len(), forms.len(), "{findings:#?}");
    assert!(findings.iter().all(|finding| finding.ends_with(rule)), "{findings:#?}");
}

#[test]
fn scripts_of_any_depth_are_read() {
    let forms = [
        ("(", ")"),
        ("[", "]"),
        ("{error:", "}"),
        ("f(() => {", "})"),
        ("`${", "}`"),
        ("!", ""),
        ("a=", ""),
        ("a?a:", ""),
        ("a=>", ""),
        ("new ", ""),
        ("new\u{a0}", ""),
        ("1**", ""),
        ("class extends ", "{}"),
        ("", "+1"),
        ("", "``"),
        ("", ".trim()"),
        ("<a>{", "}</a>"),
    ];
    // A backtick in a regular expression starts no template.
    assert_each_is("raw-error-code", "tsx", &format!("/`/; x = «{CODE}»;"), &forms, DEEP);
    let types = [("[", "]"), ("A<B,", ">"), ("()=>", ""), ("keyof ", ""), ("", "[]")];
    assert_each_is("raw-error-code", "ts", &format!("type T = «A»; {CODE}"), &types, DEEP);
}

#[test]
fn scripts_that_would_stall_the_parser_are_refused() {
    let forms = [("(a=", ")"), ("a<", ""), ("a<(", ")"), ("async(a=", ")"), ("a?(b):c=>", "")];
    assert_each_is("source-unread", "ts", "x = «a»;", &forms, DEEP);
}

#[test]
fn rust_of_any_depth_is_read_unless_it_is_in_brackets() {
    let frame = format!("fn a() {{ «{CODE}»; }}");
    let forms = [
        ("!", ""),
        ("return ", ""),
        ("return return |a, b|", ""),
        ("if a {} else {} + return ", ""),
        ("for S {} in ", " {}"),
        ("", "+a"),
        ("", ".f()"),
        ("", "?"),
    ];
    assert_each_is("raw-error-code", "rs", &format!("fn a() {{ _ = «{CODE}»; }}"), &forms, 3_000);
    let types = [("&", ""), ("A<", ">"), ("A<B,", ">"), ("<", ">::A")];
    assert_each_is("raw-error-code", "rs", &format!("const A: «A» = {CODE};"), &types, 3_000);

    let brackets = [("(", ")"), ("{", "}"), ("m!(", ")"), ("json!({\"error\":", "})")];
    assert_each_is("raw-error-code", "rs", &frame, &brackets, 60);
    assert_each_is("source-unread", "rs", &frame, &brackets, DEEP);
}

#[test]
fn long_flat_code_is_read_whatever_its_texts_hold() {
    for (name, line) in [
        ("a.ts", "{ const r = /[(]/ }"),
        ("a.ts", "if (a < b) show(`it's \\` [ (`)"),
        ("a.tsx", "view = <p>:( it's {isOpen && <b>at https://localhost</b>}</p>;"),
        ("a.rs", "pub fn a<'a>(b: &'a str) -> char { r#\"\"(\"#; '(' } // ("),
    ] {
        let project = Project::new(CLIENT, &[]);
        project.write(&format!("app/{name}"), format!("{line}\n").repeat(1_500));
        assert_eq!(project.findings(), [""; 0], "{line}");
    }
}
