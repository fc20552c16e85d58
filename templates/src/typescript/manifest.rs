//! What turns the sources into a package that npm can build and pack.

use askama::Template;
use faultbook_model::{Catalog, Target};

use super::{Folder, Package, audience::Audience, syntax::Quoted};

pub(super) fn write(folder: &mut Folder, package: &Package, name: &str) {
    let Package { catalog, audiences, .. } = package;
    let marker = &Target::TypeScript.marker();
    let description = format!("The error contract of {}.", catalog.name);
    let mut entries: Vec<_> =
        audiences.iter().flat_map(|audience| entries(catalog, audience)).collect();
    if package.api.is_some() {
        // An app's own declarations can name a success type only by a path that is exported.
        let module = "generated/apiSchemas".to_owned();
        entries.push(Entry { subpath: format!("./{module}"), module });
    }
    folder.render("package.json", &PackageJson { marker, name, description, catalog, entries });
    folder.render("tsconfig.json", &TsConfig { marker });
    folder.copy("build.mjs", include_str!("../../typescript/build.mjs"));
    folder.copy(".gitignore", "/dist/\n/node_modules/\n/package-lock.json\n/*.tgz");

    let richest_client = audiences[1..].iter().max_by_key(|audience| audience.errors.len());
    let example = richest_client.unwrap_or(&audiences[0]);
    let has_login_action = catalog.actions.iter().any(|action| action.name == "LOGIN_REQUIRED");
    folder.render("README.md", &Readme { name, catalog, audiences, example, has_login_action });
}

/// One key of `exports`.
struct Entry {
    subpath: String,
    /// Its source under `src/`, without the extension.
    module: String,
}

fn entries(catalog: &Catalog, audience: &Audience) -> Vec<Entry> {
    let entry = |subpath: &str, module: &str| Entry {
        subpath: format!(".{}{subpath}", audience.folder),
        module: format!("{}{module}", audience.folder).split_off(1),
    };
    let locales = catalog.locales.iter().map(|locale| format!("/locales/{}", locale.tag));
    let below = locales.chain(["/testing".to_owned()]).map(|path| entry(&path, &path));
    [entry("", "/index")].into_iter().chain(below).collect()
}

#[derive(Template)]
#[template(path = "typescript/package.json.jinja", escape = "none")]
struct PackageJson<'a> {
    marker: &'a str,
    name: &'a str,
    description: String,
    catalog: &'a Catalog,
    /// The root's own comes first.
    entries: Vec<Entry>,
}

#[derive(Template)]
#[template(path = "typescript/tsconfig.json.jinja", escape = "none")]
struct TsConfig<'a> {
    marker: &'a str,
}

#[derive(Template)]
#[template(path = "typescript/README.md.jinja", escape = "none")]
struct Readme<'a> {
    name: &'a str,
    catalog: &'a Catalog,
    audiences: &'a [Audience<'a>],
    /// The entry point that the samples import.
    example: &'a Audience<'a>,
    has_login_action: bool,
}
