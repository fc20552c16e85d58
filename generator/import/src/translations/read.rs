//! Reads the texts that a translator has changed.

use faultbook_model::{
    Catalog, FileId, Finding, Level, Locale, Report, Rule, Span, message::tag, words::listed,
};
use foldhash::HashMap;

use super::{KEY_COLUMN, ORIGINAL_COLUMN, cell::unguarded};
use crate::{
    Text, not_imported,
    sheet::{QUOTING, Row, Rows, is_error_value},
};

/// A text that differs from the locale file's.
pub(super) struct Edit {
    pub key: String,
    pub text: Text,
    /// As a spreadsheet numbers its rows, which is not by line where a cell has several.
    pub row: usize,
}

/// The sheet's locale and its edits. Each row that cannot be taken is reported.
pub(super) fn edits<'a>(
    file: FileId,
    catalog: &'a Catalog,
    report: &mut Report,
) -> Option<(&'a Locale, Vec<Edit>)> {
    let text = report.sources.text(file);
    let is_header = |row: &Row| row.cells.len() > 1 && column(row, KEY_COLUMN).is_some();
    let Some((header, rows)) = Rows::below_header(file, text, is_header) else {
        let help = "start from the sheet that `faultbook translations export` writes";
        report.add(*not_imported(Span::new(file, 0..0), "there is no header row with `key`", help));
        return None;
    };
    let header_row = text[..header.span.bytes().start].lines().count() + 1;
    let rows: Vec<_> = rows.collect();
    let (translated, locale) =
        locale_column(&header, catalog).map_err(|it| report.add(*it)).ok()?;
    let mut reader = Reader { catalog, locale, header, translated, seen: HashMap::default() };
    let edits = (header_row + 1..).zip(rows).filter_map(|(number, row)| {
        reader.edit(row, number, report).map_err(|it| report.add(in_row(number, *it))).ok()?
    });
    Some((locale, edits.collect()))
}

pub(super) fn in_row(row: usize, mut finding: Finding) -> Finding {
    finding.message = format!("row {row}: {}", finding.message);
    finding
}

fn column(header: &Row, name: &str) -> Option<usize> {
    header.texts().position(|title| title.eq_ignore_ascii_case(name))
}

fn locale_column<'a>(
    header: &Row,
    catalog: &'a Catalog,
) -> Result<(usize, &'a Locale), Box<Finding>> {
    let locale_of = |(column, title): (usize, &str)| {
        let tag = tag::normalized(title)?;
        Some((column, catalog.locales.iter().find(|it| it.tag.eq_ignore_ascii_case(&tag))?))
    };
    let tags = listed(catalog.locales.iter().map(|locale| &locale.tag));
    match header.texts().enumerate().filter_map(locale_of).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => Err(not_imported(
            header.span,
            format!("no column is named after one of the catalog's locales: {tags}"),
            "for a new language, add it under `locales` with an empty file",
        )),
        _ => Err(not_imported(
            header.span,
            "several columns are named after a locale",
            "import one language at a time: rename or remove the others",
        )),
    }
}

struct Reader<'a> {
    catalog: &'a Catalog,
    locale: &'a Locale,
    header: Row,
    /// The column of the translations.
    translated: usize,
    seen: HashMap<String, Span>,
}

impl Reader<'_> {
    fn edit(
        &mut self,
        row: Row,
        number: usize,
        report: &mut Report,
    ) -> Result<Option<Edit>, Box<Finding>> {
        if let Some(fault) = row.fault {
            return Err(fault);
        }
        let is_titled =
            |column: usize| self.header.cells.get(column).is_some_and(|it| !it.is_empty());
        let next = self.translated + 1;
        if let Some(rest) =
            row.cells.get(next).filter(|it| !it.trim().is_empty() && !is_titled(next))
        {
            let problem = format!("`{rest}` has no header, and may be part of the translation");
            return Err(not_imported(rest.span, problem, QUOTING));
        }
        let filled = |it: &&Text| !it.trim().is_empty() && !is_error_value(it.trim());
        let Some(cell) = row.cells.get(self.translated).filter(filled) else { return Ok(None) };
        let named = |name| row.cells.get(column(&self.header, name)?);
        let (key, span) =
            named(KEY_COLUMN).map_or(("", row.span), |it| (unguarded(it.trim()), it.span));

        let Some(original) = self.catalog.default_message_under(key) else {
            let keys = self.catalog.errors.iter().map(|error| error.message_key.as_str());
            let help = report.did_you_mean(key, keys).unwrap_or("remove the row".to_owned());
            return Err(not_imported(span, format!("the catalog has no message `{key}`"), help));
        };
        if let Some(first) = self.seen.insert(key.to_owned(), span) {
            return Err(Finding::duplicate(format_args!("`{key}`"), first, span).into());
        }
        if self.locale.messages.get(key).is_some_and(|current| holds(cell, &current.source)) {
            return Ok(None);
        }
        if let Some(old) = named(ORIGINAL_COLUMN).filter(|it| !holds(it, &original.source)) {
            let message =
                format!("the original of `{key}` has changed since this sheet was written");
            let finding = Finding::new(Rule::TranslationStale, old.span, message)
                .with_detail(format!("it is now: {}", original.source));
            report.add_at(Level::Warn, in_row(number, finding));
        }
        let text = cell.span.holding(unguarded(cell.trim()).to_owned());
        Ok(Some(Edit { key: key.to_owned(), text, row: number }))
    }
}

/// Whether `cell` is `text`, but for what spreadsheets do to spaces at the ends, to line breaks and to
/// a leading apostrophe.
fn holds(cell: &str, text: &str) -> bool {
    let text = text.replace("\r\n", "\n");
    let (cell, text) = (cell.trim(), text.trim());
    cell == text || unguarded(cell).trim() == text || text.strip_prefix('\'') == Some(cell)
}
