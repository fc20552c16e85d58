//! Finds the file that an import names, and parses each file once.

use std::{io, path::PathBuf, rc::Rc};

use faultbook_model::{FileId, Files, Report, Span, resolve_path};
use foldhash::HashMap;

use super::{
    module::Module,
    value::{Known, fault},
};
use crate::Text;

/// What may follow a specifier, less its own extension, in the name of a file.
const ENDINGS: [&str; 8] = [".ts", ".mts", ".cts", ".tsx", ".js", ".mjs", "/index.ts", "/index.js"];

pub(super) struct Loader<'a> {
    files: &'a dyn Files,
    pub report: &'a mut Report,
    modules: HashMap<FileId, Known<Rc<Module>>>,
    resolved: HashMap<Span, Known<FileId>>,
}

impl<'a> Loader<'a> {
    pub fn new(files: &'a dyn Files, report: &'a mut Report) -> Self {
        Self { files, report, modules: HashMap::default(), resolved: HashMap::default() }
    }

    pub fn module(&mut self, file: FileId) -> Known<Rc<Module>> {
        let parse = || Module::parse(file, &self.report.sources).map(Rc::new).map_err(Rc::from);
        self.modules.entry(file).or_insert_with(parse).clone()
    }

    pub fn resolve(&mut self, from: &Text) -> Known<FileId> {
        let find = || find_file(from, self.files, self.report);
        self.resolved.entry(from.span).or_insert_with(find).clone()
    }
}

fn find_file(from: &Text, files: &dyn Files, report: &mut Report) -> Known<FileId> {
    if !from.starts_with('.') {
        let problem = format!("`{from}` is a package or a path alias, which is not followed");
        return Err(fault(from.span, problem, "import the file by a relative path"));
    }
    let has_ending = |ending: &&str| from.strip_suffix(ending).filter(|_| ending.starts_with('.'));
    let stem = ENDINGS.iter().find_map(has_ending).unwrap_or(from);
    let importer = PathBuf::from(report.sources.path(from.span.file));
    for ending in ENDINGS {
        let path = resolve_path(&importer, format!("{stem}{ending}"));
        match report.sources.load(&path, files) {
            Ok(file) => return Ok(file),
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) => {}
            Err(error) => {
                let problem = format!("cannot read `{}`: {error}", path.display());
                return Err(fault(from.span, problem, "mend the file"));
            }
        }
    }
    Err(fault(from.span, format!("`{from}` is no TypeScript or JavaScript file"), "check the path"))
}
