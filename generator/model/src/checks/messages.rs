//! Every key in use has text, in a language whose plurals are known.

use super::owner::Owner;
use crate::{
    Finding, Report, Rule, Sources, Span,
    draft::{Draft, LocaleTexts},
    message::plural::{self, PluralRule},
};

pub(super) fn check(draft: &Draft, report: &mut Report) {
    Owner::codes(draft).for_each(|code| has_text(draft, &code, report));
    for (name, surface) in draft.surfaces.iter() {
        // A shared surface needs no fallback, but one that it has is shown by the root entry.
        if !surface.is_shared(name) {
            has_text(draft, &Owner::fallback(surface), report);
        }
        let key = surface.fallback_key();
        report.extend(
            draft.texts.default.and_then(|at| blank_fallback(key, &draft.texts.locales[at])),
        );
    }
    report.extend(draft.texts.locales.iter().filter_map(unknown_plural_rule));
    report.extend(untranslated_locales(draft));
    for (key, text) in draft.texts.locales.iter().flat_map(|locale| &locale.messages) {
        report.extend(cut_by_comma(key, text.span, &report.sources));
    }
}

fn has_text(draft: &Draft, owner: &Owner<'_>, report: &mut Report) {
    if let Some(span) = owner.span.filter(|_| owner.message_key.trim().is_empty()) {
        let help =
            "every failure needs a message; name one, such as `api.error.auth.token_expired`";
        return report.add(
            Finding::new(Rule::MessageMissing, span, "the message key is empty").with_help(help),
        );
    }
    let Some(default) = draft.texts.default.map(|position| &draft.texts.locales[position]) else {
        return;
    };
    let lacks_text = |locale: &&LocaleTexts| locale.readable && owner.text_in(locale).is_none();
    if lacks_text(&default) {
        return report.add(missing(Rule::MessageMissing, owner, default, report));
    }
    if report.is_active(Rule::TranslationMissing, owner.code.map(|code| code.as_str())) {
        let begun = draft.texts.locales.iter().filter(|locale| !locale.messages.is_empty());
        for locale in begun.filter(lacks_text) {
            report.add(missing(Rule::TranslationMissing, owner, locale, report));
        }
    }
}

/// A locale that has just been added gets one finding, and not one for each key.
fn untranslated_locales(draft: &Draft) -> impl Iterator<Item = Finding> {
    let locales = &draft.texts.locales;
    let wanted = draft.texts.default.map_or(0, |position| locales[position].messages.len());
    let empty =
        locales.iter().filter(move |it| wanted > 0 && it.readable && it.messages.is_empty());
    empty.map(|LocaleTexts { tag, path, .. }| {
        let message = format!("`{tag}` has no text for any message yet");
        Finding::new(Rule::TranslationMissing, path.span, message).with_help(format!(
            "`faultbook translations export --locale {tag} --out {tag}.csv` writes a sheet to fill in"
        ))
    })
}

/// YAML reads `{expired: Sorry, please sign in.}` as the text "Sorry" and one more key.
fn cut_by_comma(key: &str, scalar: Span, sources: &Sources) -> Option<Finding> {
    let text = sources.text(scalar.file);
    let after = text.get(scalar.bytes().end..)?.trim_start_matches(' ').strip_prefix(',')?;
    let is_quoted = text[scalar.bytes()].starts_with(['"', '\'']);
    let mut lines = after.split([',', '}']).next()?.lines().map(str::trim);
    let next = lines.find(|line| !line.is_empty() && !line.starts_with('#'))?;
    let next_key = next.split_once(": ").map(|(key, _)| key).or(next.strip_suffix(':'));
    let is_entry =
        next.starts_with(['"', '\'']) || next_key.is_some_and(|it| !it.trim().contains(' '));
    let comma = text.len() - after.len() - 1;
    (!is_quoted && !is_entry).then(|| {
        let message = format!("YAML ends `{key}` at this comma");
        Finding::new(Rule::Syntax, Span::new(scalar.file, comma..comma + 1), message)
            .with_help("put the message in quotes")
    })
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

fn missing(rule: Rule, owner: &Owner<'_>, locale: &LocaleTexts, report: &Report) -> Finding {
    let &Owner { message_key: key, span, code, .. } = owner;
    let role = if code.is_some() { "" } else { "the fallback message " };
    let message = format!("{role}`{key}` has no text in `{}`", locale.tag);
    let finding = owner.claim(Finding::new(rule, span.unwrap_or(locale.path.span), message));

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
