//! The new catalog's files: one main file, one for each source, one for each locale, and
//! one for the operations.

use std::collections::{BTreeMap, BTreeSet};

use faultbook_model::{
    DEFAULT_ACTIONS, DEFAULT_FALLBACK_KEY, DEFAULT_SURFACES, Rule, SHARED_SURFACE, wire::Atom,
};

use crate::{
    Text,
    descriptor::{ImportedError, Wording},
    messages::ImportedLocale,
    read::ImportedOperation,
    sample::NewWire,
    vocabulary::{Terms, description, first_uses},
    yaml_text::{Owner, YamlText, flow_list, scalar},
};

/// The name of the new catalog's main file.
pub const CATALOG_FILE: &str = "catalog.yaml";

const SERVER_TARGET: &str = "  rust: { out: generated/errors.rs }";
const CLIENT_TARGET: &str = "  typescript:
    out: generated/typescript
    package: api-contracts";
const OTHER_TARGETS: &str = "  openapi: { out: generated/openapi.json }
  docs: { out: generated/docs }";

/// All that the new catalog will hold.
#[derive(Default)]
pub(crate) struct Layout {
    pub name: Option<String>,
    /// `None` for the envelope.
    pub wire: Option<NewWire>,
    pub operations: Vec<ImportedOperation>,
    /// The path of the OpenAPI document that has the operations' types.
    pub document: Option<String>,
    /// Sorted by code.
    pub descriptors: Vec<ImportedError>,
    /// The default comes first.
    pub locales: Vec<ImportedLocale>,
    /// The names that each rule must allow.
    pub excused: BTreeMap<Rule, BTreeSet<String>>,
    /// Whether most codes do not start with their source.
    pub has_no_prefixes: bool,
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
        let entries: Vec<_> = by_source.into_values().chain(self.operations_file()).collect();
        let locales: Vec<_> =
            (0..self.locales.len()).map(|index| self.locale_file(index)).collect();
        [self.main_file(&entries, &locales)].into_iter().chain(entries).chain(locales).collect()
    }

    /// Whether a server could be generated: it needs each error's status.
    pub fn has_statuses(&self) -> bool {
        self.wire.as_ref().is_none_or(|wire| wire.status.is_some())
            || self.descriptors.iter().all(|it| it.status.is_some())
    }

    fn operations_file(&self) -> Option<YamlText<'_>> {
        self.operations.first()?;
        let names: BTreeMap<_, _> =
            self.descriptors.iter().map(|it| (it.wire_text(), it.code.as_str())).collect();
        let mut file = YamlText::new("operations.yaml".to_owned());
        file.fixed("operations:");
        for ImportedOperation { id, route, codes } in &self.operations {
            let mut line = |line: String| file.line(line, route.span, Owner::Operation(id));
            line(format!("  {}:", scalar(id)));
            line(format!("    route: {}", scalar(&route.to_string())));
            line(format!("    surfaces: [{SHARED_SURFACE}]"));
            let errors: BTreeSet<_> =
                codes.iter().filter_map(|code| names.get(code.as_str()).copied()).collect();
            if !errors.is_empty() {
                line(format!("    errors: {}", flow_list(errors)));
            }
        }
        Some(file)
    }

    fn main_file(&self, entries: &[YamlText<'_>], locales: &[YamlText<'_>]) -> YamlText<'_> {
        let mut file = YamlText::new(CATALOG_FILE.to_owned());
        let name = scalar(self.name.as_deref().unwrap_or("API"));
        file.fixed(&format!("format: 1\nname: {name}\nversion: 1.0.0\n"));
        if let Some(wire) = &self.wire {
            file.fixed(&format!("{}\n", wire.yaml()));
        }
        file.fixed("include:");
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
        if self.has_no_prefixes || !self.excused.is_empty() {
            file.fixed("\n# These came with the import. A rule with `allow` still holds for anything new.\nrules:");
            if self.has_no_prefixes {
                file.fixed(&format!("  {}: off", Rule::CodePrefix));
            }
            for (rule, names) in &self.excused {
                file.fixed(&format!("  {rule}:\n    allow:"));
                names.iter().for_each(|name| file.fixed(&format!("      - {}", scalar(name))));
            }
        }
        file.fixed("\ntargets:");
        if self.has_statuses() {
            file.fixed(SERVER_TARGET);
        }
        file.fixed(CLIENT_TARGET);
        if let Some(path) = &self.document {
            file.fixed(&format!("    openapi: {}", scalar(path)));
        }
        file.fixed(OTHER_TARGETS);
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
    let wire_code = descriptor.wire_code.as_ref().map(|code| {
        code.span.holding(if let Atom::Text(text) = &code.value {
            scalar(text)
        } else {
            code.to_string()
        })
    });
    let fields = [
        wire_code.map(|code| ("wireCode", code)),
        descriptor
            .status
            .as_ref()
            .map(|status| ("status", status.span.holding(status.to_string()))),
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
