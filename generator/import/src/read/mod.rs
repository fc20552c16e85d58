//! Each format's reader, and the records that all of them yield.

mod document;
mod field_name;
mod sheet;
mod typescript;

use std::{io, path::Path};

use faultbook_model::{FileId, Files, Finding, Report, Span};
pub(crate) use field_name::{FIELDS, FieldName};

use crate::Text;

/// The name under which a server keeps its descriptors.
const CATALOG_NAME: &str = "ERROR_CATALOG";

/// One error as its file has it, before anything is checked.
pub(crate) struct Record {
    /// Its key, where the errors are a map and not a list.
    pub key: Option<Text>,
    pub span: Span,
    /// Its fields, or why they cannot be known.
    pub fields: Result<Vec<(Text, Field)>, Box<Finding>>,
}

/// The value of one field.
pub(crate) enum Field {
    Text(Text),
    List(Vec<Text>),
    /// A null or an empty cell.
    Blank,
    /// Anything else. The finding is made only if the field is one that is needed.
    Unreadable(Box<Finding>),
}

#[derive(Clone, Copy)]
pub(crate) enum Format {
    TypeScript,
    Document,
    Sheet,
}

impl Format {
    pub fn of(path: &Path) -> io::Result<Self> {
        match extension(path).as_str() {
            "ts" | "mts" | "cts" | "tsx" | "js" | "mjs" => Ok(Self::TypeScript),
            "json" | "yaml" | "yml" => Ok(Self::Document),
            "csv" | "tsv" | "txt" => Ok(Self::Sheet),
            _ => {
                let message = format!(
                    "cannot import `{}`: its name must end in .ts, .js, .json, .yaml, .csv, .tsv or .txt \
                     (save a workbook as \"CSV UTF-8\")",
                    path.display()
                );
                Err(io::Error::new(io::ErrorKind::InvalidInput, message))
            }
        }
    }

    /// The file's records, or `None` when it is unreadable as a whole.
    pub fn read(self, file: FileId, files: &dyn Files, report: &mut Report) -> Option<Vec<Record>> {
        let records = match self {
            Self::TypeScript => typescript::read(file, files, report),
            Self::Document => document::read(file, report),
            Self::Sheet => sheet::read(file, report),
        }?;
        if records.is_empty() {
            let span = report.sources.line(file, 1);
            report.add(*unreadable(
                span,
                "there are no errors to import",
                "expected a descriptor for each code, or a row for each below the header",
            ));
        }
        Some(records)
    }
}

pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn unreadable(
    span: Span,
    problem: impl Into<String>,
    help: impl Into<String>,
) -> Box<Finding> {
    Box::new(Finding::new(faultbook_model::Rule::NotImported, span, problem).with_help(help))
}

fn not_a_descriptor(span: Span, shape: &str) -> Box<Finding> {
    let help = "give each code its `source`, `surfaces`, `action` and `messageKey`";
    unreadable(span, format!("expected a descriptor, found {shape}"), help)
}

fn not_a_field(span: Span, shape: &str) -> Box<Finding> {
    unreadable(span, format!("expected text, found {shape}"), "a field is text, or a list of texts")
}
