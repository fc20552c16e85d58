//! A message's placeholders are its descriptor's context keys, and nothing else.

use foldhash::HashSet;

use crate::{
    ContextKind, Finding, Report, Rule, Span,
    draft::{Draft, span_within},
    message::{Message, Part, foreign::printf_placeholders},
    syntax::Text,
};

pub(super) fn check(draft: &Draft, report: &mut Report) {
    for (code, descriptor) in draft.errors.iter() {
        if let Some(key) = &descriptor.message_key {
            let owner =
                Owner { code: Some(code), message_key: key, context: descriptor.context_keys() };
            check_owner(draft, &owner, report);
        }
    }
    for (_, surface) in draft.surfaces.iter() {
        check_owner(
            draft,
            &Owner { code: None, message_key: surface.fallback_key(), context: &[] },
            report,
        );
    }
}

/// What shows a message: a code, or else a client's fallback.
struct Owner<'a> {
    code: Option<&'a Text>,
    message_key: &'a str,
    context: &'a [Text],
}

fn check_owner(draft: &Draft, owner: &Owner<'_>, report: &mut Report) {
    let allowed: HashSet<&str> = owner.context.iter().map(|key| key.as_str()).collect();
    let mut shown = HashSet::default();
    let mut is_fully_known = draft.texts.default.is_some();

    for (position, locale) in draft.texts.locales.iter().enumerate() {
        let text = locale.messages.get(owner.message_key);
        let Some((message, span)) = text.and_then(|text| Some((text.value.as_ref()?, text.span)))
        else {
            is_fully_known &=
                text.is_none() && locale.readable && draft.texts.default != Some(position);
            continue;
        };
        foreign_placeholders(owner, message, span, report);
        for (key, part) in message.walk().filter_map(|part| Some((part.key()?, part))) {
            shown.insert(key);
            let problem = if allowed.contains(key) {
                wrong_kind(draft, key, part)
            } else {
                Some(not_allowed(owner, key, report))
            };
            if let Some((problem, help)) = problem {
                is_fully_known = false;
                let span = span_of_argument(message, span, key, report);
                let message = format!("`{}` in `{}` {problem}", owner.message_key, locale.tag);
                report.add(Finding::new(Rule::MessageArgument, span, message).with_help(help));
            }
        }
    }

    let Some(code) = owner.code.filter(|_| is_fully_known) else { return };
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

fn span_of_argument(message: &Message, scalar: Span, key: &str, report: &Report) -> Span {
    let written = [format!("{{{key}}}"), format!("{{{key},")];
    let start = written.iter().filter_map(|opening| message.source.find(opening)).min();
    start.map_or(scalar, |start| {
        span_within(&report.sources, scalar, &message.source, start + 1..start + 1 + key.len())
    })
}

fn foreign_placeholders(owner: &Owner<'_>, message: &Message, scalar: Span, report: &mut Report) {
    for (index, bytes) in printf_placeholders(&message.source).enumerate() {
        let placeholder = &message.source[bytes.clone()];
        let span = span_within(&report.sources, scalar, &message.source, bytes);
        let example = owner.context.get(index).map_or("name", |key| key);
        let problem =
            format!("in `{}`, `{placeholder}` is not an ICU placeholder", owner.message_key);
        let mut finding = Finding::new(Rule::MessageForeignPlaceholder, span, problem).with_help(
            format!("name one of the code's `messageArgContextKeys`, as in `{{{example}}}`"),
        );
        finding.subject = owner.code.map(Text::to_string);
        report.add(finding);
    }
}
