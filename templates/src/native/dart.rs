//! A Dart package that needs only the SDK.

use askama::Template;
use faultbook_model::{
    Catalog, ContextKey, ContextKind, Output, Target,
    names::native::dart::{property, type_name},
};

use super::{
    client::{Action, Client, ErrorType},
    keep_formatters_out, number_symbols,
    tables::Tables,
};
use crate::folder::Folder;

const RUNTIME: &[(&str, &str)] = embedded!("dart/runtime":
    "client.dart", "contract.dart", "headers.dart", "locales.dart", "messages.dart",
    "numbers.dart", "read.dart", "result.dart", "template.dart", "write.dart"
);

/// Every file of the package.
pub fn emit(catalog: &Catalog, target: &Target) -> Vec<Output> {
    let (client, package) = (Client::new(catalog, target), &*target.options["package"]);
    let mut folder = Folder::new(&target.out);
    for (name, text) in RUNTIME {
        folder.copy(&format!("lib/src/{name}"), text);
    }
    let tables = Tables::new(&client.view, Some(number_symbols::of));
    folder.render("lib/src/tables.dart", &TablesFile { tables });
    let (actions, errors) = (client.actions(), client.error_types(type_name));
    let library = Library { actions, errors, has_locales: client.has_locales() };
    folder.render(&format!("lib/{package}.dart"), &library);
    folder.copy("lib/testing.dart", include_str!("../../dart/testing.dart"));
    keep_formatters_out(&mut folder.outputs, "// dart format off");
    folder.render("pubspec.yaml", &Pubspec { package, catalog });
    folder.outputs
}

#[derive(Template)]
#[template(path = "dart/tables.dart.jinja", escape = "none")]
struct TablesFile<'a> {
    tables: Tables<'a>,
}

#[derive(Template)]
#[template(path = "dart/library.dart.jinja", escape = "none")]
struct Library<'a> {
    actions: Vec<Action<'a>>,
    errors: Vec<ErrorType<'a>>,
    has_locales: bool,
}

#[derive(Template)]
#[template(path = "dart/pubspec.yaml.jinja", escape = "none")]
struct Pubspec<'a> {
    package: &'a str,
    catalog: &'a Catalog,
}

fn getter(ContextKey { name, kind, is_optional }: &ContextKey) -> String {
    let (value, optional) =
        (format!("errorContext['{name}']"), if *is_optional { "?" } else { "" });
    let cast = |spelled| (spelled, format!("{value} as {spelled}{optional}"));
    let (spelled, value) = match kind {
        ContextKind::String => cast("String"),
        ContextKind::Number => cast("num"),
        ContextKind::Boolean => cast("bool"),
        ContextKind::Either => ("Object", if *is_optional { value } else { value + "!" }),
        ContextKind::Strings => {
            ("List<String>", format!("({value} as List<Object?>{optional}){optional}.cast()"))
        }
    };
    format!("{spelled}{optional} get {} => {value};", property(name))
}
