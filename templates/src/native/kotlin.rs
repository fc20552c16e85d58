//! A folder of Kotlin sources on kotlinx.serialization's JSON.
//!
//! What an app does not use is in the subpackage `internal`, where no error's type can hide it.

use std::iter;

use askama::Template;
use faultbook_model::{
    Catalog, ContextKey, ContextKind, Output, Target,
    names::native::kotlin::{property, type_name},
};
use foldhash::{HashMap, HashMapExt};

use super::{
    client::{Action, Client, ErrorType},
    keep_formatters_out,
    tables::Tables,
};
use crate::folder::Folder;

const RUNTIME: &[(&str, &str)] = embedded!("kotlin/runtime":
    "ApiBoundary.kt", "ApiResult.kt", "BuildResponse.kt", "ErrorData.kt", "ReadApiResult.kt",
    "internal/Body.kt", "internal/Client.kt", "internal/Contract.kt", "internal/Headers.kt",
    "internal/Languages.kt", "internal/Numbers.kt", "internal/PluralRule.kt", "internal/Reader.kt",
    "internal/Template.kt", "internal/Texts.kt", "internal/Values.kt", "internal/Writer.kt"
);

/// Only for a catalog that has locales.
const LOCALE_RUNTIME: &[(&str, &str)] = embedded!("kotlin/runtime": "ApiLocale.kt");

/// The package that the runtime is written in.
const RUNTIME_PACKAGE: &str = "api";

/// A constant holds 65,535 bytes of modified UTF-8, which is at most half as long again as UTF-8.
const BYTES_PER_CONSTANT: usize = 40_000;

/// A method holds 64 KB, and a branch takes under 100 bytes.
const BRANCHES_PER_METHOD: usize = 500;

/// Every file of the package.
pub fn emit(catalog: &Catalog, target: &Target) -> Vec<Output> {
    let (client, package) = (Client::new(catalog, target), &*target.options["package"]);
    let mut folder = Folder::new(&target.out);
    let locale_runtime = if client.has_locales() { LOCALE_RUNTIME } else { &[] };
    for (name, text) in RUNTIME.iter().chain(locale_runtime) {
        folder.copy(name, &moved_to(package, text));
    }
    folder.render("Actions.kt", &Actions { package, actions: client.actions() });
    let classes = classes(client.error_types(type_name));
    folder.render("ErrorTypes.kt", &ErrorTypes { package, classes });

    let Tables { contract, languages, locales } = &Tables::new(&client.view, None);
    folder.render("internal/Tables.kt", &TablesFile { package, locales });
    // A file is a class, so a table in its own is loaded only when it is asked for.
    let texts = locales.iter().map(|(tag, json)| (texts_name(tag), json));
    let shared = [("contract".to_owned(), contract), ("languages".to_owned(), languages)];
    for (name, json) in shared.into_iter().chain(texts) {
        folder.render(&format!("internal/{name}Table.kt"), &Table { package, name: &name, json });
    }

    keep_formatters_out(&mut folder.outputs, "@file:Suppress(\"ktlint\")");
    folder.outputs
}

#[derive(Template)]
#[template(path = "kotlin/Actions.kt.jinja", escape = "none")]
struct Actions<'a> {
    package: &'a str,
    actions: Vec<Action<'a>>,
}

#[derive(Template)]
#[template(path = "kotlin/ErrorTypes.kt.jinja", escape = "none")]
struct ErrorTypes<'a> {
    package: &'a str,
    classes: Vec<Class<'a>>,
}

#[derive(Template)]
#[template(path = "kotlin/Tables.kt.jinja", escape = "none")]
struct TablesFile<'a> {
    package: &'a str,
    locales: &'a [(&'a str, String)],
}

#[derive(Template)]
#[template(path = "kotlin/Table.kt.jinja", escape = "none")]
struct Table<'a> {
    package: &'a str,
    name: &'a str,
    json: &'a str,
}

/// An error's type on the JVM. If `name` is not the type's own, that is an alias of it.
struct Class<'a> {
    error: ErrorType<'a>,
    name: String,
}

/// `UserNameTaken.class` and `UsernameTaken.class` would be one file on macOS and Windows, and a
/// source file's own class ends in `Kt`. Such classes are named after their codes.
fn classes(errors: Vec<ErrorType<'_>>) -> Vec<Class<'_>> {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for error in &errors {
        *uses.entry(error.name.to_lowercase()).or_default() += 1;
    }
    let classes = errors.into_iter().map(|error| {
        let clashes = uses[&error.name.to_lowercase()] > 1 || error.name.ends_with("Kt");
        let name = if clashes { format!("Error_{}", error.code) } else { error.name.clone() };
        Class { error, name }
    });
    classes.collect()
}

/// A file of the runtime, in the app's `package`.
fn moved_to(package: &str, text: &str) -> String {
    ["package", "import"].iter().fold(text.to_owned(), |text, keyword| {
        text.replace(&format!("{keyword} {RUNTIME_PACKAGE}"), &format!("{keyword} {package}"))
    })
}

fn texts_name(tag: &str) -> String {
    format!("texts_{}_", tag.replace('-', "_"))
}

/// `json` in pieces that each fit a constant, cut between rows unless one row is too long.
fn pieces(mut json: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let most = &json[..json.floor_char_boundary(BYTES_PER_CONSTANT)];
        let row_end = most.rfind('\n').filter(|_| most.len() < json.len());
        let (piece, rest) = json.split_at(row_end.map_or(most.len(), |end| end + 1));
        json = rest;
        (!piece.is_empty()).then_some(piece)
    })
}

fn getter(ContextKey { name, kind, is_optional }: &ContextKey) -> String {
    let (spelled, reader) = match kind {
        ContextKind::String => ("String", "asString"),
        ContextKind::Number => ("Number", "asNumber"),
        ContextKind::Boolean => ("Boolean", "asBoolean"),
        ContextKind::Either => ("Any", "asStringOrNumber"),
        ContextKind::Strings => ("List<String>", "asStrings"),
    };
    // Only an error that has each required value gets its type.
    let (optional, required) = if *is_optional { ("?", "") } else { ("", "!!") };
    let value = format!("errorContext[\"{name}\"].{reader}(){required}");
    format!("{}: {spelled}{optional} get() = {value}", property(name))
}
