//! Checks each record's fields, and makes descriptors of those that are whole.

use std::{collections::BTreeMap, fmt};

use faultbook_model::{Finding, Level, Report, Rule, Span, limits::MAX_ERRORS, names};

use crate::{
    Text,
    messages::{Wording, locale_tag},
    read::{Field, Record, unreadable},
};

const FIELDS: [(FieldName, &str); 6] = [
    (FieldName::Code, "code"),
    (FieldName::Source, "source"),
    (FieldName::Surfaces, "surfaces"),
    (FieldName::Action, "action"),
    (FieldName::MessageKey, "messageKey"),
    (FieldName::Context, "messageArgContextKeys"),
];

pub(crate) struct Descriptor {
    pub code: Text,
    pub source: Text,
    pub surfaces: Vec<Text>,
    pub action: Text,
    pub message_key: Text,
    pub context: Vec<Text>,
    /// The texts that stand in the record itself, each with its locale, in the file's order.
    pub own_texts: Vec<(String, Option<Text>)>,
    /// Its message in each locale, once those are converted.
    pub wordings: Vec<Option<Wording>>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum FieldName {
    Code,
    Source,
    Surfaces,
    Action,
    MessageKey,
    Context,
    /// `message.LOCALE`.
    Message(String),
}

impl FieldName {
    pub const REQUIRED: [Self; 4] = [Self::Code, Self::Source, Self::Surfaces, Self::Action];

    /// Forgives case and spacing, and the `error_` with which the wire spells the same fields.
    pub fn parse(written: &str) -> Option<Self> {
        let letters: String = written.chars().filter(|c| c.is_alphanumeric()).collect();
        let letters = letters.to_lowercase();
        let bare = letters.strip_prefix("error").unwrap_or(&letters);
        if let Some((field, _)) = FIELDS.iter().find(|(_, name)| name.eq_ignore_ascii_case(bare)) {
            return Some(field.clone());
        }
        let (word, rest) = written.trim().split_at_checked("message".len())?;
        let tag = rest.trim_matches(|c: char| !c.is_alphanumeric());
        // Without the dot, `message arg` and the like would pass for three-letter languages.
        let is_clear =
            rest.starts_with('.') || tag.split(['-', '_']).next()?.len() == 2 && tag != rest;
        (word.eq_ignore_ascii_case("message") && is_clear)
            .then(|| locale_tag(tag).map(Self::Message))?
    }
}

impl fmt::Display for FieldName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Message(locale) => write!(formatter, "message.{locale}"),
            _ => FIELDS
                .iter()
                .filter(|(it, _)| it == self)
                .try_for_each(|(_, name)| name.fmt(formatter)),
        }
    }
}

/// The descriptors, sorted by code, or `None` when there are none or too many.
pub(crate) fn from_records(records: Vec<Record>, report: &mut Report) -> Option<Vec<Descriptor>> {
    if let Some(excess) = records.get(MAX_ERRORS) {
        let problem = format!("there are more errors than the limit of {MAX_ERRORS}");
        report.add(*unreadable(excess.span, problem, "split the list into several catalogs"));
        return None;
    }
    let mut by_code = BTreeMap::<String, Descriptor>::new();
    for record in records {
        let name = label(&record);
        match descriptor(record, report) {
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

type Checked<T> = Result<T, Box<Finding>>;

fn descriptor(record: Record, report: &mut Report) -> Checked<Descriptor> {
    let mut fields = Fields::sort(record.span, record.fields?, report)?;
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
    let source = fields.name(&FieldName::Source)?;
    let action = fields.name(&FieldName::Action)?;
    let surfaces =
        fields.list(&FieldName::Surfaces)?.ok_or_else(|| fields.missing(&FieldName::Surfaces))?;
    surfaces.iter().try_for_each(|surface| upper_snake(surface, "surface", Rule::Syntax))?;
    let context = fields.list(&FieldName::Context)?.unwrap_or_default();
    if let Some(key) = context.iter().find(|key| !names::is_context_key(key)) {
        let help = "start with an ASCII letter, and go on with letters, digits or `_`";
        return Err(unreadable(key.span, format!("`{key}` cannot be a context key"), help));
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
    Ok(Descriptor {
        code,
        source,
        surfaces,
        action,
        message_key,
        context,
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
    Err(Box::new(
        finding.with_help("use A to Z, digits and single underscores, as in `LOGIN_REQUIRED`"),
    ))
}

/// One record's known fields.
struct Fields {
    record: Span,
    known: Vec<(FieldName, Span, Field)>,
}

impl Fields {
    fn sort(record: Span, written: Vec<(Text, Field)>, report: &mut Report) -> Checked<Self> {
        let (mut known, mut seen) = (Vec::new(), BTreeMap::new());
        for (title, value) in written {
            match FieldName::parse(&title) {
                Some(name) => {
                    if let Some(first) = seen.insert(name.clone(), title.span) {
                        return Err(Box::new(Finding::duplicate(
                            format_args!("`{name}`"),
                            first,
                            title.span,
                        )));
                    }
                    known.push((name, title.span, value));
                }
                None if matches!(value, Field::Blank) => {}
                None => report_extra_field(&title, report),
            }
        }
        Ok(Self { record, known })
    }

    fn take(&mut self, name: &FieldName) -> Option<(Span, Field)> {
        let (_, span, value) =
            self.known.remove(self.known.iter().position(|(it, ..)| it == name)?);
        Some((span, value))
    }

    fn text(&mut self, name: &FieldName) -> Checked<Option<Text>> {
        self.take(name).map_or(Ok(None), |(span, value)| one_text(name, span, value))
    }

    fn name(&mut self, field: &FieldName) -> Checked<Text> {
        let name = self.text(field)?.ok_or_else(|| self.missing(field))?;
        upper_snake(&name, field, Rule::Syntax).map(|()| name)
    }

    fn list(&mut self, name: &FieldName) -> Checked<Option<Vec<Text>>> {
        match self.take(name).map(|(_, value)| value) {
            None | Some(Field::Blank) => Ok(None),
            Some(Field::Text(only)) => Ok(Some(vec![only])),
            Some(Field::List(items)) => Ok(Some(items)),
            Some(Field::Unreadable(why)) => Err(why),
        }
    }

    fn messages(self) -> Checked<Vec<(String, Option<Text>)>> {
        let message = |(name, span, value): (FieldName, Span, Field)| match &name {
            FieldName::Message(locale) => {
                Some(one_text(&name, span, value).map(|text| (locale.clone(), text)))
            }
            _ => None,
        };
        self.known.into_iter().filter_map(message).collect()
    }

    fn missing(&self, name: &FieldName) -> Box<Finding> {
        unreadable(self.record, format!("it has no `{name}`"), "fill it in")
    }
}

fn one_text(name: &FieldName, span: Span, value: Field) -> Checked<Option<Text>> {
    match value {
        Field::Blank => Ok(None),
        Field::Text(text) => Ok(Some(text).filter(|text| !text.trim().is_empty())),
        Field::List(_) => Err(unreadable(span, format!("`{name}` is a list"), "give one value")),
        Field::Unreadable(why) => Err(why),
    }
}

fn report_extra_field(title: &Text, report: &mut Report) {
    let finding =
        Finding::new(Rule::DescriptorField, title.span, format!("`{title}` is not carried over"));
    if title.eq_ignore_ascii_case("message") {
        return report.add(finding.with_help("name its language, as in `message.en`"));
    }
    let names = FIELDS.map(|(_, name)| name);
    let help = report.did_you_mean(title, names);
    let help = help.unwrap_or_else(|| format!("a descriptor has only {}", names.join(", ")));
    report.add_at(Level::Warn, finding.with_help(help));
}
