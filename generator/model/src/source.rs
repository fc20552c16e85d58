//! The files that a run has read, and places in them.

use std::{
    fmt, fs,
    io::{self, Read},
    ops::{Deref, Range},
    path::{Component, Path, PathBuf},
    sync::OnceLock,
};

use foldhash::HashMap;

use crate::limits::MAX_FILE_BYTES;

/// Where files come from: the disk, a git revision, or a test's memory.
pub trait Files {
    /// Returns the text of the file at `path`.
    fn read(&self, path: &Path) -> io::Result<String>;
}

/// The file system.
#[derive(Debug, Clone, Copy)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<String> {
        let file = fs::File::open(path)?;
        let size = file.metadata()?.len();
        read_text(file, size)
    }
}

impl<F: Fn(&Path) -> io::Result<String>> Files for F {
    fn read(&self, path: &Path) -> io::Result<String> {
        self(path)
    }
}

/// Reads UTF-8 text that is said to be `size` bytes long, refusing more than [`MAX_FILE_BYTES`].
pub fn read_text(reader: impl Read, size: u64) -> io::Result<String> {
    let too_large = || {
        let message = format!("it is over the limit of {} MiB", MAX_FILE_BYTES >> 20);
        io::Error::new(io::ErrorKind::FileTooLarge, message)
    };
    if size > MAX_FILE_BYTES {
        return Err(too_large());
    }
    // A pipe or a device reports no size, so the read is bounded as well.
    let mut bytes = Vec::with_capacity(size as usize);
    if reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(too_large());
    }
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|&byte| byte == b'\n').count();
        let message = format!("line {line} is not UTF-8; save the file as UTF-8");
        io::Error::new(io::ErrorKind::InvalidData, message)
    })
}

/// Resolves `path` from the folder of the file that names it, without touching the disk.
pub fn resolve_path(naming_file: &Path, path: impl AsRef<Path>) -> PathBuf {
    let joined = naming_file.parent().unwrap_or(naming_file).join(path);
    let mut resolved = PathBuf::new();
    for component in joined.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if resolved.file_name().is_some() => _ = resolved.pop(),
            other => resolved.push(other),
        }
    }
    if resolved.as_os_str().is_empty() {
        resolved.push(Component::CurDir);
    }
    resolved
}

/// The way to the file `to` from the folder of the file `from`: what [`resolve_path`] undoes.
pub fn relative_segments(from: &Path, to: &Path) -> Vec<String> {
    // Paths that climb out of the working directory can only be compared from the root.
    let [from, to] = [from, to]
        .map(|path| resolve_path(Path::new(""), std::path::absolute(path).unwrap_or(path.into())));
    let shared = from.components().zip(to.components()).take_while(|(from, to)| from == to).count();
    let up = from.components().skip(shared + 1).map(|_| Component::ParentDir);
    let segments = up.chain(to.components().skip(shared));
    segments.map(|it| it.as_os_str().to_string_lossy().into_owned()).collect()
}

/// One file in [`Sources`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

/// A range of bytes in one file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The file that holds the bytes.
    pub file: FileId,
    start: u32,
    end: u32,
}

impl Span {
    /// The given bytes of `file`.
    pub fn new(file: FileId, bytes: Range<usize>) -> Self {
        let narrow = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
        Self { file, start: narrow(bytes.start), end: narrow(bytes.end) }
    }

    /// The offsets in the file's text.
    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Marks `value` as written here.
    pub fn holding<T>(self, value: T) -> Spanned<T> {
        Spanned { value, span: self }
    }
}

/// A value and the place where it was written.
#[derive(Debug, Clone)]
pub struct Spanned<T> {
    /// What was written.
    pub value: T,
    /// Where.
    pub span: Span,
}

impl<T> Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: fmt::Display> fmt::Display for Spanned<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(formatter)
    }
}

/// The start of a span as an editor counts it: from 1, in characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Location<'a> {
    /// The file, as the user named it.
    pub path: &'a Path,
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}:{}", self.path.display(), self.line, self.column)
    }
}

/// The text of every file that a finding may point into.
#[derive(Debug, Default)]
pub struct Sources {
    files: Vec<SourceFile>,
    by_path: HashMap<PathBuf, FileId>,
}

#[derive(Debug)]
struct SourceFile {
    path: PathBuf,
    text: String,
    /// Built on first use, because a clean run locates nothing.
    index: OnceLock<TextIndex>,
    /// The line and column that it stands for, if it is only a place in a file whose text is not kept.
    place: Option<(usize, usize)>,
}

impl Sources {
    /// Reads `path`, unless it has been read already.
    pub fn load(&mut self, path: &Path, files: &dyn Files) -> io::Result<FileId> {
        match self.find(path) {
            Some(file) => Ok(file),
            None => Ok(self.add(path, files.read(path)?)),
        }
    }

    /// Adds text that was read elsewhere. A byte order mark is dropped, and offsets do not count it.
    pub fn add(&mut self, path: impl Into<PathBuf>, mut text: String) -> FileId {
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        let (file, path) = (FileId(self.files.len() as u32), path.into());
        self.by_path.insert(path.clone(), file);
        self.files.push(SourceFile { path, text, index: OnceLock::new(), place: None });
        file
    }

    /// A place in a file that is too large to keep, or that no finding may quote.
    pub fn add_place(&mut self, Location { path, line, column }: Location<'_>) -> Span {
        let (file, path) = (FileId(self.files.len() as u32), path.to_owned());
        let place = Some((line, column));
        self.files.push(SourceFile { path, text: String::new(), index: OnceLock::new(), place });
        Span::new(file, 0..0)
    }

    /// Whether the text of `file` is here, to be quoted.
    pub fn has_text(&self, file: FileId) -> bool {
        self.files[file.0 as usize].place.is_none()
    }

    /// The file that was read from `path`, if any.
    pub fn find(&self, path: &Path) -> Option<FileId> {
        self.by_path.get(path).copied()
    }

    /// Resolves a path from the folder of the file in which it is written.
    pub fn resolve(&self, path: &Spanned<String>) -> Spanned<PathBuf> {
        path.span.holding(resolve_path(self.path(path.span.file), &path.value))
    }

    /// Every file, in the order of reading.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|file| file.path.as_path())
    }

    /// The path that `file` was read from.
    pub fn path(&self, file: FileId) -> &Path {
        &self.files[file.0 as usize].path
    }

    /// The whole text of `file`.
    pub fn text(&self, file: FileId) -> &str {
        &self.files[file.0 as usize].text
    }

    /// Where `span` starts.
    pub fn locate(&self, span: Span) -> Location<'_> {
        if let Some((line, column)) = self.files[span.file.0 as usize].place {
            return Location { path: self.path(span.file), line, column };
        }
        let (text, index) = (self.text(span.file), self.index(span.file));
        let offset = text.floor_char_boundary(span.bytes().start);
        let line = index.line_starts.partition_point(|&start| start <= offset);
        let line_start = index.line_starts[line - 1];
        let column = index.chars_before(text, offset) - index.chars_before(text, line_start) + 1;
        Location { path: self.path(span.file), line, column }
    }

    /// The bytes of line number `line` of `file`, without its line break.
    pub fn line(&self, file: FileId, line: usize) -> Span {
        let (text, starts) = (self.text(file), &self.index(file).line_starts);
        let start_of = |index: usize| starts.get(index).copied().unwrap_or(text.len());
        let start = start_of(line.saturating_sub(1));
        let content = text[start..start_of(line)].trim_end_matches(['\r', '\n']);
        Span::new(file, start..start + content.len())
    }

    fn index(&self, file: FileId) -> &TextIndex {
        let file = &self.files[file.0 as usize];
        file.index.get_or_init(|| TextIndex::new(&file.text))
    }
}

/// Makes locating a span cheap even in minified JSON, where the whole file is one line.
#[derive(Debug)]
struct TextIndex {
    line_starts: Vec<usize>,
    chars_before_block: Vec<usize>,
}

impl TextIndex {
    const BLOCK_BYTES: usize = 1024;

    fn new(text: &str) -> Self {
        let breaks = text.match_indices(['\r', '\n']).map(|(offset, _)| offset);
        let after_breaks =
            breaks.filter(|&offset| !text[offset..].starts_with("\r\n")).map(|offset| offset + 1);
        let totals = text.as_bytes().chunks(Self::BLOCK_BYTES).scan(0, |total, block| {
            *total += count_chars(block);
            Some(*total)
        });
        Self {
            line_starts: [0].into_iter().chain(after_breaks).collect(),
            chars_before_block: [0].into_iter().chain(totals).collect(),
        }
    }

    fn chars_before(&self, text: &str, offset: usize) -> usize {
        let block = offset / Self::BLOCK_BYTES;
        self.chars_before_block[block]
            + count_chars(&text.as_bytes()[block * Self::BLOCK_BYTES..offset])
    }
}

/// Counts the bytes that start a character, so a slice may begin or end inside one.
pub fn count_chars(utf8: &[u8]) -> usize {
    utf8.iter().filter(|&&byte| byte & 0b1100_0000 != 0b1000_0000).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_from_the_start_of_the_line() {
        let mut sources = Sources::default();
        let text = format!("first\r\nsecond\r{}x", "한".repeat(1000));
        let file = sources.add("a.yaml", format!("\u{feff}{text}"));
        let location = sources.locate(Span::new(file, text.len() - 1..text.len()));
        assert_eq!(location.to_string(), "a.yaml:3:1001");
        assert_eq!(sources.line(file, 1).bytes(), 0..5);
    }

    #[test]
    fn paths_resolve_from_the_naming_file() {
        let resolve = |from: &str, path: &str| resolve_path(Path::new(from), path);
        assert_eq!(resolve("catalog/catalog.yaml", "../out/./a.rs"), Path::new("out/a.rs"));
        assert_eq!(resolve("../catalog.yaml", "../a.rs"), Path::new("../../a.rs"));
        assert_eq!(resolve("catalog/catalog.yaml", ".."), Path::new("."));
    }

    #[test]
    fn an_endless_file_is_refused() {
        let error = read_text(io::repeat(b'a'), 0).unwrap_err();
        assert_eq!(error.to_string(), "it is over the limit of 64 MiB");
    }
}
