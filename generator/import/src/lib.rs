//! Turns an existing list of errors into a Faultbook catalog.
//!
//! A reader for each format yields records; records become descriptors; their messages are
//! rewritten as ICU; and the YAML is loaded in memory, and fixed, until it passes every rule.
//! An error in the report means that a code or a text is missing from the result. A warning means
//! that it is there, and deserves a look.

mod descriptor;
mod fields;
mod layout;
mod messages;
mod read;
mod settle;
mod sheet;
pub mod translations;
mod vocabulary;
mod yaml_text;

use std::{
    io,
    path::{Path, PathBuf},
};

use faultbook_model::{FileId, Files, Level, Output, Report, Spanned};
pub use layout::CATALOG_FILE;
pub use messages::{Dialect, MessageFile};
pub use sheet::SavedFiles;

use crate::layout::Layout;

/// The file that lists what is missing from the catalog, written only when something is.
pub const OMISSIONS_FILE: &str = "NOT-IMPORTED.txt";

type Text = Spanned<String>;

/// What an import gave.
#[derive(Debug)]
pub struct Imported {
    /// The new catalog, unless a file was unreadable or no error could be carried over.
    pub catalog: Option<NewCatalog>,
    /// Every finding, located in the files that were imported.
    pub report: Report,
}

/// A catalog that passes its rules.
#[derive(Debug)]
pub struct NewCatalog {
    /// Its files, with paths relative to its folder.
    pub files: Vec<Output>,
    /// How many errors it has.
    pub errors: usize,
    /// Its locales, the default first.
    pub locales: Vec<String>,
    /// Remarks on whole files, which no line is to blame for.
    pub notes: Vec<String>,
}

/// Imports the errors that `list` holds, with their texts from `messages`, which are in `dialect`
/// or else in the one that they show.
///
/// Fails only if one of those files cannot be read at all, or is of an unknown kind.
pub fn import(
    list: &Path,
    messages: &[MessageFile],
    dialect: Option<Dialect>,
    files: &dyn Files,
) -> io::Result<Imported> {
    let mut report = Report::default();
    let mut open = |path: &Path| {
        report.sources.load(path, files).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot read `{}`: {error}", path.display()))
        })
    };
    let format = read::Format::of(list)?;
    let list = open(list)?;
    let messages: Vec<_> = messages
        .iter()
        .map(|file| Ok((&*file.locale, open(&file.path)?)))
        .collect::<io::Result<_>>()?;
    let catalog = build(format, list, &messages, dialect, files, &mut report);
    Ok(Imported { catalog, report })
}

fn build(
    format: read::Format,
    list: FileId,
    message_files: &[(&str, FileId)],
    dialect: Option<Dialect>,
    files: &dyn Files,
    report: &mut Report,
) -> Option<NewCatalog> {
    let records = format.read(list, files, report)?;
    let mut descriptors = descriptor::from_records(records, report)?;
    vocabulary::report_additions(&descriptors, report);
    let (locales, notes) = messages::attach(&mut descriptors, message_files, dialect, report)?;

    let mut layout = Layout { descriptors, locales, excused: Default::default() };
    let mut files = settle::settle(&mut layout, report)?;
    files.extend(omissions(report));
    Some(NewCatalog {
        files,
        errors: layout.descriptors.len(),
        locales: layout.locales.into_iter().map(|locale| locale.tag).collect(),
        notes,
    })
}

/// A terminal's scrollback is soon gone, and the catalog itself shows no trace of a missing code.
fn omissions(report: &Report) -> Option<Output> {
    let lines: String = (report.findings().iter())
        .filter(|finding| finding.level == Level::Error)
        .map(|finding| format!("{}: {}\n", report.sources.locate(finding.span), finding.message))
        .collect();
    let heading =
        "What `faultbook import` could not carry over. Delete this file once each is dealt with.";
    (!lines.is_empty()).then(|| Output {
        path: PathBuf::from(OMISSIONS_FILE),
        text: format!("{heading}\n\n{lines}"),
    })
}
