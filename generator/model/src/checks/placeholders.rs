//! A message's placeholders are its descriptor's context keys, and nothing else.

use std::cell::LazyCell;

use foldhash::{HashMap, HashSet};

use super::owner::Owner;
use crate::{
    ContextKind, Finding, Report, Rule, Span,
    draft::{Draft, Places},
    message::{
        Message, Part,
        foreign::{self, Kind, Syntax},
    },
};

pub(super) fn check(draft: &Draft, report: &mut Report) {
    for owner in Owner::all(draft) {
        check_owner(draft, &owner, report);
    }
}

fn check_owner(draft: &Draft, owner: &Owner<'_>, report: &mut Report) {
    let allowed: HashSet<&str> = owner.context.iter().map(|key| key.as_str()).collect();
    let mut shown = HashSet::default();
    let mut is_fully_known = draft.texts.default.is_some();

    for (position, locale) in draft.texts.locales.iter().enumerate() {
        let text = owner.text_in(locale);
        let Some((message, span)) = text.and_then(|text| Some((text.value.as_ref()?, text.span)))
        else {
            is_fully_known &=
                text.is_none() && locale.readable && draft.texts.default != Some(position);
            continue;
        };
        let is_foreign = |kind: &Kind<'_>| match *kind {
            // The parser reports `{{name}}`, except as a branch that holds one argument.
            Kind::Percent | Kind::DoubleBraces(_) => false,
            // Laravel gives every plural a `:count`.
            Kind::Marked(name) => name == "count" || allowed.contains(name),
            Kind::Rails(name, _) if draft.context_keys.kind_of(name) == ContextKind::String => true,
            _ => !kind.may_be_percentage(&locale.tag),
        };
        foreign_placeholders(owner, message, span, is_foreign, report);
        let offsets = LazyCell::new(|| argument_offsets(&message.source));
        let mut places = None;
        for (key, part) in message.walk().filter_map(|part| Some((part.key()?, part))) {
            shown.insert(key);
            let problem = if allowed.contains(key) {
                wrong_kind(draft, key, part)
            } else {
                Some(not_allowed(owner, key, report))
            };
            if let Some((problem, help)) = problem {
                is_fully_known = false;
                let places = places
                    .get_or_insert_with(|| Places::new(&report.sources, span, &message.source));
                let span = offsets.get(key).map_or(span, |&at| places.of(at..at + key.len()));
                let message = format!("`{}` in `{}` {problem}", owner.message_key, locale.tag);
                report.add(Finding::new(Rule::MessageArgument, span, message).with_help(help));
            }
        }
    }

    // Only the envelope is for showing alone. A live API sends what its apps already read.
    let is_envelope = draft.wire.as_ref().is_some_and(|it| it.wire.is_envelope);
    let Some(code) = owner.code.filter(|_| is_fully_known && is_envelope) else { return };
    for key in owner.context.iter().filter(|key| !shown.contains(key.as_str())) {
        report.add(
            Finding::new(
                Rule::ContextKeyUnused,
                key.span,
                format!("`{code}` sends `{key}`, but no message shows it"),
            )
            .with_help(format!(
                "show it as `{{{key}}}` in `{}`, or stop sending it",
                owner.message_key
            ))
            .about(code.as_str()),
        );
    }
}

/// The problem and its fix.
type Advice = (String, String);

fn not_allowed(owner: &Owner<'_>, key: &str, report: &Report) -> Advice {
    let Some(code) = owner.code else {
        return (
            format!("is a fallback, which has no `{key}` to show"),
            "remove the placeholder".to_owned(),
        );
    };
    let help = report
        .did_you_mean(key, owner.context.iter().map(|key| key.as_str()))
        .unwrap_or_else(|| {
            if crate::names::is_context_key(key) {
                format!(
                    "add `{key}` to the code's `messageArgContextKeys`, or remove the placeholder"
                )
            } else {
                "a placeholder is the name of one of the code's `messageArgContextKeys`".to_owned()
            }
        });
    (format!("shows `{key}`, which `{code}` does not send"), help)
}

fn wrong_kind(draft: &Draft, key: &str, part: &Part) -> Option<Advice> {
    let usage = match (part, draft.context_keys.kind_of(key)) {
        (_, ContextKind::Number) | (Part::Number { .. }, ContextKind::Either) => return None,
        (Part::Plural { .. }, _) => "a plural",
        (Part::Number { .. }, _) => "a number format",
        _ => return None,
    };
    Some((
        format!("has {usage} of `{key}`, which is not declared a number"),
        format!("set `contextKeys: {{ {key}: number }}`"),
    ))
}

/// Where each name first follows a brace.
fn argument_offsets(source: &str) -> HashMap<&str, usize> {
    let mut offsets = HashMap::default();
    for (brace, _) in source.match_indices('{') {
        let inside = &source[brace + 1..];
        if let Some(end) =
            inside.find(['{', '}', ',']).filter(|&end| !inside[end..].starts_with('{'))
        {
            offsets.entry(&inside[..end]).or_insert(brace + 1);
        }
    }
    offsets
}

fn foreign_placeholders(
    owner: &Owner<'_>,
    message: &Message,
    scalar: Span,
    is_foreign: impl Fn(&Kind<'_>) -> bool,
    report: &mut Report,
) {
    let source = &message.source;
    let finding = |span: Span, problem: &str, help: String| {
        let problem = format!("in `{}`, {problem}", owner.message_key);
        owner.claim(Finding::new(Rule::MessageForeignPlaceholder, span, problem).with_help(help))
    };
    let example = |index: usize| owner.context.get(index).map_or("name", |key| key);
    let mut places = None;
    for (index, found) in Syntax::ANY.find(source).filter(|it| is_foreign(&it.kind)).enumerate() {
        let help = match found.kind {
            Kind::Nesting(_) | Kind::Link { .. } => {
                "write out the text that it refers to".to_owned()
            }
            _ => format!(
                "name one of the code's `messageArgContextKeys`, as in `{{{}}}`",
                example(index)
            ),
        };
        let problem = format!("`{}` is not an ICU placeholder", &source[found.bytes.clone()]);
        let places = places.get_or_insert_with(|| Places::new(&report.sources, scalar, source));
        report.add(finding(places.of(found.bytes), &problem, help));
    }
    if foreign::has_plural_forms(source) {
        let count = owner.context.first().map_or("count", |key| key);
        let help = format!("write `{{{count}, plural, one {{...}} other {{...}}}}`");
        report.add(finding(scalar, "the forms between `|` would all be shown", help));
    }
}
