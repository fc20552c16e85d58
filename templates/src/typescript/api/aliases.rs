//! Makes the definitions legal as type aliases.

use std::{mem, slice};

use faultbook_model::names;
use foldhash::{HashMap, HashSet};

use super::types::{Definition, Type};
use crate::typescript::syntax::is_identifier;

/// Where `Pet` is one of `Cat` and `Dog` and those extend `Pet`, lets them extend a new `PetBase`.
pub(super) fn split_parents(definitions: &mut Vec<Definition>) {
    for parent in 0..definitions.len() {
        let (unions, own): (Vec<_>, Vec<_>) = parts(&definitions[parent].body)
            .iter()
            .partition(|part| matches!(part, Type::Union(_)));
        let children: Vec<_> = (unions.iter().flat_map(|union| union.children()).flat_map(parts))
            .filter_map(|member| if let Type::Named(child) = member { Some(*child) } else { None })
            .filter(|&child| parts(&definitions[child].body).contains(&Type::Named(parent)))
            .collect();
        if children.is_empty() {
            continue;
        }

        let base = Type::Named(definitions.len());
        let body = Type::intersection(own.into_iter().cloned());
        let alternatives = unions.into_iter().cloned();
        definitions[parent].body =
            Type::intersection([base.clone()].into_iter().chain(alternatives));
        let title = format!("{}Base", definitions[parent].title);
        definitions.push(Definition { title, description: None, body });
        for child in children {
            let rebased =
                |part: &Type| if *part == Type::Named(parent) { &base } else { part }.clone();
            definitions[child].body =
                Type::intersection(parts(&definitions[child].body).iter().map(rebased));
        }
    }
}

/// What `whole` is the intersection of.
fn parts(whole: &Type) -> &[Type] {
    if let Type::Intersection(parts) = whole { parts } else { slice::from_ref(whole) }
}

/// Cuts each reference by which an alias would be part of itself. TypeScript allows recursion only
/// inside an object or an array.
///
/// Returns every position, each after those that it is directly made of.
pub(super) fn untangle(definitions: &mut [Definition]) -> Vec<usize> {
    enum Step {
        Enter(usize),
        Leave(usize),
    }
    let mut is_entered = vec![false; definitions.len()];
    let mut is_finished = is_entered.clone();
    let mut order = Vec::new();
    let mut steps: Vec<_> = (0..definitions.len()).rev().map(Step::Enter).collect();
    while let Some(step) = steps.pop() {
        match step {
            Step::Enter(index) if mem::replace(&mut is_entered[index], true) => {}
            Step::Enter(index) => {
                steps.push(Step::Leave(index));
                let body = &mut definitions[index].body;
                *body = retain_parts(mem::take(body), &mut |part| {
                    steps.push(Step::Enter(part));
                    !is_entered[part] || is_finished[part]
                });
            }
            Step::Leave(index) => {
                is_finished[index] = true;
                order.push(index);
            }
        }
    }
    order
}

fn retain_parts(whole: Type, keep: &mut impl FnMut(usize) -> bool) -> Type {
    let mut each =
        |members: Vec<_>| Vec::from_iter(members.into_iter().map(|m| retain_parts(m, keep)));
    match whole {
        Type::Union(members) => Type::union(each(members)),
        Type::Intersection(members) => Type::intersection(each(members)),
        Type::Named(index) if !keep(index) => Type::Unknown,
        other => other,
    }
}

/// An identifier for each definition that `roots` lead to.
pub(super) fn name_used<'a>(
    definitions: &'a [Definition],
    roots: impl Iterator<Item = &'a Type>,
) -> Vec<Option<String>> {
    let mut is_used = vec![false; definitions.len()];
    let mut pending: Vec<_> = roots.collect();
    while let Some(next) = pending.pop() {
        match *next {
            Type::Named(index) if !mem::replace(&mut is_used[index], true) => {
                pending.push(&definitions[index].body);
            }
            _ => pending.extend(next.children()),
        }
    }

    // Two files of one document may each have an `Error`; the second is `Error_2`.
    let mut taken = HashSet::default();
    let mut counts = HashMap::<_, usize>::default();
    let mut unique = |definition: &Definition| {
        let wanted = identifier(&definition.title);
        let count = counts.entry(wanted.clone()).or_insert(1);
        let mut name = wanted.clone();
        while !taken.insert(name.clone()) {
            *count += 1;
            name = format!("{wanted}_{count}");
        }
        name
    };
    let definitions = definitions.iter().zip(is_used);
    definitions.map(|(definition, is_used)| is_used.then(|| unique(definition))).collect()
}

/// It starts with a capital, as no keyword does.
fn identifier(title: &str) -> String {
    let is_fit = |name: &str| name.starts_with(char::is_uppercase) && is_identifier(name);
    if is_fit(title) {
        return title.to_owned();
    }
    let name = names::type_name(&title.replace(|c: char| !c.is_ascii(), " "));
    if is_fit(&name) { name } else { format!("Schema{name}") }
}
