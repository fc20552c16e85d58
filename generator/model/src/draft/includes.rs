//! Follows `include` and joins what all the files declare.

use std::collections::VecDeque;

use foldhash::HashMap;

use crate::{
    FileId, Files, Finding, Report, Rule, Span,
    limits::MAX_ERRORS,
    syntax::{
        CatalogFile, Decode, IncludedFile, List, Table, Text, WrittenError, WrittenKind,
        WrittenOperation,
    },
    yaml,
};

pub(super) struct Joined {
    /// `None` if no file has any.
    pub sources: Option<Table<String>>,
    pub context_keys: Table<WrittenKind>,
    /// The files of each locale, the main file's first.
    pub locales: Table<Vec<Text>>,
    pub errors: Table<WrittenError>,
    pub sets: Table<List>,
    pub operations: Table<WrittenOperation>,
    pub complete: bool,
}

/// Takes those sections out of `file`. Returns `None` past the limit on errors.
pub(super) fn join(
    main: FileId,
    file: &mut CatalogFile,
    files: &dyn Files,
    report: &mut Report,
) -> Option<Joined> {
    let mut pending = VecDeque::from([IncludedFile {
        include: file.include.take(),
        sources: file.sources.take(),
        context_keys: file.context_keys.take(),
        locales: file.locales.take(),
        errors: file.errors.take(),
        sets: file.sets.take(),
        operations: file.operations.take(),
        ..IncludedFile::default()
    }]);
    let mut included_at =
        HashMap::from_iter([(report.sources.path(main).to_owned(), Span::new(main, 0..0))]);
    let (mut errors, mut sets, mut operations) = (Vec::new(), Vec::new(), Vec::new());
    let (mut sources, mut context_keys, mut locales) = (Vec::new(), Vec::new(), Vec::new());
    let mut error_count = 0;
    let mut complete = true;

    while let Some(part) = pending.pop_front() {
        if let Some(table) = part.errors {
            if let Some(excess) = table.keys().nth(MAX_ERRORS - error_count) {
                let message = format!("the catalog has more errors than the limit of {MAX_ERRORS}");
                report.add(
                    Finding::new(Rule::LimitExceeded, excess.span, message)
                        .with_help("give each API a catalog of its own"),
                );
                return None;
            }
            error_count += table.len();
            errors.push(table);
        }
        sources.extend(part.sources);
        context_keys.extend(part.context_keys);
        locales.extend(part.locales.map(|table| table.map(|path| vec![path])));
        sets.extend(part.sets);
        operations.extend(part.operations);

        for name in part.include.unwrap_or_default() {
            let path = report.sources.resolve(&name);
            if let Some(first) = included_at.insert(path.value.clone(), name.span) {
                report.add(Finding::duplicate(format_args!("the file `{name}`"), first, name.span));
                continue;
            }
            let included = yaml::read(&path, files, report).and_then(|node| {
                if node.is_null() {
                    Some(IncludedFile::default())
                } else {
                    IncludedFile::decode(node, report)
                }
            });
            complete &= included.is_some();
            pending.extend(included);
        }
    }
    let append = |paths: &mut Vec<Text>, more| {
        paths.extend(more);
        true
    };
    Some(Joined {
        sources: (!sources.is_empty()).then(|| Table::join_with(sources, is_same, report)),
        context_keys: Table::join_with(context_keys, is_same, report),
        locales: Table::join_with(locales, append, report),
        errors: Table::join(errors, report),
        sets: Table::join(sets, report),
        operations: Table::join(operations, report),
        complete,
    })
}

/// Files that know nothing of each other may each declare what they need, as long as they agree.
fn is_same<T: PartialEq>(earlier: &mut T, later: T) -> bool {
    *earlier == later
}
