//! Just under each limit a catalog loads; past it, there is one clear finding.

use faultbook_model::limits::{MAX_DEPTH, MAX_ERRORS, MAX_MEMBERSHIPS};

use crate::fixture::{Fixture, shop};

#[track_caller]
fn assert_refused(fixture: &Fixture, limit: &str) {
    assert_eq!(fixture.rules().len(), 1);
    assert!(fixture.diagnostics().contains(limit), "{}", fixture.diagnostics());
}

#[test]
fn errors() {
    let with_errors = |count: usize| {
        let copies: String =
            (2..count).map(|number| format!("  AUTH_N{number}: *base\n")).collect();
        let anchored = shop().edit("  AUTH_EXPIRED:\n", "  AUTH_EXPIRED: &base\n");
        anchored
            .edit("errorSets:", &format!("{copies}errorSets:"))
            .with("rules: { code-redundant: off, surface-unused: off }")
    };
    assert_eq!(with_errors(MAX_ERRORS).load().catalog.unwrap().errors.len(), MAX_ERRORS);
    let report = with_errors(MAX_ERRORS + 1).load().report;
    assert_eq!(report.findings()[0].message, "the catalog has more errors than the limit of 50000");
}

#[test]
fn nesting() {
    let nested = |depth: usize| {
        let lists = depth - 1;
        shop()
            .edit("auth:\n", &format!("deep: {}{}\nauth:\n", "[".repeat(lists), "]".repeat(lists)))
    };
    nested(MAX_DEPTH).clean();
    assert_refused(&nested(MAX_DEPTH + 1), "limit of 128");
    assert_refused(&nested(100_000), "limit of 128");

    let chain: String =
        (1..200).map(|level| format!("a{level}: &a{level} [*a{}]\n", level - 1)).collect();
    assert_refused(&shop().file("ko.yaml", &format!("a0: &a0 x\n{chain}")), "limit of 128");
}

#[test]
fn alias_bombs() {
    let level = |level: usize| {
        format!("a{level}: &a{level} [{}]\n", format!("*a{},", level - 1).repeat(10))
    };
    let bomb: String = (1..12).map(level).collect();
    let report = shop().file("ko.yaml", &format!("a0: &a0 lol\n{bomb}")).load().report;
    assert_eq!(report.findings()[0].message, "aliases expand past the limit of 64 MiB");
}

#[test]
fn a_long_chain_of_sets_needs_no_deep_stack() {
    let chain: String =
        (0..20_000).map(|link| format!("  set{link}: [set{}]\n", link + 1)).collect();
    let catalog = shop()
        .edit("errorSets:\n", &format!("errorSets:\n{chain}  set20000: [AUTH_EXPIRED]\n"))
        .load()
        .catalog;
    assert!(catalog.unwrap().sets.iter().all(|set| set.errors.len() == 1));
}

#[test]
fn sets_that_expand_too_far() {
    const CODES: usize = 1_000;
    let codes: Vec<_> = (0..CODES).map(|number| format!("AUTH_N{number}")).collect();
    let errors: String = codes.iter().map(|code| format!("  {code}: *base\n")).collect();
    let copies: String =
        (0..MAX_MEMBERSHIPS / CODES).map(|copy| format!("  copy{copy}: [all]\n")).collect();
    let sets = format!("{errors}errorSets:\n  all: [{}]\n{copies}", codes.join(", "));
    let fixture =
        shop().edit("  AUTH_EXPIRED:\n", "  AUTH_EXPIRED: &base\n").edit("errorSets:\n", &sets);
    assert_refused(&fixture, "limit of 1000000 codes");
}
