//! Reads the locale files and parses the messages that the catalog uses.

use std::{ops::Range, path::PathBuf};

use foldhash::{HashMap, HashSet, fast::RandomState};
use indexmap::IndexMap;

use crate::{
    Files, Finding, Level, Report, Rule, Sources, Span, Spanned,
    message::{Message, ParseError, ParseErrorKind, flatten},
    syntax::{Table, Text, WrittenError, WrittenSurface, suggest_or_list},
    yaml::{self, Entry, Node, Value},
};

/// Unused keys only feed suggestions, which are not worth the memory of millions.
const MAX_UNUSED_KEYS: usize = 100_000;

/// Every locale's messages.
pub(crate) struct Locales {
    /// Sorted by tag.
    pub locales: Vec<LocaleTexts>,
    /// A position in `locales`.
    pub default: Option<usize>,
}

pub(crate) struct LocaleTexts {
    pub tag: Text,
    /// Its first file, which is the main file's if that names one.
    pub path: Spanned<PathBuf>,
    /// The keys that are in one of its other files, each with that file.
    pub elsewhere: HashMap<String, PathBuf>,
    /// False when a file is unreadable, so that nothing is known to be missing from it.
    pub readable: bool,
    /// The keys that have text. The message is `None` where that text is not valid ICU.
    pub messages: IndexMap<String, Spanned<Option<Message>>, RandomState>,
    /// For each of the draft's errors, the position of its message.
    pub positions: Vec<Option<usize>>,
    /// The keys in use that hold something else, such as an empty string or a mapping.
    pub textless: HashMap<String, Spanned<&'static str>>,
    /// The keys that nothing uses, one of which may be a misspelling.
    pub unused: Vec<String>,
}

/// The keys that descriptors and clients' fallbacks name.
fn wanted_keys<'a>(
    errors: &'a Table<WrittenError>,
    surfaces: &'a Table<WrittenSurface>,
) -> HashSet<&'a str> {
    let of_errors =
        errors.iter().filter_map(|(_, descriptor)| Some(descriptor.message_key.as_ref()?.as_str()));
    of_errors.chain(surfaces.iter().map(|(_, surface)| surface.fallback_key())).collect()
}

impl Locales {
    pub(super) fn read(
        declared: Table<Vec<Text>>,
        default: Option<Text>,
        errors: &Table<WrittenError>,
        surfaces: &Table<WrittenSurface>,
        files: &dyn Files,
        report: &mut Report,
    ) -> Self {
        let default = default_tag(&declared, default, report);
        let wanted = wanted_keys(errors, surfaces);
        let read = |(tag, paths): (Text, Vec<Text>)| {
            let is_default = Some(&tag.value) == default.as_ref();
            let locale = LocaleTexts::read(tag, &paths, is_default, &wanted, files, report);
            let position_of = |error: usize| {
                locale.messages.get_index_of(errors.at(error).1?.message_key.as_ref()?.as_str())
            };
            LocaleTexts { positions: (0..errors.len()).map(position_of).collect(), ..locale }
        };
        let locales: Vec<_> = declared.into_entries().map(read).collect();
        let default = locales.iter().position(|locale| Some(&locale.tag.value) == default.as_ref());
        Self { locales, default }
    }
}

fn default_tag(
    declared: &Table<Vec<Text>>,
    named: Option<Text>,
    report: &mut Report,
) -> Option<String> {
    let Some(tag) = named else {
        let mut tags = declared.keys();
        let first = tags.next()?;
        if tags.next().is_none() {
            return Some(first.to_string());
        }
        let finding = Finding::new(
            Rule::KeyMissing,
            first.span,
            "a catalog with several locales needs `defaultLocale`",
        );
        report
            .add(finding.with_help(format!(
                "add `defaultLocale: {first}`, or whichever has every message"
            )));
        return None;
    };
    if !declared.contains(&tag) {
        let help = match declared.len() {
            0 => format!("add `locales: {{ {tag}: locales/{tag}.yaml }}`"),
            _ => suggest_or_list(&tag, declared.names(), report),
        };
        report.add(
            Finding::new(
                Rule::ReferenceUnknown,
                tag.span,
                format!("the locale `{tag}` is not declared"),
            )
            .with_help(help),
        );
    }
    Some(tag.value)
}

impl LocaleTexts {
    fn read(
        tag: Text,
        paths: &[Text],
        is_default: bool,
        wanted: &HashSet<&str>,
        files: &dyn Files,
        report: &mut Report,
    ) -> Self {
        let mut locale = Self {
            tag,
            path: report.sources.resolve(&paths[0]),
            elsewhere: HashMap::default(),
            readable: true,
            messages: IndexMap::default(),
            positions: Vec::new(),
            textless: HashMap::default(),
            unused: Vec::new(),
        };
        let mut seen = HashSet::default();
        for path in paths {
            let path = report.sources.resolve(path);
            if seen.insert(path.value.clone()) {
                locale.add_file(&path, is_default, wanted, files, report);
            }
        }
        locale
    }

    fn add_file(
        &mut self,
        path: &Spanned<PathBuf>,
        is_default: bool,
        wanted: &HashSet<&str>,
        files: &dyn Files,
        report: &mut Report,
    ) {
        let root = report.read(path, files).and_then(|file| yaml::parse_texts(file, report));
        let entries = root.and_then(|node| top_level_entries(node, report));
        self.readable &= entries.is_some();
        let is_first = path.value == self.path.value;
        let longest_key = wanted.iter().map(|key| key.len()).max().unwrap_or_default();
        flatten(&entries.unwrap_or_default(), longest_key, &mut |key, entry, _| {
            let node = &entry.value;
            // Translation tools export "" for what nobody has translated yet.
            match (
                wanted.contains(key),
                node.as_str().filter(|text| is_default || !text.trim().is_empty()),
            ) {
                (true, Some(text)) => {
                    self.add(key, text, node.span, report);
                    if !is_first {
                        self.elsewhere.insert(key.to_owned(), path.value.clone());
                    }
                }
                (true, None) => {
                    let shape = if node.as_str().is_some() { "empty text" } else { node.shape() };
                    self.textless.insert(key.to_owned(), node.span.holding(shape));
                }
                (false, Some(_)) if self.unused.len() < MAX_UNUSED_KEYS => {
                    self.unused.push(key.to_owned());
                }
                (false, _) => {}
            }
        });
    }

    fn add(&mut self, key: &str, text: &str, span: Span, report: &mut Report) {
        if let Some(first) = self.messages.get(key) {
            return report.add(Finding::duplicate(
                format_args!("the message `{key}`"),
                first.span,
                span,
            ));
        }
        report.extend(cut_by_comment(key, span, &report.sources));
        let report_error = |error: ParseError| {
            let is_foreign = error.kind == ParseErrorKind::DoubleBraces
                && report.level(Rule::MessageForeignPlaceholder) == Level::Error;
            // With that rule lowered the text is still not ICU, and must still stop the run.
            let rule =
                if is_foreign { Rule::MessageForeignPlaceholder } else { Rule::MessageSyntax };
            let span = Places::new(&report.sources, span, text).of(error.bytes);
            let message = format!("in `{key}`, {}", error.problem);
            report.add(Finding::new(rule, span, message).with_help(error.fix));
        };
        self.messages
            .insert(key.to_owned(), span.holding(Message::parse(text).map_err(report_error).ok()));
    }
}

fn top_level_entries(node: Node, report: &mut Report) -> Option<Vec<Entry>> {
    match node.value {
        Value::Mapping(entries) => Some(entries),
        _ if node.is_null() => Some(Vec::new()),
        _ => {
            let finding = Finding::new(
                Rule::ValueType,
                node.span,
                format!("expected messages by key, found {}", node.shape()),
            );
            report.add(finding.with_help("a locale file is YAML or JSON with entries such as `api.error.fallback: Something went wrong.`"));
            None
        }
    }
}

/// YAML ends `Order #{id} failed` after its first word, which nobody who typed that has meant.
fn cut_by_comment(key: &str, scalar: Span, sources: &Sources) -> Option<Finding> {
    let (written, rest) = sources.text(scalar.file).split_at_checked(scalar.bytes().end)?;
    let is_text = |c: char| c == '{' || c.is_ascii_digit();
    let is_cut = rest.strip_prefix(" #")?.starts_with(is_text) && !written.ends_with(['"', '\'']);
    let hash = Span::new(scalar.file, written.len() + 1..written.len() + 2);
    is_cut.then(|| {
        Finding::new(Rule::Syntax, hash, format!("YAML reads the rest of `{key}` as a comment"))
            .with_help("put the message in quotes, or a space after the `#` if it is a comment")
    })
}

/// Finds bytes of a scalar's text in its file.
pub(crate) struct Places {
    scalar: Span,
    /// Where the text starts in the file.
    start: usize,
    /// How many of its bytes stand there as they are, before any escape or line break.
    verbatim: usize,
}

impl Places {
    pub fn new(sources: &Sources, scalar: Span, text: &str) -> Self {
        let written = sources.text(scalar.file).get(scalar.bytes()).unwrap_or_default();
        let unquoted = written.strip_prefix(['"', '\'']).unwrap_or(written);
        let verbatim = unquoted.bytes().zip(text.bytes()).take_while(|(a, b)| a == b).count();
        Self { scalar, start: scalar.bytes().end - unquoted.len(), verbatim }
    }

    /// The place of `bytes`, or of the whole scalar where escapes have moved them.
    pub fn of(&self, bytes: Range<usize>) -> Span {
        if bytes.end > self.verbatim {
            return self.scalar;
        }
        Span::new(self.scalar.file, self.start + bytes.start..self.start + bytes.end)
    }
}
