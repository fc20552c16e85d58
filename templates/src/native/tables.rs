//! One client's catalog as JSON, which each runtime parses when it first needs it.
//!
//! To a compiler a table is one string, so thousands of codes cost it nothing.

use std::{collections::BTreeMap, fmt::Write};

use faultbook_model::{
    ClientView, ContextKey, Descriptor,
    message::{
        NumberStyle, Part,
        plural::{Form, Relation},
    },
    wire::{Piece, Slot, Template, envelope, status},
    words::is_unseen,
};
use serde_json::{Map, Value, json};

use crate::locale_facts::LocaleFacts;

/// Each table can stand as it is in a raw string of Kotlin, Swift or Dart.
pub(super) struct Tables<'a> {
    /// The wire and the errors.
    pub contract: String,
    /// What choosing a locale takes.
    pub languages: String,
    /// Each locale's tag and texts.
    pub locales: Vec<(&'a str, String)>,
}

impl<'a> Tables<'a> {
    /// `symbols` says how a locale writes numbers, for a platform that does not know.
    pub fn new(view: &ClientView<'a>, symbols: Option<fn(&str) -> Value>) -> Self {
        let locales = view.translations().map(|translation| {
            let texts = translation.translated;
            let forms = texts.plural_rule.iter().flat_map(|rule| &rule.forms);
            let mut head = json!({
                "fallback": translation.fallback,
                "plurals": Value::from_iter(forms.map(form)),
            });
            if let Some(symbols) = symbols {
                head["symbols"] = symbols(texts.tag);
            }
            let rows = texts.messages.iter().map(|(error, it)| (&*error.code, message(&it.parts)));
            (texts.tag, table(&head, "messages", rows))
        });
        Self { locales: locales.collect(), contract: contract(view), languages: languages(view) }
    }
}

fn contract(view: &ClientView<'_>) -> String {
    let wire = &view.catalog.wire;
    let statuses = view.errors.iter().filter_map(|error| error.status).chain([status::ANY_FAILURE]);
    let reasons = statuses.filter(|_| wire.has(Slot::Reason)).map(|it| (it, status::reason(it)));
    let head = json!({
        "isEnvelope": wire.is_envelope,
        "sendsContext": wire.failure.has(Slot::Context),
        "success": template(&wire.success),
        "successMarks": wire.success_marks.as_ref().map(template),
        "failure": template(&wire.failure),
        "field": wire.field.as_ref().map(template),
        "contentType": wire.content_type,
        "actions": Value::from_iter(wire.actions.iter().map(|(at, it)| (at.to_string(), &**it))),
        "reasons": BTreeMap::from_iter(reasons),
        "sampleStatus": if wire.is_envelope { envelope::STATUS } else { status::ANY_FAILURE },
    });
    table(&head, "errors", view.errors.iter().map(|error| (&*error.code, descriptor(error))))
}

/// `[source, action, status, code, {key: kind}]`. The kind of an optional key ends in `?`.
fn descriptor(error: &Descriptor) -> Value {
    let keys = error.context.iter().map(|ContextKey { name, kind, is_optional }| {
        (name, format!("{}{}", kind.name(), if *is_optional { "?" } else { "" }))
    });
    json!([error.source, error.action, error.status, error.declared().code, Value::from_iter(keys)])
}

/// `[kind, ...]`. An object's members are a list, since readers go through them in order.
fn template(body: &Template<'_>) -> Value {
    match body {
        Template::Constant(atom) => json!(["constant", atom]),
        Template::Slot(slot) => json!(["slot", slot.name()]),
        Template::Text(pieces) => {
            let pieces = pieces.iter().map(|piece| match piece {
                Piece::Literal(text) => json!(["constant", text]),
                Piece::Slot(slot) => json!(["slot", slot.name()]),
            });
            json!(["text", Value::from_iter(pieces)])
        }
        Template::List(items) => json!(["list", Value::from_iter(items.iter().map(template))]),
        Template::Object(members, spread) => {
            let members = members.iter().map(|(key, member)| json!([key, template(member)]));
            json!(["object", Value::from_iter(members), spread.map(Slot::name)])
        }
    }
}

fn languages(view: &ClientView<'_>) -> String {
    let LocaleFacts { synonyms, scripts, regions, parents } = LocaleFacts::of(view.catalog);
    raw(&json!({
        "default": view.catalog.default_locale().map(|locale| &locale.tag),
        "tags": Vec::from_iter(view.catalog.locales.iter().map(|locale| &locale.tag)),
        "synonyms": synonyms,
        "scripts": scripts,
        "regions": regions,
        "parents": parents,
    }))
}

/// A text, a list of messages, or `{kind, key, ...}` for a part that reads a value.
fn message(parts: &[Part]) -> Value {
    match parts {
        [only] => part(only),
        _ => parts.iter().map(part).collect(),
    }
}

fn part(part: &Part) -> Value {
    let (kind, offset) = match part {
        Part::Text(text) => return json!(text),
        Part::Argument(_) => ("text", 0),
        Part::Number { style: NumberStyle::Decimal, .. } => ("decimal", 0),
        Part::Number { style: NumberStyle::Integer, .. } => ("integer", 0),
        Part::Number { style: NumberStyle::Percent, .. } => ("percent", 0),
        Part::Count { offset, .. } => ("decimal", *offset),
        Part::Plural { offset, .. } => ("plural", *offset),
        Part::Select { .. } => ("select", 0),
    };
    let mut value = json!({ "kind": kind, "key": part.key() });
    if offset > 0 {
        value["offset"] = json!(offset);
    }
    if let branches @ [_, ..] = part.branches() {
        value["branches"] = branches.iter().map(|it| (&it.selector, message(&it.parts))).collect();
    }
    value
}

/// `[category, alternatives]`, where an alternative is a list of `[operand, modulus, isNegated, numbers]`.
fn form(Form { category, alternatives }: &Form) -> Value {
    let relation = |it: &Relation| json!([it.operand, it.modulus, it.is_negated, it.numbers]);
    let alternatives = alternatives.iter().map(|all| Value::from_iter(all.iter().map(relation)));
    json!([category, Value::from_iter(alternatives)])
}

/// The object `head` with `rows` under `name`, each on a line of its own so that a diff can be read.
fn table<'a>(head: &Value, name: &str, rows: impl Iterator<Item = (&'a str, Value)>) -> String {
    let line = |key: &str, value: &Value| format!("\"{key}\":{}", raw(value));
    let head = head.as_object().into_iter().flat_map(Map::iter);
    let head: String = head.map(|(key, value)| line(key, value) + ",\n").collect();
    let rows = Vec::from_iter(rows.map(|(key, value)| line(key, &value))).join(",\n");
    format!("{{\n{head}\"{name}\":{{\n{rows}\n}}}}")
}

/// JSON without `$` (Kotlin), `\#` (Swift), `''` (Dart) or unseen characters. It never has `"""`.
fn raw(value: &Value) -> String {
    let (mut text, mut previous) = (String::new(), ' ');
    for c in value.to_string().chars() {
        if matches!((previous, c), (_, '$') | ('\\', '#') | ('\'', '\'')) || is_unseen(c) {
            _ = write!(text, "\\u{:04x}", u32::from(c));
        } else {
            text.push(c);
        }
        previous = c;
    }
    text
}
