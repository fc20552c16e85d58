//! A text that is valid ICU also says all that it should, in its own language.

use std::{collections::BTreeSet, fmt};

use super::owner::Owner;
use crate::{
    Finding, Report, Rule, Span, Spanned,
    draft::{Draft, LocaleTexts, Places},
    message::{Branch, Message, Part, WholeForms},
    names,
    syntax::Text,
    words::first_few,
};

pub(super) fn check(draft: &Draft, report: &mut Report) {
    let default = draft.texts.default.map(|position| &draft.texts.locales[position]);
    for locale in &draft.texts.locales {
        let forms = WholeForms::of(&locale.tag);
        let default = default.filter(|default| *default.tag != *locale.tag);
        for owner in Owner::all(draft) {
            let Some(Spanned { value: Some(message), span }) = owner.text_in(locale) else {
                continue;
            };
            let original = default.and_then(|default| owner.text_in(default));
            // Most messages are plain text in every language.
            let has_braces =
                |message: &Message| message.source.contains('{') || message.source.contains('｛');
            if !has_braces(message)
                && !original.and_then(|it| it.value.as_ref()).is_some_and(has_braces)
            {
                continue;
            }
            let text = LocalText { key: owner.message_key, locale, message, span: *span };
            let values =
                text.wide_braces(report).or_else(|| text.lost_values(original?, owner.context));
            let forms = forms.as_ref().and_then(|forms| text.missing_forms(forms));
            report.extend(values.into_iter().chain(forms).map(|finding| owner.claim(finding)));
        }
    }
}

/// One message in one locale.
struct LocalText<'a> {
    key: &'a str,
    locale: &'a LocaleTexts,
    message: &'a Message,
    span: Span,
}

impl LocalText<'_> {
    /// A keyboard for Chinese or Japanese types `｛limit｝`, which is plain text.
    fn wide_braces(&self, report: &Report) -> Option<Finding> {
        let source = &self.message.source;
        let (start, brace, name) = source.match_indices('｛').find_map(|(start, brace)| {
            let inside = source[start + brace.len()..].split('｛').next()?;
            let name = inside.split_once(['｝', '}', ',', '，', '、'])?.0.trim();
            names::is_context_key(name).then_some((start, brace, name))
        })?;
        let span = Places::new(&report.sources, self.span, source).of(start..start + brace.len());
        let problem = format!("{self} has `{name}` in full-width braces, which show as they are");
        let finding = Finding::new(Rule::TranslationArgument, span, problem);
        Some(finding.with_help(format!("write `{{{name}}}`")))
    }

    fn lost_values(&self, original: &Spanned<Option<Message>>, sent: &[Text]) -> Option<Finding> {
        let (wanted, shown) = (shown_values(original.value.as_ref()?), shown_values(self.message));
        let first = wanted.difference(&shown).next()?;
        // A misspelt name has a finding of its own.
        let sent: BTreeSet<_> = sent.iter().map(|key| key.as_str()).collect();
        if !wanted.is_subset(&sent) || !shown.is_subset(&sent) {
            return None;
        }
        let problem = format!("{self} does not show {}", first_few(wanted.difference(&shown)));
        let finding = Finding::new(Rule::TranslationArgument, self.span, problem)
            .with_related(original.span, "the original does");
        Some(finding.with_help(format!("add `{{{first}}}` to the translation")))
    }

    fn missing_forms(&self, forms: &WholeForms) -> Option<Finding> {
        let missing = self.message.walk().find_map(|part| match part {
            Part::Plural { branches, offset, .. } if inflects(branches) => {
                Some(forms.missing(branches, *offset)).filter(|missing| !missing.is_empty())
            }
            _ => None,
        })?;
        let names = first_few(missing.iter().map(|(category, _)| category));
        let branches: Vec<_> =
            missing.iter().map(|(form, number)| format!("`{form} {{...}}` for {number}")).collect();
        let problem = format!("{self} has a plural without {names}");
        let finding = Finding::new(Rule::PluralFormMissing, self.span, problem);
        Some(finding.with_help(format!("add {}", branches.join(", "))))
    }
}

impl fmt::Display for LocalText<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "`{}` in `{}`", self.key, self.locale.tag)
    }
}

/// Not the keys that only choose a branch: another language may have no need to choose.
fn shown_values(message: &Message) -> BTreeSet<&str> {
    let chooses = |part: &Part| matches!(part, Part::Plural { .. } | Part::Select { .. });
    message.walk().filter(|part| !chooses(part)).filter_map(Part::key).collect()
}

/// Whether the wording follows the number. That of `=0 {Sold out} other {Left: #}` does not.
fn inflects(branches: &[Branch]) -> bool {
    branches.iter().any(|branch| branch.selector == "=1" || branch.is_form())
}
