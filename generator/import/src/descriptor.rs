//! Checks each record's fields, and makes descriptors of those that are whole.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use faultbook_model::{Finding, Level, Report, Rule, limits::MAX_ERRORS, names};

use crate::{
    Text,
    fields::{Checked, Extras, Fields},
    read::{Field, FieldName, Record, unreadable},
};

pub(crate) struct ImportedError {
    pub code: Text,
    pub source: Text,
    pub surfaces: Vec<Text>,
    pub action: Text,
    pub message_key: Text,
    pub context: Vec<Text>,
    /// Whether the list says which keys there are, even if none. Otherwise the texts do.
    pub lists_context: bool,
    /// The texts that stand in the record itself, by locale.
    pub own_texts: BTreeMap<String, Text>,
    /// Its message in each locale, once those are converted.
    pub wordings: Vec<Option<Wording>>,
}

/// One message in one locale.
pub(crate) struct Wording {
    pub icu: Text,
    /// The context keys that it shows.
    pub shown: BTreeSet<String>,
    /// Those of them that must be numbers.
    pub counted: BTreeSet<String>,
    /// Whether this is the fallback text, in the place of one that is missing.
    pub is_stand_in: bool,
}

/// The descriptors, sorted by code, or `None` when there are none or too many.
pub(crate) fn from_records(
    records: Vec<Record>,
    report: &mut Report,
) -> Option<Vec<ImportedError>> {
    if let Some(excess) = records.get(MAX_ERRORS) {
        let problem = format!("there are more errors than the limit of {MAX_ERRORS}");
        report.add(*unreadable(excess.span, problem, "split the list into several catalogs"));
        return None;
    }
    let mut by_code = BTreeMap::<String, ImportedError>::new();
    let mut extras = Extras::default();
    for record in records {
        let name = label(&record);
        match descriptor(record, &mut extras, report) {
            Ok(later) => {
                let code = later.code.clone();
                let earlier = by_code.insert(code.to_string(), later);
                // One object may reach the catalog through two spreads.
                if let Some(earlier) = earlier.filter(|earlier| earlier.code.span != code.span) {
                    let finding =
                        Finding::duplicate(format_args!("`{code}`"), earlier.code.span, code.span);
                    report.add(finding.with_help("only the later of the two is imported"));
                }
            }
            Err(finding) => report.add(left_out(&name, *finding)),
        }
    }
    extras.report(report);
    Some(by_code.into_values().collect::<Vec<_>>()).filter(|descriptors| !descriptors.is_empty())
}

/// Says in the finding itself that `what` is missing from the result.
pub(crate) fn left_out(what: &str, mut finding: Finding) -> Finding {
    finding.message = format!("{what} is left out: {}", finding.message);
    finding
}

fn label(record: &Record) -> String {
    let in_field = || {
        record.fields.as_ref().ok()?.iter().find_map(|(name, value)| match value {
            Field::Text(code) if FieldName::parse(name) == Some(FieldName::Code) => Some(code),
            _ => None,
        })
    };
    record
        .key
        .as_ref()
        .or_else(in_field)
        .map_or("this entry".to_owned(), |code| format!("`{code}`"))
}

fn descriptor(record: Record, extras: &mut Extras, report: &mut Report) -> Checked<ImportedError> {
    let mut fields = Fields::sort(record.span, record.fields?, extras)?;
    let code = match (fields.text(&FieldName::Code)?, record.key) {
        (Some(code), Some(key)) if *code == *key => key,
        (Some(code), Some(key)) if names::is_upper_snake(&code) => {
            let message = format!("`{key}` is imported as `{code}`, the code that it sends");
            report.add_at(Level::Warn, Finding::new(Rule::CodeFormat, code.span, message));
            code
        }
        (code, key) => code.or(key).ok_or_else(|| fields.missing(&FieldName::Code))?,
    };
    upper_snake(&code, "code", Rule::CodeFormat)?;
    let source = required_name(&mut fields, &FieldName::Source)?;
    let action = required_name(&mut fields, &FieldName::Action)?;
    let surfaces =
        fields.list(&FieldName::Surfaces)?.ok_or_else(|| fields.missing(&FieldName::Surfaces))?;
    surfaces.iter().try_for_each(|surface| upper_snake(surface, "surface", Rule::NameFormat))?;
    let context = fields.list(&FieldName::Context)?;
    let (lists_context, context) = (context.is_some(), context.unwrap_or_default());
    if let Some(key) = context.iter().find(|key| !names::is_context_key(key)) {
        let help = "start with an ASCII letter, and go on with letters, digits or `_`";
        let message = format!("`{key}` cannot be a context key");
        return Err(Finding::new(Rule::NameFormat, key.span, message).with_help(help).into());
    }
    let message_key = fields.text(&FieldName::MessageKey)?;
    let own_texts = fields.messages()?;
    let message_key = message_key.unwrap_or_else(|| {
        let key = format!("api.error.{}", code.to_lowercase());
        if own_texts.is_empty() {
            let message = format!("`{code}` has no `messageKey`, and is given `{key}`");
            report.add_at(Level::Warn, Finding::new(Rule::MessageMissing, code.span, message));
        }
        code.span.holding(key)
    });
    if surfaces.is_empty() {
        let message = format!("`{code}` lists no surface, so it is in no client's contract");
        let finding = Finding::new(Rule::SurfaceUnreachable, code.span, message);
        report.add_at(
            Level::Warn,
            finding.with_help("that is right only if it goes from server to server"),
        );
    }
    Ok(ImportedError {
        code,
        source,
        surfaces,
        action,
        message_key,
        context,
        lists_context,
        own_texts,
        wordings: Vec::new(),
    })
}

/// A name on the wire is never respelt: installed clients know it as it is.
fn upper_snake(name: &Text, role: impl fmt::Display, rule: Rule) -> Checked<()> {
    if names::is_upper_snake(name) {
        return Ok(());
    }
    let finding =
        Finding::new(rule, name.span, format!("the {role} `{name}` is not upper snake case"));
    let help = "start with a letter, and use only A to Z, digits and single underscores";
    Err(Box::new(finding.with_help(help)))
}

fn required_name(fields: &mut Fields, field: &FieldName) -> Checked<Text> {
    let name = fields.text(field)?.ok_or_else(|| fields.missing(field))?;
    upper_snake(&name, field, Rule::NameFormat).map(|()| name)
}
