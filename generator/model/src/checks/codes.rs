//! The rules on a code and its descriptor.

use foldhash::HashMap;

use crate::{
    Finding, Report, Rule,
    draft::Draft,
    names,
    syntax::{Text, WrittenError},
};

pub(super) fn check(draft: &Draft, report: &mut Report) {
    for (code, descriptor) in draft.errors.iter() {
        report.extend(code_field(code, descriptor));
        report.extend(prefix(code, descriptor, draft));
    }
    retired(draft, report);
    redundant(draft, report);
    boundary_context(draft, report);
}

fn code_field(code: &Text, descriptor: &WrittenError) -> Option<Finding> {
    let field = descriptor.code.as_ref().filter(|field| field.value != code.value)?;
    Some(if field.parse::<i64>().is_ok() {
        Finding::new(Rule::DescriptorField, field.span, format!("`{field}` is a numeric code"))
            .with_help(format!(
                "the key `{code}` is the code; a number that is on the wire is its `wireCode`"
            ))
    } else {
        Finding::new(
            Rule::CodeFormat,
            field.span,
            format!("`code` is `{field}`, but its key is `{code}`"),
        )
        .with_related(code.span, "the key")
        .with_help("make the two equal, or remove the optional `code`")
    })
}

fn prefix(code: &Text, descriptor: &WrittenError, draft: &Draft) -> Option<Finding> {
    let source = descriptor.source.as_ref()?;
    let has_prefix = code.strip_prefix(source.as_str()).is_some_and(|rest| rest.starts_with('_'));
    // A misspelt code or source has its own finding, and fixing that may fix this.
    if has_prefix || !names::is_upper_snake(code) || !draft.sources.contains(source) {
        return None;
    }
    let help = if code.value == source.value {
        format!("add the cause, as in `{source}_NOT_FOUND`")
    } else {
        format!("rename it to `{source}_{code}`, or change its source")
    };
    let message = format!("`{code}` is not its source, `{source}_`, followed by a cause");
    Some(
        Finding::new(Rule::CodePrefix, code.span, message)
            .with_related(source.span, "its source")
            .with_help(help)
            .about(code.as_str()),
    )
}

fn retired(draft: &Draft, report: &mut Report) {
    for retired in draft.retired.iter() {
        if let Some((code, _)) =
            draft.errors.position(retired).map(|position| draft.errors.at(position))
        {
            report.add(
                Finding::new(Rule::CodeRetired, code.span, format!("`{code}` is retired"))
                    .with_related(retired.span, "retired here")
                    .with_help(
                        "choose a new code; installed apps may still give this one its old meaning",
                    )
                    .about(code.as_str()),
            );
        }
    }
}

fn redundant(draft: &Draft, report: &mut Report) {
    let mut first_with = HashMap::default();
    first_with.reserve(draft.errors.len());
    // A `wireCode` is one that a live API sends already, and so cannot be merged with another.
    for (code, descriptor) in draft.errors.iter().filter(|(_, it)| it.wire_code.is_none()) {
        let Some(meaning) = meaning(descriptor) else { continue };
        let first = *first_with.entry(meaning).or_insert(code);
        if first.value != code.value && report.is_active(Rule::CodeRedundant, Some(first)) {
            report.add(
                Finding::new(
                    Rule::CodeRedundant,
                    code.span,
                    format!("`{code}` says nothing that `{first}` does not"),
                )
                .with_related(first.span, "same source, action, message key and arguments")
                .with_help("use one code for both, or give this one its own message or action")
                .about(code.as_str()),
            );
        }
    }
}

/// All that a client can tell two codes apart by.
fn meaning(descriptor: &WrittenError) -> Option<([&str; 3], Vec<&str>)> {
    let [source, action, key] =
        [&descriptor.source, &descriptor.action, &descriptor.message_key].map(Option::as_ref);
    let mut arguments: Vec<_> = descriptor.context_keys().iter().map(|key| key.as_str()).collect();
    arguments.sort_unstable();
    Some(([source?, action?, key?].map(|text| text.as_str()), arguments))
}

fn boundary_context(draft: &Draft, report: &mut Report) {
    for code in draft.boundary.codes() {
        if let Some(key) =
            draft.errors.get(code).and_then(|descriptor| descriptor.context_keys().first())
        {
            report.add(
                Finding::new(
                    Rule::BoundaryContext,
                    code.span,
                    format!("the boundary code `{code}` has context keys"),
                )
                .with_related(key.span, "the framework has no value to send for this")
                .with_help("name a code without `messageArgContextKeys`"),
            );
        }
    }
}
