//! One entry point's messages: a module for each locale.

use std::fmt::{self, Display, Formatter};

use askama::Template;
use faultbook_model::{
    Catalog, Locale,
    message::{Branch, Message, NumberStyle, Part},
};

use super::{
    Folder, Package,
    audience::Audience,
    plural::PluralRule,
    syntax::{Key, Quoted},
};

pub(super) fn write(folder: &mut Folder, package: &Package, audience: &Audience) {
    let catalog = package.catalog;
    let Some(default) = catalog.default_locale() else { return };
    for locale in &catalog.locales {
        let (mut translated, mut untranslated) = (Vec::new(), Vec::new());
        for error in &audience.errors {
            if let Some((written_in, message)) = catalog.message(locale, &error.message_key) {
                let is_translated = written_in.tag == locale.tag;
                let messages = if is_translated { &mut translated } else { &mut untranslated };
                messages.push((error.code.as_str(), message));
            }
        }
        let module = LocaleModule {
            audience,
            fallback: fallback(catalog, audience, locale).unwrap_or_default(),
            translated: Texts::new(package, locale, translated),
            untranslated: Some(Texts::new(package, default, untranslated))
                .filter(|texts| !texts.messages.is_empty()),
        };
        folder.render(&format!("src{}/locales/{}.ts", audience.folder, locale.tag), &module);
    }
}

#[derive(Template)]
#[template(path = "typescript/locale.ts.jinja", escape = "none")]
struct LocaleModule<'a> {
    audience: &'a Audience<'a>,
    fallback: &'a str,
    translated: Texts<'a>,
    untranslated: Option<Texts<'a>>,
}

/// Messages that are written in one language, by code.
struct Texts<'a> {
    tag: &'a str,
    plural_rule: Option<&'a PluralRule>,
    messages: Vec<(&'a str, &'a Message)>,
}

impl<'a> Texts<'a> {
    fn new(
        package: &'a Package,
        locale: &'a Locale,
        messages: Vec<(&'a str, &'a Message)>,
    ) -> Self {
        let plural_rule =
            package.plural_rules.needed_by(locale, messages.iter().map(|(_, message)| *message));
        Self { tag: &locale.tag, plural_rule, messages }
    }
}

/// The root is no surface, so it takes a shared surface's fallback or else the first client's.
fn fallback<'a>(catalog: &'a Catalog, audience: &Audience, locale: &'a Locale) -> Option<&'a str> {
    let shared = catalog.surfaces.iter().filter(|surface| surface.shared);
    let mut surfaces = audience.surface.into_iter().chain(shared).chain(catalog.clients());
    let (_, message) =
        surfaces.find_map(|surface| catalog.message(locale, &surface.fallback_message_key))?;
    as_text(&message.parts)
}

fn as_text(parts: &[Part]) -> Option<&str> {
    match parts {
        [] => Some(""),
        [Part::Text(text)] => Some(text),
        _ => None,
    }
}

/// A value of the runtime's `Message` type.
struct MessageLiteral<'a> {
    parts: &'a [Part],
    /// The key and the offset of the plural whose branch this is, which `#` stands for.
    count: (&'a str, u32),
}

impl<'a> MessageLiteral<'a> {
    fn new(message: &'a Message) -> Self {
        Self { parts: &message.parts, count: ("", 0) }
    }

    fn write_part(&self, part: &Part, out: &mut Formatter<'_>) -> fmt::Result {
        match part {
            Part::Text(text) => return Quoted(text).fmt(out),
            Part::Argument(key) => write!(out, "{{ text: \"{key}\"")?,
            Part::Number { key, style } => {
                write!(out, "{{ number: \"{key}\"")?;
                out.write_str(match style {
                    NumberStyle::Decimal => "",
                    NumberStyle::Integer => ", style: \"integer\"",
                    NumberStyle::Percent => ", style: \"percent\"",
                })?;
            }
            Part::Count => {
                write!(out, "{{ number: \"{}\"", self.count.0)?;
                write_offset(self.count.1, out)?;
            }
            Part::Plural { key, offset, branches } => {
                write!(out, "{{ plural: \"{key}\"")?;
                write_offset(*offset, out)?;
                write_branches(branches, (key, *offset), out)?;
            }
            Part::Select { key, branches } => {
                write!(out, "{{ select: \"{key}\"")?;
                write_branches(branches, self.count, out)?;
            }
        }
        out.write_str(" }")
    }
}

impl Display for MessageLiteral<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if let Some(text) = as_text(self.parts) {
            return Quoted(text).fmt(out);
        }
        for (index, part) in self.parts.iter().enumerate() {
            out.write_str(if index == 0 { "[" } else { ", " })?;
            self.write_part(part, out)?;
        }
        out.write_str("]")
    }
}

fn write_offset(offset: u32, out: &mut Formatter<'_>) -> fmt::Result {
    if offset == 0 { Ok(()) } else { write!(out, ", offset: {offset}") }
}

fn write_branches(branches: &[Branch], count: (&str, u32), out: &mut Formatter<'_>) -> fmt::Result {
    for (index, Branch { selector, parts }) in branches.iter().enumerate() {
        let before = if index == 0 { ", branches: {" } else { "," };
        write!(out, "{before} {}: {}", Key(selector), MessageLiteral { parts, count })?;
    }
    out.write_str(" }")
}
