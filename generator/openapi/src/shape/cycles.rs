//! Rewrites the definitions that would be part of themselves, which no language allows.

use std::{mem, slice};

use super::types::{Definition, Shape};

/// Where `Pet` is one of `Cat` and `Dog` and those extend `Pet`, lets them extend a new `PetBase`.
pub(super) fn split_parents(definitions: &mut Vec<Definition>) {
    for parent in 0..definitions.len() {
        let (unions, own): (Vec<_>, Vec<_>) = parts(&definitions[parent].body)
            .iter()
            .partition(|part| matches!(part, Shape::Union(_)));
        let children: Vec<_> = (unions.iter().flat_map(|union| union.children()).flat_map(parts))
            .filter_map(|member| if let Shape::Named(child) = member { Some(*child) } else { None })
            .filter(|&child| parts(&definitions[child].body).contains(&Shape::Named(parent)))
            .collect();
        if children.is_empty() {
            continue;
        }

        let base = Shape::Named(definitions.len());
        let body = Shape::intersection(own.into_iter().cloned());
        let alternatives = unions.into_iter().cloned();
        definitions[parent].body =
            Shape::intersection([base.clone()].into_iter().chain(alternatives));
        definitions.push(definitions[parent].part("Base", body));
        for child in children {
            let rebased =
                |part: &Shape| if *part == Shape::Named(parent) { &base } else { part }.clone();
            definitions[child].body =
                Shape::intersection(parts(&definitions[child].body).iter().map(rebased));
        }
    }
}

/// What `whole` is the intersection of.
fn parts(whole: &Shape) -> &[Shape] {
    if let Shape::Intersection(parts) = whole { parts } else { slice::from_ref(whole) }
}

/// Cuts each reference by which a definition would be part of itself, unless that is inside an
/// object or an array.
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

fn retain_parts(whole: Shape, keep: &mut impl FnMut(usize) -> bool) -> Shape {
    let mut each =
        |members: Vec<_>| Vec::from_iter(members.into_iter().map(|m| retain_parts(m, keep)));
    match whole {
        Shape::Union(members) => Shape::union(each(members)),
        Shape::Intersection(members) => Shape::intersection(each(members)),
        Shape::Named(index) if !keep(index) => Shape::Unknown,
        other => other,
    }
}
