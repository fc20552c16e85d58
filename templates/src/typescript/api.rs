//! Each operation's types, and the names of the schemas that they refer to.

use std::{collections::BTreeMap, mem};

use faultbook_model::names;
use faultbook_openapi::shape::{Definition, Shape, Signatures};
use foldhash::{HashMap, HashSet};

use super::{syntax::is_identifier, types::Spelled};

pub(super) struct Api {
    pub signatures: Signatures,
    /// Parallel to the definitions. Those that no operation needs have none, and are not written.
    names: Vec<Option<String>>,
}

impl Api {
    pub fn new(signatures: Signatures) -> Self {
        let roots = signatures.operations.values().flat_map(|it| [&it.data, &it.request]);
        Self { names: name_used(&signatures.definitions, roots), signatures }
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

/// An identifier for each definition that `roots` lead to.
fn name_used<'a>(
    definitions: &'a [Definition],
    roots: impl Iterator<Item = &'a Shape>,
) -> Vec<Option<String>> {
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
