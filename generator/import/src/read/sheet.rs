//! Descriptors in a CSV file as a spreadsheet saves it: one row an error.

use faultbook_model::{FileId, Finding, Report, Span};

use super::{Field, FieldName, Record, unreadable};
use crate::Text;

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// Titles and notes may stand above the header, but not without end.
const MAX_ROWS_ABOVE_HEADER: usize = 50;

const QUOTING: &str = "put the whole cell in quotes, and double each quote inside it";

pub(super) fn read(file: FileId, report: &mut Report) -> Option<Vec<Record>> {
    records(file, report.sources.text(file)).map_err(|finding| report.add(*finding)).ok()
}

fn records(file: FileId, text: &str) -> Result<Vec<Record>, Box<Finding>> {
    let (header, rows) = find_header(file, text)?;
    let titled = header.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    let names: Vec<_> = header.cells[..titled].iter().map(|cell| FieldName::parse(cell)).collect();
    check_columns(&header, &names)?;

    let mut records = Vec::new();
    for mut row in rows {
        // A quote left open takes in the rows below it, so nothing after it can be trusted.
        if let Some(fault) = row.fault.as_ref().filter(|_| row.is_multiline) {
            return Err(fault.clone());
        }
        if row.fault.is_none() && row.cells.len() > header.cells.len() {
            row.fault = split_message(&row, &names, text);
        }
        let is_header_again = row.texts().eq(header.texts());
        if row.texts().any(|text| !text.is_empty()) && !is_header_again {
            records.push(record(row, &header.cells, &names));
        }
    }
    Ok(records)
}

/// The header is the first row that names two fields. It also settles the delimiter.
fn find_header(file: FileId, text: &str) -> Result<(Row, Rows<'_>), Box<Finding>> {
    let is_header = |row: &Row| row.texts().filter_map(FieldName::parse).nth(1).is_some();
    let found = DELIMITERS.into_iter().filter_map(|delimiter| {
        let mut rows = Rows::new(file, text, delimiter);
        let header = rows.by_ref().take(MAX_ROWS_ABOVE_HEADER + 1).find(is_header)?;
        Some((header, rows))
    });
    found.min_by_key(|(header, _)| header.span.bytes().start).ok_or_else(|| {
        let help = "name the columns `code`, `source`, `surfaces`, `action`, `messageKey`, \
                    `messageArgContextKeys` and `message.LOCALE`, between commas, semicolons or tabs";
        unreadable(Span::new(file, 0..0), "there is no header row", help)
    })
}

fn check_columns(header: &Row, names: &[Option<FieldName>]) -> Result<(), Box<Finding>> {
    for required in FieldName::REQUIRED {
        if !names.iter().flatten().any(|name| *name == required) {
            let problem = format!("the header has no `{required}` column");
            return Err(unreadable(
                header.span,
                problem,
                "add it, or rename the column that holds it",
            ));
        }
    }
    Ok(())
}

/// In a row with too many cells, `Wait, then retry` without quotes fills two languages' columns.
fn split_message(row: &Row, names: &[Option<FieldName>], text: &str) -> Option<Box<Finding>> {
    let mut messages =
        row.cells.iter().zip(names).filter(|(_, name)| matches!(name, Some(FieldName::Message(_))));
    let is_spaced = |cell: &Text| !cell.is_empty() && text[cell.span.bytes()].starts_with(' ');
    messages.next().filter(|(first, _)| !is_spaced(first))?;
    let (cell, _) = messages.find(|(cell, _)| is_spaced(cell))?;
    let problem = format!(
        "the row has more cells than the header, and `{cell}` may be part of the one before"
    );
    Some(unreadable(cell.span, problem, QUOTING))
}

fn record(row: Row, header: &[Text], names: &[Option<FieldName>]) -> Record {
    let field = |(column, cell): (usize, Text)| {
        let Some(title) = header.get(column).filter(|title| !title.is_empty()) else {
            let problem = format!("`{cell}` is in column {}, which has no header", column + 1);
            let help = "name the column; or, if this is part of the cell before it, put that cell in quotes";
            return (!cell.is_empty()).then(|| Err(unreadable(cell.span, problem, help)));
        };
        let value = match &names[column] {
            Some(FieldName::Surfaces | FieldName::Context) => Field::List(split_list(&cell)),
            _ if cell.is_empty() => Field::Blank,
            _ => Field::Text(cell),
        };
        Some(Ok((title.clone(), value)))
    };
    // Some programs leave out the empty cells at the end of a row.
    let end = row.span.bytes().end;
    let blank = Span::new(row.span.file, end..end).holding(String::new());
    let width = row.cells.len().max(names.len());
    let cells = row.cells.into_iter().chain(std::iter::repeat(blank)).take(width);
    let fields = row.fault.map_or_else(|| cells.enumerate().filter_map(field).collect(), Err);
    Record { key: None, span: row.span, fields }
}

/// Takes `a, b`, `a; b`, `a | b`, one a line, or `["a", "b"]`.
fn split_list(cell: &Text) -> Vec<Text> {
    let items = cell.split([',', ';', '|', '\n']).map(|item| {
        item.trim_matches(|c: char| c.is_whitespace() || matches!(c, '[' | ']' | '"' | '\''))
    });
    let words = items.flat_map(str::split_whitespace);
    words.map(|word| cell.span.holding(word.to_owned())).collect()
}

struct Row {
    span: Span,
    /// Without the white space around each.
    cells: Vec<Text>,
    is_multiline: bool,
    /// Quoting that the `csv` crate would read without a word, and wrongly.
    fault: Option<Box<Finding>>,
}

impl Row {
    fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.as_str())
    }
}

struct Rows<'a> {
    file: FileId,
    text: &'a str,
    records: csv::StringRecordsIntoIter<&'a [u8]>,
}

impl<'a> Rows<'a> {
    fn new(file: FileId, text: &'a str, delimiter: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        Self { file, text, records: builder.from_reader(text.as_bytes()).into_records() }
    }
}

impl Iterator for Rows<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        // UTF-8 in memory, split at ASCII, into rows of any length: no read can fail.
        let record = self.records.next()?.ok()?;
        let rest = self.text.get(record.position()?.byte() as usize..)?;
        let start = self.text.len() - rest.trim_start_matches(['\r', '\n']).len();

        // The crate locates rows but not cells, so each cell is measured as it must be written.
        let (mut cells, mut fault, mut offset) = (Vec::new(), None, start);
        for value in &record {
            let rest = self.text.get(offset..).unwrap_or_default();
            let quoted =
                rest.starts_with('"').then(|| format!("\"{}\"", value.replace('"', "\"\"")));
            let written = quoted.as_deref().unwrap_or(value);
            let span = Span::new(self.file, offset..self.text.len().min(offset + written.len()));
            let problem = if !rest.starts_with(written) {
                Some(("this cell's quotes do not pair up", QUOTING))
            } else {
                let is_late = quoted.is_none() && value.trim_start().starts_with('"');
                is_late.then_some((
                    "a space stands before this cell's opening quote",
                    "remove the space",
                ))
            };
            fault =
                fault.or_else(|| problem.map(|(problem, help)| unreadable(span, problem, help)));
            cells.push(span.holding(value.trim().replace("\r\n", "\n")));
            offset += written.len() + 1;
        }
        let span = Span::new(self.file, start..self.text.len().min(offset - 1));
        Some(Row { span, cells, is_multiline: record.as_slice().contains(['\r', '\n']), fault })
    }
}
