use crate::project::{CLIENT, Project};

/// Ways to make a parser recurse, as (opening, closing, tokens in the two, or 0 for brackets).
const SCRIPT: [(&str, &str, usize); 12] = [
    ("(", ")", 0),
    ("{a:", "}", 0),
    ("f(() => {", "})", 0),
    ("`${", "}`", 0),
    ("!", "", 1),
    ("a=", "", 2),
    ("a?a:", "", 4),
    ("a=>", "", 4),
    ("new ", "", 1),
    ("", "+a", 2),
    ("", ".trim()", 3),
    ("<a>{}", "</a>", 12),
];

const RUST: [(&str, &str, usize); 11] = [
    ("(", ")", 0),
    ("{", "}", 0),
    ("m!(", ")", 0),
    ("json!({\"error\":", "})", 0),
    ("!", "", 1),
    ("return ", "", 1),
    ("|a, b|", "", 3),
    ("-if a {} else {} + ", "", 8),
    ("", "+a", 2),
    ("", ".f()", 3),
    ("", "?", 1),
];

/// The findings for a code that lies `depth` levels deep in each of the forms.
fn findings(depth: impl Fn(usize) -> usize) -> Vec<String> {
    let project = Project::new(CLIENT, &[]);
    let forms = SCRIPT.map(|form| ("tsx", form)).into_iter().chain(RUST.map(|form| ("rs", form)));
    for (number, (extension, (open, close, tokens))) in forms.enumerate() {
        let code = if open.starts_with('<') {
            "{'AUTH_TOKEN_EXPIRED'}"
        } else {
            "(\"AUTH_TOKEN_EXPIRED\")"
        };
        let nested = format!("{}{code}{}", open.repeat(depth(tokens)), close.repeat(depth(tokens)));
        let text = if extension == "rs" {
            format!("fn a() {{ {nested}; }}")
        } else {
            format!("x = {nested};")
        };
        project.write(&format!("app/{number:02}.{extension}"), text);
    }
    project.findings()
}

#[test]
fn deep_code_is_checked() {
    let findings = findings(|tokens| 3_000_usize.checked_div(tokens).unwrap_or(120));
    assert_eq!(findings.len(), SCRIPT.len() + RUST.len(), "{findings:#?}");
    assert!(findings.iter().all(|finding| finding.ends_with("raw-error-code")), "{findings:#?}");
}

#[test]
fn deep_types_are_read() {
    let project = Project::new(CLIENT, &[]);
    for (name, open, close) in [
        ("a.rs", "&", ""),
        ("b.rs", "A<", ">"),
        ("c.rs", "A<B,", ">"),
        ("d.rs", "<", ">::A"),
        ("a.ts", "A<B,", ">"),
        ("b.ts", "()=>", ""),
    ] {
        let text = format!("type T = {}A{};", open.repeat(1_500), close.repeat(1_500));
        project.write(&format!("app/{name}"), text);
    }
    assert_eq!(project.findings(), [""; 0]);
}

#[test]
fn code_past_the_limits_is_refused() {
    let findings = findings(|_| 60_000);
    assert_eq!(findings.len(), SCRIPT.len() + RUST.len(), "{findings:#?}");
    assert!(findings.iter().all(|finding| finding.ends_with("source-unread")), "{findings:#?}");
}

#[test]
fn long_flat_code_is_not_deep() {
    let table = format!("export const table = [{}]", "-1.5, '(', ".repeat(30_000));
    let functions = "pub fn a<'a>(b: &'a str) -> char { '(' } // (\n".repeat(8_000);
    let project = Project::new(CLIENT, &[("app/a.ts", &table), ("app/a.rs", &functions)]);
    assert_eq!(project.findings(), [""; 0]);
}

#[test]
fn text_that_looks_like_code_neither_adds_depth_nor_hides_it() {
    for line in [
        "get(`https://${host}/${path(`(${id}`)}`);",
        "show(`it's \\` [`);",
        "view = <p>{isOpen && <b>see https://localhost</b>}</p>;",
    ] {
        let text = format!("{line}\n").repeat(400);
        assert_eq!(Project::new(CLIENT, &[("app/a.tsx", &text)]).findings(), [""; 0], "{line}");
    }
    let deep = format!("glob = `/*`;\n{}", "[".repeat(20_000));
    assert_eq!(
        Project::new(CLIENT, &[("app/a.ts", &deep)]).findings(),
        ["app/a.ts:2:257 source-unread"]
    );
}
