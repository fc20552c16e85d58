//! A catalog with all of its files read and joined, which the rules have yet to accept.

pub(crate) mod defaults;
mod finish;
mod includes;
mod members;
mod overrides;
mod settings;
mod texts;
mod wire;

use defaults::{DEFAULT_ACTIONS, DEFAULT_SURFACES, declared_or};
pub(crate) use members::Members;
use semver::Version;
pub(crate) use texts::{LocaleTexts, Locales, Places};
pub(crate) use wire::DraftWire;

use crate::{
    ContextKind, FileId, Files, Finding, Report, Rule, Settings, Span, Spanned,
    syntax::{
        CatalogFile, Decode, List, Table, Text, WrittenAction, WrittenBoundary, WrittenError,
        WrittenKind, WrittenOperation, WrittenSurface, missing_key,
    },
    yaml::{self, Node},
};

/// The only version of the catalog format so far.
const FORMAT: &str = "1";

pub(crate) struct Draft {
    pub name: Option<String>,
    pub version: Option<Spanned<Version>>,
    pub sources: Table<String>,
    pub surfaces: Table<WrittenSurface>,
    pub actions: Table<WrittenAction>,
    /// `None` after an error in one of its templates.
    pub wire: Option<DraftWire>,
    pub context_keys: Table<WrittenKind>,
    pub errors: Table<WrittenError>,
    pub sets: Table<List>,
    pub operations: Table<WrittenOperation>,
    pub boundary: WrittenBoundary,
    pub retired: List,
    pub texts: Locales,
    pub settings: Settings,
    /// The names under the rules' `allow` lists that must be declared.
    pub allowed: Vec<Text>,
    /// False when an included file was unreadable, so that a name may be declared unseen.
    pub complete: bool,
}

impl Draft {
    /// Returns `None` when the main file is too broken for any rule to say something useful.
    pub fn read(main: FileId, files: &dyn Files, report: &mut Report) -> Option<Self> {
        let node = yaml::parse_file(main, report)?;
        let names_wire = node.get("wire").is_some_and(|wire| !wire.is_null());
        let empty_keys = settings::empty_verify_keys(&node);
        let (names_sources, start) =
            (node.get("sources").is_some_and(|it| !it.is_null()), node.span);
        let mut file = decode_main(node, report)?;

        // Levels come first, since they decide which of the later findings are kept.
        let allowed = overrides::apply(file.rules.take().unwrap_or_default(), report);
        let joined = includes::join(main, &mut file, files, report)?;
        if joined.sources.is_none() && joined.complete && !names_sources {
            report.add(missing_key("sources", "a catalog", start));
        }
        let surfaces = declared_or(file.surfaces.take(), DEFAULT_SURFACES, main);
        let settings = settings::resolve(&mut file, empty_keys, &surfaces, report);
        let texts = Locales::read(
            joined.locales,
            file.default_locale,
            &joined.errors,
            &surfaces,
            files,
            report,
        );
        let actions = declared_or(file.actions, DEFAULT_ACTIONS, main);
        let wire = if names_wire {
            file.wire
        } else {
            Some(Span::new(main, 0..0).holding(Default::default()))
        };
        Some(Self {
            wire: wire.and_then(|wire| DraftWire::new(wire, &joined.errors, &actions)),
            name: file.name,
            version: file.version,
            sources: joined.sources?,
            surfaces,
            actions,
            context_keys: joined.context_keys,
            errors: joined.errors,
            sets: joined.sets,
            operations: joined.operations,
            boundary: file.boundary.unwrap_or_default(),
            retired: file.retired.unwrap_or_default(),
            texts,
            settings,
            allowed,
            complete: joined.complete,
        })
    }
}

impl Table<WrittenSurface> {
    pub(crate) fn is_shared(&self, name: &str) -> bool {
        self.get(name).is_some_and(|surface| surface.is_shared(name))
    }

    pub(crate) fn clients(&self) -> impl Iterator<Item = &str> + Clone {
        self.names().filter(|name| !self.is_shared(name))
    }

    /// The clients that an error or an operation reaches by listing `surfaces`.
    pub(crate) fn reached_by<'a>(&'a self, surfaces: &[Text]) -> impl Iterator<Item = &'a str> {
        let reaches_all = surfaces.iter().any(|surface| self.is_shared(surface));
        self.clients()
            .filter(move |client| reaches_all || surfaces.iter().any(|it| **it == *client))
    }
}

impl Table<WrittenKind> {
    pub(crate) fn kind_of(&self, key: &str) -> ContextKind {
        self.get(key).map_or(ContextKind::Either, |kind| kind.0)
    }
}

impl WrittenError {
    pub(crate) fn context_keys(&self) -> &[Text] {
        self.context.as_deref().unwrap_or_default()
    }
}

impl WrittenBoundary {
    pub(crate) fn codes(&self) -> impl Iterator<Item = &Text> {
        self.invalid_request.iter().chain(&self.unexpected)
    }
}

fn decode_main(node: Node, report: &mut Report) -> Option<CatalogFile> {
    // Another format's keys would each be reported as unknown, which would hide the cause.
    if let Some(format) = node.get("format")
        && let Some(number) = format.as_str().filter(|number| *number != FORMAT)
    {
        let finding = Finding::new(
            Rule::ValueInvalid,
            format.span,
            format!("`{number}` is not a known catalog format"),
        );
        report
            .add(finding.with_help(format!("this version of Faultbook reads `format: {FORMAT}`")));
        return None;
    }
    if !node.entries().is_empty() && node.get("errors").or(node.get("include")).is_none() {
        report.add(missing_key("errors", "a catalog", node.span));
    }
    CatalogFile::decode(node, report)
}
