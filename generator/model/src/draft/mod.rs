//! A catalog with all of its files read and joined, which the rules have yet to accept.

mod defaults;
mod finish;
mod includes;
mod members;
mod overrides;
mod settings;
mod texts;

pub(crate) use defaults::Surface;
pub(crate) use members::Members;
use semver::Version;
pub(crate) use texts::{LocaleTexts, Texts, span_within};

use crate::{
    ContextKind, FileId, Files, Finding, Report, Route, Rule, Settings, Spanned,
    syntax::{
        Boundary, CatalogFile, Decode, Descriptor, List, Operation, Table, Text, missing_key,
    },
    yaml::{self, Node},
};

/// The only version of the catalog format so far.
const FORMAT: &str = "1";

pub(crate) struct Draft {
    pub name: Option<String>,
    pub version: Option<Version>,
    pub sources: Table<String>,
    pub surfaces: Table<Surface>,
    pub actions: Table<String>,
    pub context_keys: Table<ContextKind>,
    pub errors: Table<Descriptor>,
    pub sets: Table<List>,
    pub operations: Table<Operation>,
    /// Parallel to `operations`.
    pub routes: Vec<Option<Spanned<Route>>>,
    pub boundary: Boundary,
    pub retired: List,
    pub texts: Texts,
    pub settings: Settings,
    /// The names under the rules' `allow` lists.
    pub allowed: Vec<Text>,
    /// False when an included file was unreadable, so that a name may be declared unseen.
    pub complete: bool,
}

impl Draft {
    /// Returns `None` when the main file is too broken for any rule to say something useful.
    pub fn read(main: FileId, files: &dyn Files, report: &mut Report) -> Option<Self> {
        let (node, findings) = yaml::parse(main, report.sources.text(main));
        report.extend(findings);
        let mut file = decode_main(node?, report)?;

        // Levels come first, since they decide which of the later findings are kept.
        let allowed = overrides::apply(file.rules.take().unwrap_or_default(), report);
        let joined = includes::join(main, &mut file, files, report)?;
        let surfaces = defaults::surfaces(file.surfaces.take(), main);
        let settings = settings::resolve(&mut file, &surfaces, report);
        let keys = texts::wanted_keys(&joined.errors, &surfaces);
        let texts = Texts::read(
            file.locales.unwrap_or_default(),
            file.default_locale,
            &keys,
            files,
            report,
        );
        Some(Self {
            name: file.name,
            version: file.version.and_then(|version| parse_version(&version, report)),
            sources: file.sources?,
            surfaces,
            actions: file.actions.unwrap_or_else(|| defaults::actions(main)),
            context_keys: file.context_keys.unwrap_or_default(),
            routes: parse_routes(&joined.operations, report),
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

impl Table<ContextKind> {
    pub(crate) fn kind_of(&self, key: &str) -> ContextKind {
        self.get(key).copied().unwrap_or(ContextKind::Either)
    }
}

impl Descriptor {
    pub(crate) fn context_keys(&self) -> &[Text] {
        self.context.as_deref().unwrap_or_default()
    }
}

impl Boundary {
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
            Rule::Syntax,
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

fn parse_version(version: &Text, report: &mut Report) -> Option<Version> {
    let report_error = |error| {
        let finding = Finding::new(
            Rule::Syntax,
            version.span,
            format!("`{version}` is not a semantic version: {error}"),
        );
        report.add(finding.with_help("write three numbers, as in `1.0.0`"));
    };
    Version::parse(version).map_err(report_error).ok()
}

fn parse_routes(operations: &Table<Operation>, report: &mut Report) -> Vec<Option<Spanned<Route>>> {
    let mut parse = |route: &Text| {
        let report_error = |advice: String| {
            report.add(
                Finding::new(Rule::Syntax, route.span, format!("`{route}` is not a route"))
                    .with_help(advice),
            );
        };
        route.parse().map_err(report_error).ok().map(|parsed| route.span.holding(parsed))
    };
    (0..operations.len())
        .map(|position| parse(operations.at(position).1?.route.as_ref()?))
        .collect()
}
