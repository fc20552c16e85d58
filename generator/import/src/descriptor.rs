//! Descriptors, and how they are made of a list in the policy's shape: each record must be whole.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use faultbook_model::{Finding, Level, Report, Rule, Spanned, names, wire::Atom};

use crate::{
    Text,
    fields::{Checked, Extras, Fields},
    read::{Field, FieldName, Record},
};

pub(crate) struct ImportedError {
    pub code: Text,
    /// Its code on the wire, unless that is its name.
    pub wire_code: Option<Spanned<Atom<'static>>>,
    pub status: Option<Spanned<u16>>,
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

impl ImportedError {
    /// Its code as readers compare it.
    pub fn wire_text(&self) -> Cow<'_, str> {
        let own = self.wire_code.as_ref().and_then(|code| code.borrowed().into_text());
        own.unwrap_or(self.code.as_str().into())
    }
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

/// Whether at least half of `records` are descriptors as the error policy has them.
pub(crate) fn are_in_policy_shape(records: &[Record]) -> bool {
    let is_descriptor = |record: &Record| {
        let has = |name| field(record, &name).is_some();
        let code = field(record, &FieldName::Code).and_then(Field::scalar).or(record.key.as_ref());
        [FieldName::Source, FieldName::Surfaces, FieldName::Action].into_iter().all(has)
            && !has(FieldName::WireCode)
            && code.is_some_and(|code| names::is_upper_snake(code))
    };
    let readable = || records.iter().filter(|record| record.fields.is_ok());
    readable().filter(|record| is_descriptor(record)).count() * 2 >= readable().count()
}

fn field<'r>(record: &'r Record, name: &FieldName) -> Option<&'r Field> {
    let mut fields = record.fields.iter().flatten();
    fields.find(|(title, _)| FieldName::parse(title).as_ref() == Some(name)).map(|(_, value)| value)
}

/// The envelope has no statuses, and no name but the code.
fn role(title: &str) -> Option<FieldName> {
    use FieldName::{Description, Name, Status, WireCode};
    FieldName::parse(title).filter(|it| !matches!(it, Description | Name | Status | WireCode))
}

/// The descriptors, sorted by code.
pub(crate) fn from_records(records: Vec<Record>, report: &mut Report) -> Vec<ImportedError> {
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
    by_code.into_values().collect()
}

/// Says in the finding itself that `what` is missing from the result.
pub(crate) fn left_out(what: &str, mut finding: Finding) -> Finding {
    finding.message = format!("{what} is left out: {}", finding.message);
    finding
}

pub(crate) fn label(record: &Record) -> String {
    let code = record.key.as_ref().or_else(|| field(record, &FieldName::Code)?.scalar());
    code.map_or("this entry".to_owned(), |code| format!("`{code}`"))
}

pub(crate) fn default_message_key(code: &str) -> String {
    format!("api.error.{}", code.to_lowercase())
}

pub(crate) fn context_keys(fields: &mut Fields) -> Checked<Option<Vec<Text>>> {
    let keys = fields.list(&FieldName::Context)?;
    if let Some(key) = keys.iter().flatten().find(|key| !names::is_context_key(key)) {
        let help = "start with an ASCII letter, and go on with letters, digits or `_`";
        let message = format!("`{key}` cannot be a context key");
        return Err(Finding::new(Rule::NameFormat, key.span, message).with_help(help).into());
    }
    Ok(keys)
}

fn descriptor(record: Record, extras: &mut Extras, report: &mut Report) -> Checked<ImportedError> {
    let mut fields = Fields::sort(record.span, record.fields?, role)?;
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
    let context = context_keys(&mut fields)?;
    let (lists_context, context) = (context.is_some(), context.unwrap_or_default());
    let message_key = fields.text(&FieldName::MessageKey)?;
    fields.extras.drain(..).for_each(|title| extras.note(title));
    let own_texts = fields.messages()?;
    let message_key = message_key.unwrap_or_else(|| {
        let key = default_message_key(&code);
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
        wire_code: None,
        status: None,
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
