//! An overview and one page per source, since code hosts do not render very long files.

use std::{collections::BTreeMap, fmt, path::Path};

use askama::Template;
use faultbook_model::{Catalog, Descriptor, Locale, Operation, Output, Term, markdown::Literal};

use super::{
    render,
    wording::{Piece, pieces},
};

const OVERVIEW: &str = "errors.md";

pub(super) fn emit(catalog: &Catalog, senders: &[Vec<&Operation>], out: &Path) -> Vec<Output> {
    let mut by_source: BTreeMap<&str, Vec<&Descriptor>> = BTreeMap::new();
    for error in &catalog.errors {
        by_source.entry(&error.source).or_default().push(error);
    }
    let pages: Vec<_> = (catalog.sources.iter())
        .map(|source| SourcePage {
            catalog,
            senders,
            source,
            file: format!("errors-{}.md", source.name.to_lowercase().replace('_', "-")),
            errors: by_source.remove(&*source.name).unwrap_or_default(),
        })
        .collect();
    let overview = render(&Overview { catalog, pages: &pages }, out, OVERVIEW);
    let filled = pages.iter().filter(|page| !page.errors.is_empty());
    [overview].into_iter().chain(filled.map(|page| render(page, out, &page.file))).collect()
}

#[derive(Template)]
#[template(path = "docs/overview.md")]
struct Overview<'a> {
    catalog: &'a Catalog,
    pages: &'a [SourcePage<'a>],
}

#[derive(Template)]
#[template(path = "docs/source.md")]
struct SourcePage<'a> {
    catalog: &'a Catalog,
    senders: &'a [Vec<&'a Operation>],
    source: &'a Term,
    file: String,
    errors: Vec<&'a Descriptor>,
}

impl SourcePage<'_> {
    fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.errors.iter().map(|&descriptor| Entry {
            descriptor,
            handling: Term::describe(&self.catalog.actions, &descriptor.action),
            senders: &self.senders[descriptor.id.index()],
        })
    }
}

struct Entry<'a> {
    descriptor: &'a Descriptor,
    handling: &'a str,
    senders: &'a [&'a Operation],
}

impl Entry<'_> {
    fn message(&self, locale: &Locale) -> Option<String> {
        let message = locale.message(self.descriptor)?;
        Some(Wording(&pieces(&message.parts)).to_string())
    }

    fn recovery<'a>(&self, operation: &'a Operation) -> Option<&'a String> {
        operation.handles.get(&self.descriptor.id)
    }
}

/// A message as plain text: `At most (one: {limit} try / other: {limit} tries).`
struct Wording<'a>(&'a [Piece<'a>]);

impl fmt::Display for Wording<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|piece| match piece {
            Piece::Text(text) => formatter.write_str(text),
            Piece::Value { key } => write!(formatter, "{{{key}}}"),
            Piece::Choice { branches, .. } => {
                for (index, (selector, pieces)) in branches.iter().enumerate() {
                    let lead = if index == 0 { "(" } else { " / " };
                    write!(formatter, "{lead}{selector}: {}", Wording(pieces))?;
                }
                formatter.write_str(")")
            }
        })
    }
}
