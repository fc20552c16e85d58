//! Lists the hand-written files under `verify`.

use std::{
    collections::BTreeMap,
    fmt::Display,
    fs,
    path::{Path, PathBuf},
};

use faultbook_model::{Finding, Report, Rule, Span, Spanned, Verify};
use ignore::{DirEntry, WalkBuilder};
use oxc_span::SourceType;

const SKIPPED_FOLDERS: [&str; 8] =
    ["__fixtures__", "__mocks__", "__tests__", "benches", "e2e", "node_modules", "test", "tests"];

/// The part before the extension that marks a test or a bundle, as in `login.test.ts`.
const SKIPPED_INFIXES: [&str; 5] = ["e2e-spec", "min", "spec", "stories", "test"];

/// What a file is to the contract, which decides what it may do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// A client's feature code.
    Client,
    /// Code that raises errors.
    Server,
    /// A client's API boundary, which may touch codes.
    Facade,
}

#[derive(Debug, Clone, Copy)]
pub enum Language {
    Rust,
    Script(SourceType),
}

#[derive(Debug)]
pub struct SourceFile {
    pub path: PathBuf,
    pub language: Language,
    pub role: Role,
    /// The entry of `verify` that leads to it.
    pub named_at: Span,
}

#[derive(Debug)]
pub struct Listing {
    /// Sorted by path.
    pub files: Vec<SourceFile>,
    /// Whether the catalog names server folders, and all of them could be listed.
    pub has_whole_server: bool,
}

/// Finds the files to check, and reports each entry that leads to none.
pub fn list(verify: &Verify, report: &mut Report) -> Listing {
    let mut roots: Vec<_> = (verify.server.iter().map(|root| (root, Role::Server)))
        .chain(verify.clients.iter().map(|(_, root)| (root, Role::Client)))
        .chain(verify.facades.iter().map(|root| (root, Role::Facade)))
        .collect();
    // Where entries overlap, the innermost comes last and so decides a file's role.
    roots.sort_by_key(|&(root, role)| (without_dot(root).components().count(), role));

    let mut files = BTreeMap::new();
    let mut has_whole_server = !verify.server.is_empty();
    for (root, role) in roots {
        match sources_under(root) {
            Ok(found) => files.extend(found.into_iter().map(|(path, language)| {
                (path.clone(), SourceFile { path, language, role, named_at: root.span })
            })),
            Err(finding) => {
                has_whole_server &= role != Role::Server;
                report.add(*finding);
            }
        }
    }
    Listing { files: files.into_values().collect(), has_whole_server }
}

/// The finding for a path that the entry at `named_at` leads to, but that cannot be read.
pub fn unreadable(path: &Path, named_at: Span, error: impl Display) -> Finding {
    Finding::new(Rule::SourceUnread, named_at, format!("cannot read `{}`: {error}", path.display()))
}

fn sources_under(root: &Spanned<PathBuf>) -> Result<Vec<(PathBuf, Language)>, Box<Finding>> {
    let absolute = fs::canonicalize(&root.value).map_err(|error| {
        unreadable(root, root.span, error)
            .with_help("a path is relative to the file that names it, and has no globs")
    })?;
    let walk = WalkBuilder::new(&root.value)
        // Only this setting stops the search for `.gitignore` files at the repository's root.
        .require_git(absolute.ancestors().any(|folder| folder.join(".git").exists()))
        // What one machine ignores must not change the result.
        .git_global(false)
        .git_exclude(false)
        .filter_entry(|entry| entry.depth() == 0 || !is_skipped(entry))
        .build();

    let mut found = Vec::new();
    for entry in walk {
        let entry = entry.map_err(|error| unreadable(root, root.span, error))?;
        if let Some(language) = language_of(entry.path()).filter(|_| !is_folder(&entry)) {
            found.push((without_dot(entry.path()).to_owned(), language));
        }
    }
    if found.is_empty() {
        let message = format!("`{}` holds no Rust, TypeScript or JavaScript", root.display());
        let help = "name the folder of the hand-written code; tests and ignored files do not count";
        return Err(Finding::new(Rule::SourceUnread, root.span, message).with_help(help).into());
    }
    Ok(found)
}

fn language_of(path: &Path) -> Option<Language> {
    if path.extension()? == "rs" {
        return Some(Language::Rust);
    }
    let dialect = SourceType::from_path(path).ok()?;
    // React Native keeps JSX in `.js` files.
    Some(Language::Script(if dialect.is_javascript() { dialect.with_jsx(true) } else { dialect }))
}

fn is_skipped(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    if is_folder(entry) {
        let is_cargo_output = || name == "target" && entry.path().join("CACHEDIR.TAG").exists();
        return SKIPPED_FOLDERS.contains(&&*name) || is_cargo_output();
    }
    let mut infixes =
        name.rsplit_once('.').into_iter().flat_map(|(stem, _)| stem.split('.').skip(1));
    infixes.any(|infix| SKIPPED_INFIXES.contains(&infix))
        || name == "tests.rs"
        || name.ends_with("_test.rs")
        || name.ends_with("_tests.rs")
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_dir())
}

fn without_dot(path: &Path) -> &Path {
    path.strip_prefix(".").unwrap_or(path)
}
