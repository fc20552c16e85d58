//! What turns the sources into a package that npm can build and pack.

use askama::Template;
use faultbook_model::{Catalog, Target, names};

use super::{Folder, entry::Entry, syntax::Quoted};

pub(super) fn write(
    folder: &mut Folder,
    name: &str,
    target: &Target,
    entries: &[Entry],
    has_schemas: bool,
) {
    let catalog = entries[0].view.catalog;
    let description = format!("The error contract of {}.", catalog.name);
    let mut exports: Vec<_> = entries.iter().flat_map(exports).collect();
    if has_schemas {
        // An app's own declarations can name a success type only by a path that is exported.
        let module = "generated/apiSchemas".to_owned();
        exports.push(Export { subpath: format!("./{module}"), module });
    }
    folder.render("package.json", &PackageJson { name, target, description, catalog, exports });
    folder.render("tsconfig.json", &TsConfig);
    folder.copy("build.mjs", include_str!("../../typescript/build.mjs"));
    folder.copy(".gitignore", "/dist/\n/node_modules/\n/package-lock.json\n/*.tgz");

    let richest_client = entries[1..].iter().max_by_key(|entry| entry.view.errors.len());
    let example = richest_client.unwrap_or(&entries[0]);
    folder.render("README.md", &Readme { name, catalog, entries, example });
}

/// One key of `exports`.
struct Export {
    subpath: String,
    /// Its source under `src/`, without the extension.
    module: String,
}

fn exports(entry: &Entry) -> Vec<Export> {
    let export = |subpath: &str, module: &str| Export {
        subpath: format!(".{}{subpath}", entry.folder),
        module: format!("{}{module}", entry.folder).split_off(1),
    };
    let locales =
        entry.view.catalog.locales.iter().map(|locale| format!("/locales/{}", locale.tag));
    let below = locales.chain(["/testing".to_owned()]).map(|path| export(&path, &path));
    [export("", "/index")].into_iter().chain(below).collect()
}

#[derive(Template)]
#[template(path = "typescript/package.json.jinja", escape = "none")]
struct PackageJson<'a> {
    name: &'a str,
    target: &'a Target,
    description: String,
    catalog: &'a Catalog,
    /// The root's own comes first.
    exports: Vec<Export>,
}

impl PackageJson<'_> {
    /// The package has every client's codes, and npm's default registry is public.
    fn is_private(&self) -> bool {
        self.target.option("private") == Some("true") || self.target.option("registry").is_none()
    }
}

#[derive(Template)]
#[template(path = "typescript/tsconfig.json.jinja", escape = "none")]
struct TsConfig;

#[derive(Template)]
#[template(path = "typescript/README.md.jinja", escape = "none")]
struct Readme<'a> {
    name: &'a str,
    catalog: &'a Catalog,
    entries: &'a [Entry<'a>],
    /// The entry point that the samples import.
    example: &'a Entry<'a>,
}
