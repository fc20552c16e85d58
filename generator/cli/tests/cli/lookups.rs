//! `explain` and `completions`.

use faultbook_model::Rule;

use crate::{CATALOG, support::Project};

#[test]
fn every_rule_is_explained_without_a_catalog() {
    let project = Project::empty();
    for rule in Rule::ALL.iter().map(|rule| rule.info()) {
        project.run(&["explain", rule.id]).exits(0).says(rule.reason).says("Wrong:");
    }
    assert_eq!(project.run(&["explain"]).exits(0).stdout.lines().count(), Rule::ALL.len());
    project.run(&["explain", "code-prefx"]).exits(2).says("did you mean `code-prefix`?");
}

#[test]
fn a_code_is_explained_with_its_texts_and_operations() {
    let project = Project::starter();
    project
        .run(&["explain", "ORDER_OUT_OF_STOCK"])
        .exits(0)
        .says("available (number)")
        .says("This is sold out")
        .says("placeOrder (POST /orders): Offer to order what is left.");
    project
        .run(&["explain", "ORDER_OUT_OF_STOK"])
        .exits(2)
        .says("did you mean `ORDER_OUT_OF_STOCK`?");
    project.edit(CATALOG, "targets:", "retired: [ORDER_GONE]\ntargets:");
    project.run(&["explain", "ORDER_GONE"]).exits(0).says("is retired");
}

#[test]
fn a_code_that_is_spelled_like_a_rule_is_still_the_code() {
    let project = Project::starter();
    project.write(CATALOG, project.read(CATALOG).replace("AUTH_TOKEN_EXPIRED", "MESSAGE_MISSING"));
    project.edit(CATALOG, "  AUTH:", "  MESSAGE:").edit(CATALOG, "source: AUTH", "source: MESSAGE");
    project.run(&["explain", "MESSAGE_MISSING"]).exits(0).says("Please sign in again.");
    project.run(&["explain", "message-missing"]).exits(0).says("Wrong:");
    project.run(&["explain", "message-mising"]).exits(2).says("did you mean `message-missing`?");
}

#[test]
fn no_text_of_the_catalog_steers_the_terminal() {
    let project = Project::starter();
    project.edit(CATALOG, "Orders and their stock.", r#""Orders\e[2J\rand\u202Estock""#);
    project.edit(CATALOG, "Offer to order what is left.", r#""Offer\x9B2J""#);
    let run = project.run(&["explain", "ORDER_OUT_OF_STOCK"]).exits(0);
    run.says(r"Orders\u{1b}[2J\rand\u{202e}stock").says(r"Offer\u{9b}2J");
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Project::empty().run(&["completions", shell]).exits(0).says("deny-warnings");
    }
}

#[test]
fn an_option_of_generate_is_not_silently_ignored_by_another_command() {
    Project::starter().run(&["--force", "check"]).exits(2).says("go after `generate`");
}
