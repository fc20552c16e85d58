//! Gathers each locale's texts, from message files and from the descriptors' own fields.

use std::{borrow::Cow, cmp::Reverse, collections::BTreeMap};

use faultbook_model::{
    DEFAULT_FALLBACK_KEY, FileId, Finding, Level, Report, Span,
    message::{flatten, tag},
    words::first_few,
    yaml::{self, Entry, Node},
};
use foldhash::{HashMap, HashSet};

use super::{convert::Dialect, properties};
use crate::{
    Text,
    descriptor::ImportedError,
    read::{extension, unreadable},
};

/// A text as its file has it.
#[derive(Clone)]
pub(super) struct Original {
    pub text: Text,
    /// The dialect of its file, for when the text itself shows none.
    pub usual: Dialect,
}

/// One locale's texts.
pub(super) struct Bundle {
    pub tag: String,
    texts: HashMap<String, Original>,
    /// The keys that no descriptor uses, one of which may be a misspelling.
    pub unused: Vec<String>,
    /// The keys in use that hold a list or a mapping, as plural forms do in some frameworks.
    pub not_texts: HashMap<String, Span>,
    /// The dialect of the descriptors' own texts.
    own_dialect: Dialect,
}

impl Bundle {
    pub fn get(&self, key: &str) -> Option<&Original> {
        self.texts.get(key)
    }

    pub fn text_of(&self, descriptor: &ImportedError) -> Option<Cow<'_, Original>> {
        let own = descriptor.own_texts.get(&self.tag).map(|text| self.own(text));
        own.map(Cow::Owned).or_else(|| self.get(&descriptor.message_key).map(Cow::Borrowed))
    }

    fn own(&self, text: &Text) -> Original {
        Original { text: text.clone(), usual: self.own_dialect }
    }

    fn insert(&mut self, key: String, original: Original, report: &mut Report) {
        if let Some(earlier) = self.texts.get(&key) {
            let level = if *earlier.text == *original.text { Level::Warn } else { Level::Error };
            let what = format_args!("the `{}` text of `{key}`", self.tag);
            let finding = Finding::duplicate(what, earlier.text.span, original.text.span);
            report.add_at(level, finding.with_help("only this one is imported"));
        }
        self.texts.insert(key, original);
    }
}

/// The locales of the descriptors' own texts, the fullest first: the order of columns means nothing.
fn own_locales(descriptors: &[ImportedError]) -> Vec<&str> {
    let mut counts = BTreeMap::<&str, usize>::new();
    for tag in descriptors.iter().flat_map(|it| it.own_texts.keys()) {
        *counts.entry(tag).or_default() += 1;
    }
    let mut tags: Vec<_> = counts.keys().copied().collect();
    tags.sort_by_key(|tag| (Reverse(counts[tag]), tag.split('-').next() != Some("en")));
    tags
}

/// The bundles, the default locale's first, and a note on each file's leftovers.
pub(super) fn gather(
    descriptors: &[ImportedError],
    files: &[(&str, FileId)],
    report: &mut Report,
) -> Option<(Vec<Bundle>, Vec<String>)> {
    let mut seen = HashSet::default();
    let named = files.iter().map(|(tag, _)| *tag);
    let tags = named.chain(own_locales(descriptors)).filter(|tag| seen.insert(*tag));

    let wanted: HashSet<_> = descriptors
        .iter()
        .map(|it| it.message_key.as_str())
        .chain([DEFAULT_FALLBACK_KEY])
        .collect();
    let (mut bundles, mut notes) = (Vec::new(), Vec::new());
    for tag in tags {
        let own_texts = descriptors.iter().filter_map(|it| Some((it, it.own_texts.get(tag)?)));
        let own_dialect =
            Dialect::of_most(own_texts.clone().map(|(_, text)| text.as_str()), Dialect::Plain);
        let mut bundle = Bundle {
            tag: tag.to_owned(),
            texts: HashMap::default(),
            unused: Vec::new(),
            not_texts: HashMap::default(),
            own_dialect,
        };
        for &(_, file) in files.iter().filter(|(locale, _)| *locale == tag) {
            notes.extend(add_file(&mut bundle, file, &wanted, report)?);
        }
        // A code with an empty cell shares the text of the first code with its key.
        let mut offered = HashSet::default();
        for (descriptor, text) in
            own_texts.filter(|(it, _)| offered.insert(it.message_key.as_str()))
        {
            bundle.insert(descriptor.message_key.to_string(), bundle.own(text), report);
        }
        bundles.push(bundle);
    }
    Some((bundles, notes))
}

/// Returns the file's note, if it needs one.
fn add_file(
    bundle: &mut Bundle,
    file: FileId,
    wanted: &HashSet<&str>,
    report: &mut Report,
) -> Option<Option<String>> {
    let longest_key = wanted.iter().map(|key| key.len()).max().unwrap_or_default();
    let extension = extension(report.sources.path(file));
    let is_document = matches!(extension.as_str(), "json" | "yaml" | "yml" | "arb");
    let (pairs, otherwise) = if is_document {
        let (root, mut pairs) = (yaml::parse_file(file, report)?, Vec::new());
        let entries = without_locale(&root, &bundle.tag, wanted);
        flatten(entries, longest_key, &mut |key, node| match node.as_str() {
            Some(text) => pairs.push((key.to_owned(), node.span.holding(text.to_owned()))),
            None if wanted.contains(key) && !node.is_null() => {
                bundle.not_texts.insert(key.to_owned(), node.span);
            }
            None if key.len() >= longest_key || node.entries().is_empty() => {
                pairs.push((key.to_owned(), node.span.holding(String::new())));
            }
            None => {}
        });
        (pairs, Dialect::Plain)
    } else {
        (properties::parse(file, report), Dialect::Braces)
    };
    let usual = Dialect::of_most(pairs.iter().map(|(_, text)| text.as_str()), otherwise);
    let (used, unused): (Vec<_>, Vec<_>) =
        pairs.into_iter().partition(|(key, _)| wanted.contains(key.as_str()));
    let examples = first_few(unused.iter().map(|(key, _)| key));
    // Nearly any text reads as `.properties`, so only the keys can show that it is something else.
    if !is_document && extension != "properties" && used.is_empty() && !unused.is_empty() {
        let help = format!(
            "a message file is JSON, YAML or .properties; this one has the keys {examples}"
        );
        let start = report.sources.line(file, 1);
        report.add(*unreadable(start, "no key in this file is a descriptor's `messageKey`", help));
        return None;
    }
    let path = report.sources.path(file).display();
    let note = (!unused.is_empty()).then(|| {
        format!("no descriptor uses {} of the keys in `{path}`: {examples}", unused.len())
    });
    bundle.unused.extend(unused.into_iter().map(|(key, _)| key));
    for (key, text) in used.into_iter().filter(|(_, text)| !text.trim().is_empty()) {
        bundle.insert(key, Original { text, usual }, report);
    }
    Some(note)
}

/// Rails and some other frameworks nest a whole file under its locale.
fn without_locale<'a>(root: &'a Node, tag: &str, wanted: &HashSet<&str>) -> &'a [Entry] {
    let language = |tag: &str| tag::language_and_region(tag).0;
    let is_locale = |key: &str| {
        tag::normalized(key).is_some_and(|key| language(&key) == language(tag))
            && !wanted.iter().any(|wanted| wanted.split('.').next() == Some(key))
    };
    match root.entries() {
        [only] if is_locale(&only.key) => only.value.entries(),
        entries => entries,
    }
}
