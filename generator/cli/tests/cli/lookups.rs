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
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        Project::empty().run(&["completions", shell]).exits(0).says("deny-warnings");
    }
}

#[test]
fn an_option_of_generate_is_not_silently_ignored_by_another_command() {
    Project::starter().run(&["--force", "check"]).exits(2).says("go after `generate`");
}
