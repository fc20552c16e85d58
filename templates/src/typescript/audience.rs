//! The package's entry points, and what reaches each.

use std::collections::BTreeMap;

use faultbook_model::{Catalog, Descriptor, Finding, Operation, Report, Rule, Surface, names};

/// Exports that are named as a predicate might be.
const GUARDS: [&str; 2] = ["isApiEnvelope", "isErrorData"];

/// The root entry point, or one client's.
#[derive(Debug)]
pub(super) struct Audience<'a> {
    /// `None` for the root, which everything reaches.
    pub surface: Option<&'a Surface>,
    /// Its subpath with a leading slash, such as `/mobile-app`. The root's is empty.
    pub folder: String,
    pub errors: Vec<&'a Descriptor>,
    pub operations: Vec<&'a Operation>,
    pub predicates: Vec<Predicate<'a>>,
}

/// The test for a code that some operation `handles`.
#[derive(Debug)]
pub(super) struct Predicate<'a> {
    pub name: String,
    pub error: &'a Descriptor,
    /// Each such operation's id, with its recovery in words.
    pub recoveries: Vec<(&'a str, &'a str)>,
}

impl<'a> Audience<'a> {
    /// The root and then each client, unless a predicate would take the name of a guard.
    pub fn all(catalog: &'a Catalog, report: &mut Report) -> Option<Vec<Self>> {
        let root = Self::new(catalog, None);
        let mut is_valid = true;
        for Predicate { name, error, .. } in &root.predicates {
            if GUARDS.contains(&name.as_str()) {
                let message =
                    format!("the predicate for `{}` would replace the guard `{name}`", error.code);
                let finding = Finding::new(Rule::NameCollision, error.span, message);
                report.add(finding.with_help("rename the code, or take it out of `handles`"));
                is_valid = false;
            }
        }
        let clients = catalog.clients().map(|client| Self::new(catalog, Some(client)));
        is_valid.then(|| [root].into_iter().chain(clients).collect())
    }

    fn new(catalog: &'a Catalog, surface: Option<&'a Surface>) -> Self {
        let reaches = |listed| surface.is_none_or(|client| catalog.reaches(listed, client));
        let operations: Vec<_> =
            catalog.operations.iter().filter(|operation| reaches(&operation.surfaces)).collect();

        let mut recoveries = BTreeMap::<_, Vec<_>>::new();
        for operation in &operations {
            for (&id, recovery) in &operation.handles {
                recoveries.entry(id).or_default().push((operation.id.as_str(), recovery.as_str()));
            }
        }
        let handled = recoveries.into_iter().map(|(id, recoveries)| Predicate {
            name: names::predicate(&catalog[id].code),
            error: &catalog[id],
            recoveries,
        });

        Self {
            surface,
            folder: surface.map_or_else(String::new, |client| {
                format!("/{}", names::entry_point(&client.name))
            }),
            errors: catalog.errors.iter().filter(|error| reaches(&error.surfaces)).collect(),
            operations,
            predicates: handled.filter(|predicate| reaches(&predicate.error.surfaces)).collect(),
        }
    }

    /// What an app imports.
    pub fn specifier(&self, package: &str) -> String {
        format!("{package}{}", self.folder)
    }

    /// The way to `src/generated` from this audience's modules in it.
    pub fn shared_from_generated(&self) -> String {
        self.up(0)
    }

    /// The way to the runtime from this audience's modules in `src/generated`.
    pub fn runtime_from_generated(&self) -> String {
        self.up(0) + "/runtime"
    }

    /// The way from the entry point to this audience's modules in `src/generated`.
    pub fn generated_from_entry(&self) -> String {
        format!("{}/generated{}", self.up(0), self.folder)
    }

    /// The way to the runtime from `depth` folders below the entry point.
    pub fn runtime_from_entry(&self, depth: usize) -> String {
        self.up(depth) + "/generated/runtime"
    }

    /// The way out of [`Self::folder`] from `depth` folders below it.
    fn up(&self, depth: usize) -> String {
        match depth + usize::from(self.surface.is_some()) {
            0 => ".".to_owned(),
            levels => vec![".."; levels].join("/"),
        }
    }
}
