//! Gives each descriptor its message in each locale, as ICU.

mod arguments;
mod bundle;
mod contents;
mod convert;
mod dialect;
mod fallback;
mod file;
mod properties;
mod reading;
mod worder;

use std::collections::BTreeSet;

pub use dialect::Dialect;
use faultbook_model::{
    DEFAULT_FALLBACK_KEY, FileId, Finding, Level, Report, Rule,
    words::{counted, first_few},
};
pub use file::MessageFile;
use foldhash::{HashMap, HashSet};

use self::{contents::Contents, worder::Worder};
use crate::descriptor::ImportedError;

pub(crate) struct ImportedLocale {
    pub tag: String,
    /// The default locale always has one.
    pub fallback: Option<String>,
}

/// The keys in a file of `tag`'s messages.
pub(crate) fn keys(tag: &str, file: FileId, report: &mut Report) -> Vec<String> {
    let contents = Contents::read(file, tag, &HashSet::default(), report);
    contents.into_iter().flat_map(|it| it.texts).map(|(key, _)| key).collect()
}

/// Returns the locales, the default first, and notes on the files; `None` if one is unreadable.
pub(crate) fn attach(
    descriptors: &mut [ImportedError],
    files: &[(&str, FileId)],
    dialect: Option<Dialect>,
    report: &mut Report,
) -> Option<(Vec<ImportedLocale>, Vec<String>)> {
    let (bundles, mut notes) = bundle::gather(descriptors, files, dialect, report)?;
    let fallbacks = bundles.iter().enumerate().map(|(index, bundle)| {
        let mut worder = Worder::new(DEFAULT_FALLBACK_KEY, Some(&[]));
        let own =
            bundle.get(DEFAULT_FALLBACK_KEY).and_then(|it| worder.word(&it, bundle, true, report));
        let mut text =
            own.map(|it| it.icu.value).or(fallback::in_language(&bundle.tag).map(String::from));
        if text.is_none() && index == 0 {
            notes.push(format!(
                "`{DEFAULT_FALLBACK_KEY}` is in English: translate it in the `{}` file",
                bundle.tag
            ));
            text = Some(fallback::ENGLISH.to_owned());
        }
        ImportedLocale { tag: bundle.tag.clone(), fallback: text }
    });
    let locales: Vec<_> = fallbacks.collect();
    let Some(stand_in) = locales.first().and_then(|default| default.fallback.as_deref()) else {
        notes.push("there are no messages: add `locales`, or import with `--messages`".to_owned());
        return Some((locales, notes));
    };

    let mut ungrouped = BTreeSet::new();
    let mut is_always_number = HashMap::default();
    for descriptor in &mut *descriptors {
        let listed = descriptor.lists_context.then_some(&descriptor.context[..]);
        let mut worder = Worder::new(&descriptor.message_key, listed);
        let wordings = worder.wordings(descriptor, &bundles, stand_in, report);
        let Worder { arguments, numbers, loses_grouping, .. } = worder;
        ungrouped.extend(loses_grouping.then(|| descriptor.message_key.to_string()));
        for key in &arguments.keys {
            let is_number = !descriptor.lists_context && numbers.contains(key.as_str());
            *is_always_number.entry(key.to_string()).or_insert(true) &= is_number;
        }
        (descriptor.context, descriptor.wordings) = (arguments.keys, wordings);
    }
    for wording in descriptors.iter_mut().flat_map(|it| it.wordings.iter_mut().flatten()) {
        let numbers = wording.shown.iter().filter(|key| is_always_number[*key]);
        wording.counted.extend(numbers.cloned());
    }

    let inferred = descriptors.iter().filter(|it| !it.lists_context && !it.context.is_empty());
    if let count @ 1.. = inferred.count() {
        let codes = counted(count, "code");
        notes.push(format!("`messageArgContextKeys` is taken from the texts for {codes}"));
    }
    if !ungrouped.is_empty() {
        notes.push(format!(
            "Java's `{{0}}` groups a number's digits, and `{{key}}` does not; write `{{key, number}}` \
             for any number in {}",
            first_few(ungrouped)
        ));
    }
    part_shared_keys(descriptors, report);
    Some((locales, notes))
}

/// Two codes can share a text such as `%s is taken` only until its placeholder has a name.
fn part_shared_keys(descriptors: &mut [ImportedError], report: &mut Report) {
    fn texts(descriptor: &ImportedError) -> impl Iterator<Item = Option<&str>> {
        descriptor.wordings.iter().map(|wording| Some(wording.as_ref()?.icu.as_str()))
    }
    let mut taken: HashSet<_> = descriptors.iter().map(|it| it.message_key.to_string()).collect();
    let mut first_with = HashMap::default();
    for index in 0..descriptors.len() {
        let descriptor = &descriptors[index];
        let ImportedError { code, message_key: shared, .. } = descriptor;
        let first = &descriptors[*first_with.entry(shared.to_string()).or_insert(index)];
        let fills_fallback = **shared == DEFAULT_FALLBACK_KEY
            && descriptor.wordings.iter().flatten().any(|it| !it.shown.is_empty());
        if texts(first).eq(texts(descriptor)) && !fills_fallback {
            continue;
        }
        let mut key = format!("{shared}.{}", code.to_lowercase());
        while !taken.insert(key.clone()) {
            key.push('_');
        }
        let message =
            format!("`{code}` is given the key `{key}`, since its text is not that of `{shared}`");
        let finding = Finding::new(Rule::Duplicate, shared.span, message)
            .with_related(first.code.span, "this code keeps the key");
        report.add_at(Level::Warn, finding);
        descriptors[index].message_key.value = key;
    }
}
