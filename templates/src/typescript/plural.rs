//! A plural rule as TypeScript conditions, since Hermes has no `Intl.PluralRules`.

use std::collections::BTreeSet;

use faultbook_model::message::plural::{Form, PluralRule, Relation};

/// The names that the conditions use, as a destructuring pattern lists them.
pub(crate) fn operands(rule: &PluralRule) -> String {
    let relations = rule.forms.iter().flat_map(|form| &form.alternatives).flatten();
    let names: BTreeSet<_> = relations.map(|relation| relation.operand.to_string()).collect();
    Vec::from_iter(names).join(", ")
}

pub(crate) fn condition(form: &Form) -> String {
    let spell = |all: &Vec<Relation>| {
        let text = Vec::from_iter(all.iter().map(relation)).join(" && ");
        if form.alternatives.len() > 1 && all.len() > 1 { format!("({text})") } else { text }
    };
    Vec::from_iter(form.alternatives.iter().map(spell)).join(" || ")
}

fn relation(Relation { operand, modulus, is_negated, numbers }: &Relation) -> String {
    let value = modulus.map_or(operand.to_string(), |modulus| format!("{operand} % {modulus}"));
    match &numbers[..] {
        [only] => format!("{value} {} {only}", if *is_negated { "!==" } else { "===" }),
        _ => format!("{}{numbers:?}.includes({value})", if *is_negated { "!" } else { "" }),
    }
}
