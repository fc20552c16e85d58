//! The new catalog's files: one main file, one for each source and one for each locale.

use std::collections::{BTreeMap, BTreeSet};

use faultbook_model::{DEFAULT_ACTIONS, DEFAULT_FALLBACK_KEY, DEFAULT_SURFACES, Rule};

use crate::{
    Text,
    descriptor::{ImportedError, Wording},
    messages::ImportedLocale,
    vocabulary::{Terms, description, first_uses},
    yaml_text::{Owner, YamlText, flow_list, scalar},
};

/// The name of the new catalog's main file.
pub const CATALOG_FILE: &str = "catalog.yaml";

const TARGETS: &str = "
targets:
  rust: { out: generated/errors.rs }
  typescript: { out: generated/typescript, package: api-contracts }
  openapi: { out: generated/openapi.json }
  docs: { out: generated/docs }";

/// All that the new catalog will hold.
pub(crate) struct Layout {
    /// Sorted by code.
    pub descriptors: Vec<ImportedError>,
    /// The default comes first.
    pub locales: Vec<ImportedLocale>,
    /// The names that each rule must allow.
    pub excused: BTreeMap<Rule, BTreeSet<String>>,
}

impl Layout {
    pub fn files(&self) -> Vec<YamlText<'_>> {
        let mut by_source = BTreeMap::new();
        for descriptor in &self.descriptors {
            let file = by_source.entry(descriptor.source.as_str()).or_insert_with(|| {
                let name = descriptor.source.to_lowercase().replace('_', "-");
                let mut file = YamlText::new(format!("entries/{name}.yaml"));
                file.fixed("errors:");
                file
            });
            write_descriptor(file, descriptor);
        }
        let entries: Vec<_> = by_source.into_values().collect();
        let locales: Vec<_> =
            (0..self.locales.len()).map(|index| self.locale_file(index)).collect();
        [self.main_file(&entries, &locales)].into_iter().chain(entries).chain(locales).collect()
    }

    fn main_file(&self, entries: &[YamlText<'_>], locales: &[YamlText<'_>]) -> YamlText<'_> {
        let mut file = YamlText::new(CATALOG_FILE.to_owned());
        file.fixed("format: 1\nname: API\nversion: 1.0.0\n\ninclude:");
        entries.iter().for_each(|entry| file.fixed(&format!("  - {}", entry.path)));
        self.write_terms(&mut file);

        let wordings = self.descriptors.iter().flat_map(|it| it.wordings.iter().flatten());
        let counted: BTreeSet<_> = wordings.flat_map(|wording| &wording.counted).collect();
        if !counted.is_empty() {
            file.fixed("\n# The messages take each of these for a number.\ncontextKeys:");
            counted.iter().for_each(|key| file.fixed(&format!("  {}: number", scalar(key))));
        }
        if let Some(default) = self.locales.first() {
            file.fixed(&format!("\ndefaultLocale: {}\nlocales:", scalar(&default.tag)));
            for (locale, texts) in self.locales.iter().zip(locales) {
                file.fixed(&format!("  {}: {}", scalar(&locale.tag), texts.path));
            }
        }
        if !self.excused.is_empty() {
            file.fixed(
                "\n# These came with the import. The rules still hold for anything new.\nrules:",
            );
            for (rule, names) in &self.excused {
                file.fixed(&format!("  {rule}:\n    allow:"));
                names.iter().for_each(|name| file.fixed(&format!("      - {}", scalar(name))));
            }
        }
        file.fixed(TARGETS);
        file
    }

    fn write_terms<'a>(&'a self, file: &mut YamlText<'a>) {
        let (surfaces, actions) = (DEFAULT_SURFACES, DEFAULT_ACTIONS);
        let has_own =
            |used: &[&Text], known: &Terms| used.iter().any(|it| description(known, it).is_none());
        let declare = |file: &mut YamlText<'a>,
                       used: Vec<&'a Text>,
                       known: &Terms,
                       role: &str,
                       owner: fn(&'a str) -> Owner<'a>| {
            for name in used {
                let words = description(known, name)
                    .map_or_else(|| format!("The {name} {role}."), String::from);
                file.line(
                    format_args!("  {}: {}", scalar(name), scalar(&words)),
                    name.span,
                    owner(name),
                );
            }
        };

        file.fixed("\n# Say what each source owns: the reference pages show it.\nsources:");
        let used = first_uses(self.descriptors.iter().map(|it| &it.source));
        declare(file, used, &[], "domain", Owner::Source);

        let used = first_uses(self.descriptors.iter().flat_map(|it| &it.surfaces));
        if has_own(&used, surfaces) {
            file.fixed("\nsurfaces:");
            declare(file, used, surfaces, "client", Owner::Surface);
        }

        let mut used = first_uses(self.descriptors.iter().map(|it| &it.action));
        if has_own(&used, actions) {
            file.fixed("\nactions:");
            actions
                .iter()
                .for_each(|(name, words)| file.fixed(&format!("  {name}: {}", scalar(words))));
            used.retain(|name| description(actions, name).is_none());
            declare(file, used, actions, "action", Owner::Action);
        }
    }

    fn locale_file(&self, index: usize) -> YamlText<'_> {
        let locale = &self.locales[index];
        let mut file = YamlText::new(format!("locales/{}.yaml", locale.tag));
        if let Some(fallback) = &locale.fallback {
            file.fixed(&format!("{DEFAULT_FALLBACK_KEY}: {}", scalar(fallback)));
        }
        let wordings: BTreeMap<&str, &Wording> = (self.descriptors.iter())
            .filter(|it| *it.message_key != DEFAULT_FALLBACK_KEY)
            .filter_map(|it| Some((it.message_key.as_str(), it.wordings[index].as_ref()?)))
            .collect();
        for (key, wording) in wordings {
            let note = if wording.is_stand_in { " # not imported: write this message" } else { "" };
            let line = format_args!("{}: {}{note}", scalar(key), scalar(&wording.icu));
            file.line(line, wording.icu.span, Owner::MessageKey(key));
        }
        file
    }
}

fn write_descriptor<'a>(file: &mut YamlText<'a>, descriptor: &'a ImportedError) {
    let ImportedError { code, source, surfaces, action, message_key, context, .. } = descriptor;
    let owner = Owner::Code(code);
    let list = |items: &[Text]| {
        let span = items.first().map_or(code.span, |first| first.span);
        // A key stands twice where a text shows its value twice.
        let mut seen = BTreeSet::new();
        span.holding(flow_list(
            items.iter().map(|item| item.as_str()).filter(|it| seen.insert(*it)),
        ))
    };
    let text = |text: &Text| text.span.holding(scalar(text));
    let fields = [
        Some(("source", text(source))),
        Some(("surfaces", list(surfaces))),
        Some(("action", text(action))),
        Some(("messageKey", text(message_key))),
        (!context.is_empty()).then(|| ("messageArgContextKeys", list(context))),
    ];
    file.line(format_args!("  {}:", scalar(code)), code.span, owner);
    for (name, value) in fields.into_iter().flatten() {
        file.line(format_args!("    {name}: {value}"), value.span, owner);
    }
}
