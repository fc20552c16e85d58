//! Every key in use has text, in a language whose plurals are known.

use crate::{
    Finding, Report, Rule, Span,
    draft::{Draft, LocaleTexts},
    message::plural::{self, PluralRule},
};

pub(super) fn check(draft: &Draft, report: &mut Report) {
    for (code, descriptor) in draft.errors.iter() {
        if let Some(key) = &descriptor.message_key {
            has_text(draft, Use { key, span: Some(key.span), code: Some(code) }, report);
        }
    }
    for (name, surface) in draft.surfaces.iter() {
        let (key, span) =
            (surface.fallback_key(), surface.fallback_message_key.as_ref().map(|key| key.span));
        // A shared surface needs no fallback, but one that it has is shown by the root entry.
        if !surface.is_shared(name) {
            has_text(draft, Use { key, span, code: None }, report);
        }
        report.extend(
            draft.texts.default.and_then(|at| blank_fallback(key, &draft.texts.locales[at])),
        );
    }
    report.extend(draft.texts.locales.iter().filter_map(unknown_plural_rule));
}

/// One use of a message key: by a code, or else as a client's fallback.
#[derive(Clone, Copy)]
struct Use<'a> {
    key: &'a str,
    /// The default fallback key is written nowhere.
    span: Option<Span>,
    code: Option<&'a str>,
}

fn has_text(draft: &Draft, usage: Use<'_>, report: &mut Report) {
    if let Some(span) = usage.span.filter(|_| usage.key.trim().is_empty()) {
        let help =
            "every failure needs a message; name one, such as `api.error.auth.token_expired`";
        return report.add(
            Finding::new(Rule::MessageMissing, span, "the message key is empty").with_help(help),
        );
    }
    let Some(default) = draft.texts.default.map(|position| &draft.texts.locales[position]) else {
        return;
    };
    let lacks_text =
        |locale: &&LocaleTexts| locale.readable && !locale.messages.contains_key(usage.key);
    if lacks_text(&default) {
        return report.add(missing(Rule::MessageMissing, usage, default, report));
    }
    if report.is_active(Rule::TranslationMissing, usage.code) {
        for locale in draft.texts.locales.iter().filter(lacks_text) {
            report.add(missing(Rule::TranslationMissing, usage, locale, report));
        }
    }
}

fn unknown_plural_rule(locale: &LocaleTexts) -> Option<Finding> {
    let tag = Some(&locale.tag).filter(|tag| PluralRule::of(tag).is_none())?;
    let (key, _) = locale
        .messages
        .iter()
        .find(|(_, text)| text.value.as_ref().is_some_and(plural::needs_rule))?;
    let message = format!("`{key}` has a plural, but no plural rules are known for `{tag}`");
    Some(Finding::new(Rule::MessageSyntax, tag.span, message).with_help(
        "check the language tag, or use only exact branches and `other`: `=1 {...} other {...}`",
    ))
}

/// A code's message may be blank on purpose, but the fallback is the last thing left to show.
fn blank_fallback(key: &str, default: &LocaleTexts) -> Option<Finding> {
    let text = default.messages.get(key)?;
    text.value.as_ref()?.source.trim().is_empty().then(|| {
        Finding::new(
            Rule::MessageMissing,
            text.span,
            format!("the fallback message `{key}` is empty"),
        )
        .with_help("write what users should read for an error that their app does not know")
    })
}

fn missing(rule: Rule, usage: Use<'_>, locale: &LocaleTexts, report: &Report) -> Finding {
    let Use { key, span, code } = usage;
    let role = if code.is_some() { "" } else { "the fallback message " };
    let message = format!("{role}`{key}` has no text in `{}`", locale.tag);
    let mut finding = Finding::new(rule, span.unwrap_or(locale.path.span), message);
    finding.subject = code.map(str::to_owned);

    if let Some(found) = locale.textless.get(key) {
        return finding
            .with_related(found.span, format!("this is {found}"))
            .with_help("write the text here, in quotes if it starts with `{` or `[`");
    }
    let file = locale.path.display();
    finding.with_help(match report.did_you_mean(key, locale.unused.iter().map(String::as_str)) {
        Some(question) => format!("add it to `{file}`; or {question}"),
        None => format!("add it to `{file}`"),
    })
}
