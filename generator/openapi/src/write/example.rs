//! An error with made-up values.

use faultbook_model::{
    Catalog, Descriptor,
    message::{Branch, NumberStyle, Part, plural::PluralRule},
    wire::{Atom, Json as _, Occurrence, Slot, Template},
};

use super::json::Json;

/// The part of a failure that the schema of `error` describes.
pub fn of<'a>(catalog: &'a Catalog, error: &'a Descriptor) -> Json<'a> {
    let sample = Occurrence::sample(error.declared(), "");
    let value_of = |slot| match slot {
        Slot::Message => {
            let (locale, message) = catalog.shown(catalog.default_locale()?, error)?;
            Some(Template::text(text(&message.parts, &sample.context, &locale.tag)))
        }
        _ => sample.value_or_sample(slot),
    };
    catalog
        .wire
        .error_part()
        .fill(&value_of)
        .map_or(Json::Null, |it| Json::filled(it, &|| Json::Null))
}

/// A message with the values of `context`, whose numbers are whole.
fn text(parts: &[Part], context: &Template<'_>, tag: &str) -> String {
    let value = |key: &str| {
        let value = context.get(key)?;
        value.children().next().unwrap_or(value).atom()
    };
    let shown = |key: &str| match value(key) {
        Some(Atom::Text(text)) => text.into_owned(),
        other => other.map(|atom| atom.to_string()).unwrap_or_default(),
    };
    let number = |key: &str| shown(key).parse::<i64>().ok();
    let less = |key: &str, offset: u32| number(key).unwrap_or_default() - i64::from(offset);
    let chosen = |branches: &[Branch], selectors: &[&str]| {
        let find = |selector: &&str| branches.iter().find(|branch| branch.selector == *selector);
        let branch = selectors.iter().chain(&["other"]).find_map(find);
        branch.map(|branch| text(&branch.parts, context, tag)).unwrap_or_default()
    };
    let spelled = parts.iter().map(|part| match part {
        Part::Text(words) => words.clone(),
        Part::Number { key, style: NumberStyle::Percent } => {
            number(key).map_or_else(|| shown(key), |number| format!("{}%", number * 100))
        }
        Part::Argument(key) | Part::Number { key, .. } => shown(key),
        Part::Count { key, offset } => less(key, *offset).to_string(),
        Part::Select { key, branches } => chosen(branches, &[&shown(key)]),
        Part::Plural { key, offset, branches } => {
            let count = less(key, *offset).unsigned_abs();
            let category = PluralRule::of(tag).map_or("other", |rule| rule.category(count));
            chosen(branches, &[&format!("={}", shown(key)), category])
        }
    });
    spelled.collect()
}
