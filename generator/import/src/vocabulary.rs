//! The surfaces and actions that a list uses, beside those that a catalog has without declaring them.

use std::collections::BTreeMap;

use faultbook_model::{DEFAULT_ACTIONS, DEFAULT_SURFACES, Finding, Level, Report, Rule};

use crate::{Text, descriptor::ImportedError};

/// Names, each with its description.
pub(crate) type Terms = [(&'static str, &'static str)];

pub(crate) fn description(terms: &Terms, name: &str) -> Option<&'static str> {
    terms.iter().find(|(known, _)| *known == name).map(|(_, description)| *description)
}

/// Any other name is declared as the team's own, and may be a typo.
pub(crate) fn report_additions(descriptors: &[ImportedError], report: &mut Report) {
    let surfaces = first_uses(descriptors.iter().flat_map(|it| &it.surfaces));
    let actions = first_uses(descriptors.iter().map(|it| &it.action));
    for (role, used, known) in
        [("surface", surfaces, DEFAULT_SURFACES), ("action", actions, DEFAULT_ACTIONS)]
    {
        for name in used.into_iter().filter(|name| description(known, name).is_none()) {
            let help = report.did_you_mean(name, known.iter().map(|(name, _)| *name));
            let message = format!("`{name}` is declared as a new {role}");
            let finding = Finding::new(Rule::ReferenceUnknown, name.span, message)
                .with_help(help.unwrap_or_else(|| "describe it in `catalog.yaml`".to_owned()));
            report.add_at(Level::Warn, finding);
        }
    }
}

/// Each name once, sorted.
pub(crate) fn first_uses<'a>(names: impl Iterator<Item = &'a Text>) -> Vec<&'a Text> {
    let mut first = BTreeMap::new();
    for name in names {
        first.entry(name.as_str()).or_insert(name);
    }
    first.into_values().collect()
}
