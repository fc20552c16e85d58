//! The surfaces, actions and fallback key that a catalog has without declaring them.

use std::{collections::BTreeMap, path::Path};

use faultbook_model::{Finding, Level, Report, Rule};

use crate::{Text, descriptor::Descriptor};

/// Names, each with its description.
pub(crate) type Terms = BTreeMap<String, String>;

pub(crate) struct Vocabulary {
    pub surfaces: Terms,
    pub actions: Terms,
    pub fallback_key: String,
}

impl Vocabulary {
    /// Asks the model, by loading a catalog that declares none of them.
    pub fn built_in() -> Self {
        let bare = |_: &Path| {
            Ok("{format: 1, name: A, version: 1.0.0, sources: {}, errors: {}}".to_owned())
        };
        let loaded = faultbook_model::load(Path::new("catalog.yaml"), &bare);
        let catalog = loaded.ok().and_then(|it| it.catalog).expect("an empty catalog is valid");
        Self {
            fallback_key: catalog.surfaces[0].fallback_message_key.clone(),
            surfaces: catalog.surfaces.into_iter().map(|it| (it.name, it.description)).collect(),
            actions: catalog.actions.into_iter().map(|it| (it.name, it.description)).collect(),
        }
    }

    /// Any other name is declared as the team's own, and may be a typo.
    pub fn report_additions(&self, descriptors: &[Descriptor], report: &mut Report) {
        let surfaces = first_uses(descriptors.iter().flat_map(|it| &it.surfaces));
        let actions = first_uses(descriptors.iter().map(|it| &it.action));
        for (role, used, known) in
            [("surface", surfaces, &self.surfaces), ("action", actions, &self.actions)]
        {
            for name in used.into_iter().filter(|name| !known.contains_key(name.as_str())) {
                let help = report.did_you_mean(name, known.keys().map(String::as_str));
                let message = format!("`{name}` is declared as a new {role}");
                let finding = Finding::new(Rule::ReferenceUnknown, name.span, message)
                    .with_help(help.unwrap_or_else(|| "describe it in `catalog.yaml`".to_owned()));
                report.add_at(Level::Warn, finding);
            }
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
