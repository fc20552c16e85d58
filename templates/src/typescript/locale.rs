//! One entry point's messages: a module for each locale.

use std::fmt::{self, Display, Formatter};

use askama::Template;
use faultbook_model::{
    Catalog, Translation,
    message::{Branch, NumberStyle, Part},
};

use super::{
    Folder,
    entry::Entry,
    plural,
    syntax::{Key, Quoted},
};
use crate::locale_facts::LocaleFacts;

pub(super) fn write(folder: &mut Folder, entry: &Entry) {
    for translation in entry.view.translations() {
        let path = format!("src{}/locales/{}.ts", entry.folder, translation.translated.tag);
        folder.render(&path, &LocaleModule { entry, translation });
    }
}

/// A value of the runtime's `LocaleFacts` type.
pub(super) fn facts(catalog: &Catalog) -> String {
    let LocaleFacts { synonyms, scripts, regions, parents } = LocaleFacts::of(catalog);
    let tables =
        [("synonyms", synonyms), ("scripts", scripts), ("regions", regions), ("parents", parents)];
    let lines = tables.map(|(name, table)| {
        let rows = table.iter().map(|(key, value)| format!(" {}: {}", Key(key), Quoted(value)));
        format!("  {name}: {{{} }},\n", Vec::from_iter(rows).join(","))
    });
    format!("{{\n{}}}", lines.concat())
}

#[derive(Template)]
#[template(path = "typescript/locale.ts.jinja", escape = "none")]
struct LocaleModule<'a> {
    entry: &'a Entry<'a>,
    translation: Translation<'a>,
}

/// A value of the runtime's `Message` type.
pub(crate) struct MessageLiteral<'a>(pub &'a [Part]);

impl Display for MessageLiteral<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            [] => Quoted("").fmt(out),
            [Part::Text(text)] => Quoted(text).fmt(out),
            parts => {
                for (index, part) in parts.iter().enumerate() {
                    out.write_str(if index == 0 { "[" } else { ", " })?;
                    write_part(part, out)?;
                }
                out.write_str("]")
            }
        }
    }
}

fn write_part(part: &Part, out: &mut Formatter<'_>) -> fmt::Result {
    match part {
        Part::Text(text) => return Quoted(text).fmt(out),
        Part::Argument(key) => write!(out, "{{ text: \"{key}\""),
        Part::Number { key, .. } | Part::Count { key, .. } => write!(out, "{{ number: \"{key}\""),
        Part::Plural { key, .. } => write!(out, "{{ plural: \"{key}\""),
        Part::Select { key, .. } => write!(out, "{{ select: \"{key}\""),
    }?;
    match part {
        Part::Number { style: NumberStyle::Integer, .. } => {
            out.write_str(", style: \"integer\"")?
        }
        Part::Number { style: NumberStyle::Percent, .. } => {
            out.write_str(", style: \"percent\"")?
        }
        Part::Count { offset: offset @ 1.., .. } | Part::Plural { offset: offset @ 1.., .. } => {
            write!(out, ", offset: {offset}")?
        }
        _ => {}
    }
    if let branches @ [_, ..] = part.branches() {
        for (index, Branch { selector, parts }) in branches.iter().enumerate() {
            let before = if index == 0 { ", branches: {" } else { "," };
            write!(out, "{before} {}: {}", Key(selector), MessageLiteral(parts))?;
        }
        out.write_str(" }")?;
    }
    out.write_str(" }")
}
