//! Translations that were left behind by their originals.

use std::collections::BTreeSet;

use faultbook_model::{Catalog, Finding, Locale, Report, Rule, message::Part, words::listed};

/// Reports, for each locale, the texts that are as in `old` although the default locale's are not.
pub fn report_stale_translations(old: &Catalog, new: &Catalog, report: &mut Report) {
    let Some(original) = new.default_locale() else { return };
    let as_it_was = |locale: &Locale| old.locales.iter().find(|it| it.tag == locale.tag);
    let Some(old_original) = as_it_was(original) else { return };
    // A code keeps its text when its message key is renamed.
    let renamed = new.errors.iter().filter_map(|error| {
        Some((old.descriptor(&error.code)?.message_key.as_str(), error.message_key.as_str()))
    });
    let fallbacks =
        new.surfaces.iter().map(|it| (&*it.fallback_message_key, &*it.fallback_message_key));
    let is_changed = |&(was, is): &(&str, &str)| {
        parts(old_original, was).zip(parts(original, is)).is_some_and(|(was, is)| was != is)
    };
    let changed: Vec<_> = renamed.chain(fallbacks).filter(is_changed).collect();

    for locale in &new.locales {
        let Some(before) = as_it_was(locale) else { continue };
        let is_kept = |(was, is): &&(&str, &str)| {
            parts(locale, is).is_some_and(|text| Some(text) == parts(before, was))
        };
        let stale = BTreeSet::from_iter(changed.iter().filter(is_kept).map(|(_, key)| key));
        if !stale.is_empty() {
            let (tag, keys) = (&locale.tag, listed(stale));
            let message = format!("the original changed, but not the `{tag}` text, of {keys}");
            let help = "change the translations too, unless they are still right";
            report.add(
                Finding::new(Rule::TranslationStale, locale.path.span, message).with_help(help),
            );
        }
    }
}

fn parts<'a>(locale: &'a Locale, key: &str) -> Option<&'a [Part]> {
    Some(&locale.messages.get(key)?.parts)
}
