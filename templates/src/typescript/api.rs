//! Each operation's types, and the names of the schemas that they refer to.

use std::{collections::BTreeMap, mem};

use faultbook_model::{Finding, Rule, names};
use faultbook_openapi::{
    shape::{Definition, Shape, Signatures},
    unfetched,
};
use foldhash::HashMap;
use unicode_ident::{is_xid_continue, is_xid_start};

use super::types::Spelled;

pub(super) struct Api {
    pub signatures: Signatures,
    /// Parallel to the definitions. Those that no operation needs have none, and are not written.
    names: Vec<Option<String>>,
}

impl Api {
    pub fn new(signatures: Signatures) -> Result<Self, Vec<Finding>> {
        let roots = signatures.operations.values().flat_map(|it| [&it.data, &it.request]);
        let used = used(&signatures.definitions, roots);
        let names = name_all(&used);
        let remote = used.iter().flatten().filter(|it| it.is_remote).map(|it| unfetched(it.span));
        let findings = Vec::from_iter(remote.chain(collisions(&used, &names)));
        if findings.is_empty() { Ok(Self { signatures, names }) } else { Err(findings) }
    }

    pub fn named_definitions(&self) -> BTreeMap<&str, &Definition> {
        let definitions = self.names.iter().zip(&self.signatures.definitions);
        definitions.filter_map(|(name, definition)| Some((name.as_deref()?, definition))).collect()
    }

    /// The identifier of each definition that is in use.
    pub fn names(&self) -> &[Option<String>] {
        &self.names
    }

    pub fn spell<'a>(&'a self, of: &'a Shape, qualifier: &'a str, depth: usize) -> Spelled<'a> {
        Spelled { of, names: &self.names, qualifier, depth }
    }
}

/// The definitions that `roots` lead to, each in its position.
fn used<'a>(
    definitions: &'a [Definition],
    roots: impl Iterator<Item = &'a Shape>,
) -> Vec<Option<&'a Definition>> {
    let mut is_used = vec![false; definitions.len()];
    let mut pending: Vec<_> = roots.collect();
    while let Some(next) = pending.pop() {
        match *next {
            Shape::Named(index) if !mem::replace(&mut is_used[index], true) => {
                pending.push(&definitions[index].body);
            }
            _ => pending.extend(next.children()),
        }
    }
    definitions
        .iter()
        .zip(is_used)
        .map(|(definition, is_used)| is_used.then_some(definition))
        .collect()
}

/// No name depends on the order of the schemas.
///
/// Where two files each have an `Error`, the one in `common.yaml` is `Error_Common`.
fn name_all(used: &[Option<&Definition>]) -> Vec<Option<String>> {
    let wanted = Vec::from_iter(used.iter().map(|it| Some(identifier(&(*it)?.title))));
    let mut counts = HashMap::<_, usize>::default();
    wanted.iter().flatten().for_each(|name| *counts.entry(name).or_default() += 1);
    let name = |(definition, wanted): (&Option<&Definition>, &Option<String>)| {
        let (Definition { place, .. }, wanted) = ((*definition)?, wanted.as_ref()?);
        let is_plain = place.is_empty() || counts[wanted] == 1;
        Some(if is_plain { wanted.clone() } else { format!("{wanted}_{}", words(place)) })
    };
    used.iter().zip(&wanted).map(name).collect()
}

fn collisions(used: &[Option<&Definition>], names: &[Option<String>]) -> Vec<Finding> {
    let mut owners = HashMap::default();
    let named = used.iter().flatten().zip(names.iter().flatten()).filter(|(it, _)| !it.is_remote);
    let finding = |(definition, name): (&&Definition, &String)| {
        let (title, span) =
            owners.insert(name.clone(), (definition.title.clone(), definition.span))?;
        let message = format!(
            "the schemas `{title}` and `{}` are both `{name}` in TypeScript",
            definition.title
        );
        let finding = Finding::new(Rule::NameCollision, definition.span, message);
        Some(finding.with_related(span, "the other is here").with_help("rename one of the two"))
    };
    named.filter_map(finding).collect()
}

/// It does not start with a small letter, as every keyword does.
fn identifier(title: &str) -> String {
    let is_fit = |name: &str| {
        name.starts_with(|c: char| is_xid_start(c) && !c.is_ascii_lowercase())
            && name.chars().all(|c| is_xid_continue(c) || c == '$')
    };
    if is_fit(title) {
        return title.to_owned();
    }
    let name = words(title);
    if is_fit(&name) { name } else { format!("Schema{name}") }
}

fn words(text: &str) -> String {
    names::type_name(&text.replace(|c: char| !is_xid_continue(c), " "))
}
