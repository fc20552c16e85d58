//! Gives each descriptor its message in each locale, as ICU.

mod bundle;
mod convert;
mod fallback;
mod file;
mod properties;

use std::collections::BTreeSet;

use faultbook_model::{
    DEFAULT_FALLBACK_KEY, FileId, Finding, Level, Report, Rule, Span, message::Part, words::listed,
};
pub use file::MessageFile;
use foldhash::{HashMap, HashSet};

use self::bundle::{Bundle, Original};
use crate::{
    Text,
    descriptor::{ImportedError, Wording},
};

pub(crate) struct ImportedLocale {
    pub tag: String,
    /// The default locale always has one.
    pub fallback: Option<String>,
}

/// Returns the locales, the default first, and notes on the files; `None` if one is unreadable.
pub(crate) fn attach(
    descriptors: &mut [ImportedError],
    files: &[(&str, FileId)],
    report: &mut Report,
) -> Option<(Vec<ImportedLocale>, Vec<String>)> {
    let (bundles, mut notes) = bundle::gather(descriptors, files, report)?;
    let fallbacks = bundles.iter().enumerate().map(|(index, bundle)| {
        let own = bundle
            .get(DEFAULT_FALLBACK_KEY)
            .and_then(|it| word(it, DEFAULT_FALLBACK_KEY, &[], bundle, report));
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

    for descriptor in &mut *descriptors {
        descriptor.wordings = wordings(descriptor, &bundles, stand_in, report);
    }
    part_shared_keys(descriptors, report);
    Some((locales, notes))
}

fn wordings(
    descriptor: &ImportedError,
    bundles: &[Bundle],
    stand_in: &str,
    report: &mut Report,
) -> Vec<Option<Wording>> {
    let key = &descriptor.message_key;
    let mut wordings = Vec::with_capacity(bundles.len());
    for (index, bundle) in bundles.iter().enumerate() {
        let original = bundle.text_of(descriptor);
        let is_expected = index == 0 || bundles[0].text_of(descriptor).is_some();
        if original.is_none() && (is_expected || bundle.not_texts.contains_key(key.as_str())) {
            report_missing(key, bundle, index == 0, report);
        }
        wordings.push(original.and_then(|it| word(&it, key, &descriptor.context, bundle, report)));
    }

    if let [Some(default), translations @ ..] = &wordings[..] {
        for (translation, bundle) in translations.iter().zip(&bundles[1..]) {
            if let Some(translation) = translation.as_ref().filter(|it| it.shown != default.shown) {
                let message = format!(
                    "the placeholders of `{key}` differ: `{}` shows {}, but `{}` shows {}",
                    bundle.tag,
                    listed(&translation.shown),
                    bundles[0].tag,
                    listed(&default.shown),
                );
                let finding = Finding::new(Rule::MessageArgument, translation.icu.span, message)
                    .with_related(default.icu.span, "the default locale's text")
                    .with_help("both are imported; check that each value is the one meant");
                report.add_at(Level::Warn, finding);
            }
        }
    }
    wordings[0].get_or_insert_with(|| Wording {
        icu: key.span.holding(stand_in.to_owned()),
        shown: BTreeSet::new(),
        counted: BTreeSet::new(),
        is_stand_in: true,
    });
    wordings
}

fn report_missing(key: &Text, bundle: &Bundle, is_default: bool, report: &mut Report) {
    let tag = &bundle.tag;
    let mut finding = if let Some(&span) = bundle.not_texts.get(key.as_str()) {
        let message = format!("the `{tag}` text of `{key}` is left out: it is a list or a mapping");
        Finding::new(Rule::MessageSyntax, span, message)
            .with_help("write one text; plural forms are `{count, plural, one {...} other {...}}`")
    } else {
        let rule = if is_default { Rule::MessageMissing } else { Rule::TranslationMissing };
        let hint = report.did_you_mean(key, bundle.unused.iter().map(String::as_str));
        let mut finding = Finding::new(rule, key.span, format!("`{key}` has no text in `{tag}`"));
        finding.help = hint.map(|question| format!("add it, or {question}"));
        finding
    };
    finding.detail = is_default.then(|| "the fallback text stands in for it".to_owned());
    report.add(finding);
}

fn word(
    original: &Original,
    key: &str,
    context: &[Text],
    bundle: &Bundle,
    report: &mut Report,
) -> Option<Wording> {
    let (span, tag): (Span, _) = (original.text.span, &bundle.tag);
    let context: Vec<_> = context.iter().map(|key| key.as_str()).collect();
    let converted = match convert::convert(&original.text, &context, original.usual) {
        Ok(converted) => converted,
        Err(fault) => {
            let message = format!("the `{tag}` text of `{key}` is left out: {}", fault.problem);
            report.add(Finding::new(fault.rule, span, message).with_help(fault.fix));
            return None;
        }
    };
    if let Some(doubt) = converted.doubt {
        let message = format!("in the `{tag}` text of `{key}`, {doubt}");
        report.add_at(Level::Warn, Finding::new(Rule::MessageSyntax, span, message));
    }
    let keys = |keep: fn(&&Part) -> bool| {
        converted.message.walk().filter(keep).filter_map(Part::key).map(String::from).collect()
    };
    let (shown, counted) = (keys(|_| true), keys(|part| matches!(part, Part::Plural { .. })));
    Some(Wording {
        icu: span.holding(converted.message.source),
        shown,
        counted,
        is_stand_in: false,
    })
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
