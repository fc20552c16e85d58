//! The `targets`, `verify` and `shipped` sections. Their paths are resolved, and never opened.

use std::path::PathBuf;

use super::Surface;
use crate::{
    Finding, OpenApiTarget, Release, Report, Rule, Settings, Spanned, Targets, TypeScriptTarget,
    Verify,
    syntax::{self, CatalogFile, List, Table, Text, suggest_or_list},
};

const MAX_PACKAGE_NAME_BYTES: usize = 214;

/// Takes those sections out of `file`.
pub(super) fn resolve(
    file: &mut CatalogFile,
    surfaces: &Table<Surface>,
    report: &mut Report,
) -> Settings {
    let verify = file.verify.take().unwrap_or_default();
    let shipped = file.shipped.take().unwrap_or_default();
    for surface in verify.clients.iter().flat_map(Table::keys).chain(shipped.keys()) {
        check_client(surface, surfaces, report);
    }
    Settings {
        targets: targets(file.targets.take().unwrap_or_default(), report),
        verify: resolve_verify(verify, report),
        shipped: releases(shipped),
    }
}

fn targets(targets: syntax::Targets, report: &mut Report) -> Targets {
    if let Some(package) = targets.typescript.as_ref().and_then(|target| target.package.as_ref()) {
        check_package_name(package, report);
    }
    check_extension(targets.rust.as_ref().and_then(|target| target.out.as_ref()), &[".rs"], report);
    let document = targets.openapi.as_ref().and_then(|target| target.out.as_ref());
    check_extension(document, &[".json", ".yaml", ".yml"], report);

    let resolve = |path: Option<Text>| path.map(|path| report.sources.resolve(&path));
    Targets {
        rust: targets.rust.and_then(|target| resolve(target.out)),
        typescript: targets.typescript.and_then(|target| {
            let package = target.package.map(|name| name.value);
            Some(TypeScriptTarget {
                out: resolve(target.out)?,
                package,
                openapi: resolve(target.openapi),
            })
        }),
        openapi: targets.openapi.and_then(|target| {
            Some(OpenApiTarget {
                out: resolve(target.out)?,
                version: target.version,
                base: resolve(target.base),
            })
        }),
        docs: targets.docs.and_then(|target| resolve(target.out)),
    }
}

fn resolve_verify(verify: syntax::Verify, report: &Report) -> Verify {
    let resolve = |paths: Option<List>| -> Vec<Spanned<PathBuf>> {
        paths.unwrap_or_default().iter().map(|path| report.sources.resolve(path)).collect()
    };
    let clients =
        verify.clients.unwrap_or_default().into_entries().flat_map(|(surface, folders)| {
            resolve(Some(folders)).into_iter().map(move |folder| (surface.to_string(), folder))
        });
    Verify {
        clients: clients.collect(),
        openapi: resolve(verify.openapi),
        server: resolve(verify.server),
        facades: resolve(verify.facades),
    }
}

fn releases(shipped: Table<Table<Text>>) -> Vec<Release> {
    let of_surface = |(surface, versions): (Text, Table<Text>)| {
        let release = move |(version, revision): (Text, Text)| Release {
            surface: surface.to_string(),
            version: version.value,
            revision,
        };
        versions.into_entries().map(release)
    };
    shipped.into_entries().flat_map(of_surface).collect()
}

fn check_client(name: &Text, surfaces: &Table<Surface>, report: &mut Report) {
    let is_client = |name: &&str| {
        surfaces.contains(name) && !surfaces.get(name).is_some_and(|surface| surface.shared)
    };
    if !is_client(&name.as_str()) {
        let help = suggest_or_list(name, surfaces.names().filter(is_client), report);
        report.add(
            Finding::new(
                Rule::ReferenceUnknown,
                name.span,
                format!("`{name}` is not a client surface"),
            )
            .with_help(help),
        );
    }
}

fn check_extension(out: Option<&Text>, extensions: &[&str], report: &mut Report) {
    if let Some(out) =
        out.filter(|out| !extensions.iter().any(|extension| out.ends_with(extension)))
    {
        let finding = Finding::new(
            Rule::Syntax,
            out.span,
            format!("`{out}` is not a file that this target writes"),
        );
        report.add(
            finding.with_help(format!("name a file that ends in {}", extensions.join(" or "))),
        );
    }
}

fn check_package_name(package: &Text, report: &mut Report) {
    let is_part = |part: &str| {
        let is_allowed =
            |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-._".contains(c);
        part.starts_with(|c: char| c.is_ascii_alphanumeric()) && part.chars().all(is_allowed)
    };
    let is_valid = match package.strip_prefix('@').and_then(|scoped| scoped.split_once('/')) {
        Some((scope, name)) => is_part(scope) && is_part(name),
        None => is_part(package),
    };
    if !is_valid || package.len() > MAX_PACKAGE_NAME_BYTES {
        let finding = Finding::new(
            Rule::Syntax,
            package.span,
            format!("`{package}` is not an npm package name"),
        );
        report.add(
            finding.with_help("use lower case without spaces, as in `\"@acme/api-contracts\"`"),
        );
    }
}
