//! Writes the sheet.

use std::collections::BTreeMap;

use faultbook_model::{Catalog, Descriptor, message::Part, message::WholeForms, words::first_few};

use super::{KEY_COLUMN, ORIGINAL_COLUMN, cell::guarded};

/// A CSV file with a row for each message.
#[derive(Debug)]
pub struct Sheet {
    /// Its text, with the byte order mark by which Excel knows UTF-8.
    pub text: String,
    /// How many messages it has.
    pub messages: usize,
    /// How many of those have no translation yet.
    pub untranslated: usize,
}

/// The sheet for the locale `tag`, which the catalog need not have yet; `None` if it has no locales.
pub fn export(catalog: &Catalog, tag: &str) -> Option<Sheet> {
    let originals = &catalog.default_locale()?.messages;
    let locale = catalog.locales.iter().find(|locale| locale.tag.eq_ignore_ascii_case(tag));
    let mut shown_by = BTreeMap::<&str, Vec<&Descriptor>>::new();
    for error in &catalog.errors {
        shown_by.entry(&error.message_key).or_default().push(error);
    }
    let forms = WholeForms::of(tag).map_or_else(Vec::new, |forms| forms.categories());
    let forms: Vec<_> = forms.into_iter().filter(|it| *it != "other").chain(["other"]).collect();

    let mut csv = csv::WriterBuilder::new();
    let mut csv = csv.terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    let mut write = |cells: [&str; 4]| {
        csv.write_record(cells.map(guarded)).expect("memory takes any row");
    };
    write([KEY_COLUMN, ORIGINAL_COLUMN, "values", locale.map_or(tag, |locale| &locale.tag)]);
    let mut untranslated = 0;
    for (key, original) in originals {
        let translation = locale.and_then(|locale| locale.messages.get(key));
        untranslated += usize::from(translation.is_none());
        let errors = shown_by.get(key.as_str()).map_or(&[][..], Vec::as_slice);
        let values = values(errors, original.walk(), &forms);
        write([key, &original.source, &values, translation.map_or("", |it| &it.source)]);
    }
    let text = String::from_utf8(csv.into_inner().expect("memory takes any row"));
    Some(Sheet { text: text.expect("the cells are text"), messages: originals.len(), untranslated })
}

/// A line for each value that a translation may show: one that all of the message's errors send.
fn values<'a>(
    errors: &[&Descriptor],
    parts: impl Iterator<Item = &'a Part>,
    forms: &[&str],
) -> String {
    let Some((first, others)) = errors.split_first() else { return String::new() };
    let mut choices = BTreeMap::new();
    for part in parts {
        match part {
            Part::Plural { key, .. } => {
                choices.insert(key, format!("; its plural needs the forms {}", forms.join(", ")));
            }
            Part::Select { key, branches } => {
                let names = first_few(branches.iter().map(|branch| &branch.selector));
                choices.insert(key, format!("; keep the names of the choices {names}"));
            }
            _ => {}
        }
    }
    let sent = first.context.iter().filter(|key| others.iter().all(|it| it.context.contains(key)));
    let lines = sent.map(|key| {
        let choice = choices.get(&key.name).map_or("", String::as_str);
        format!("{{{}}} is a {}{choice}", key.name, key.kind)
    });
    Vec::from_iter(lines).join("\n")
}
