//! A Swift package that needs only Foundation.

use askama::Template;
use faultbook_model::{Catalog, ContextKey, ContextKind, Output, Target, names::native::swift};

use super::{
    client::{Action, Client, ErrorType},
    keep_formatters_out,
    tables::Tables,
};
use crate::folder::Folder;

const RUNTIME: &[(&str, &str)] = embedded!("swift/runtime":
    "ApiBoundary.swift", "ApiError.swift", "ApiLocale.swift", "ApiResponse.swift",
    "ApiResult.swift", "Contract.swift", "Cursor.swift", "Descriptor.swift", "Exact.swift",
    "Headers.swift", "JSONValue.swift", "Languages.swift", "Literals.swift", "Numbers.swift",
    "Patterns.swift", "Plurals.swift", "Reader.swift", "Table.swift", "Template.swift",
    "Texts.swift", "Writer.swift"
);

/// Every file of the package.
pub fn emit(catalog: &Catalog, target: &Target) -> Vec<Output> {
    let (client, module) = (Client::new(catalog, target), &*target.options["module"]);
    let source = |name: &str| format!("Sources/{module}/{name}");
    // Swift takes arguments only in their order, which must therefore outlast any edit of the catalog.
    let mut actions = client.actions();
    actions.sort_by_key(|action| action.name);
    let (actions, has_locales) = (&*actions, client.has_locales());

    let mut folder = Folder::new(&target.out);
    for (name, text) in RUNTIME {
        folder.copy(&source(&format!("Runtime/{name}")), text);
    }
    folder.render(&source("Actions.swift"), &ActionsFile { actions });
    folder.render(&source("Client.swift"), &ClientFile { actions, has_locales });
    let errors = client.error_types(swift::type_name);
    folder.render(&source("Errors.swift"), &ErrorsFile { errors });
    folder.render(&source("Tables.swift"), &TablesFile { tables: Tables::new(&client.view, None) });
    keep_formatters_out(&mut folder.outputs, "// swift-format-ignore-file");
    folder.render("Package.swift", &Manifest { module });
    folder.outputs
}

#[derive(Template)]
#[template(path = "swift/Actions.swift.jinja", escape = "none")]
struct ActionsFile<'a> {
    actions: &'a [Action<'a>],
}

#[derive(Template)]
#[template(path = "swift/Client.swift.jinja", escape = "none")]
struct ClientFile<'a> {
    actions: &'a [Action<'a>],
    has_locales: bool,
}

#[derive(Template)]
#[template(path = "swift/Errors.swift.jinja", escape = "none")]
struct ErrorsFile<'a> {
    errors: Vec<ErrorType<'a>>,
}

#[derive(Template)]
#[template(path = "swift/Tables.swift.jinja", escape = "none")]
struct TablesFile<'a> {
    tables: Tables<'a>,
}

#[derive(Template)]
#[template(path = "swift/Package.swift.jinja", escape = "none")]
struct Manifest<'a> {
    module: &'a str,
}

fn getter(ContextKey { name, kind, is_optional }: &ContextKey) -> String {
    let (spelled, accessor, empty) = match kind {
        ContextKind::String => ("String", "?.string", "\"\""),
        ContextKind::Number => ("Double", "?.number", "0"),
        ContextKind::Boolean => ("Bool", "?.bool", "false"),
        ContextKind::Strings => ("[String]", "?.strings", "[]"),
        ContextKind::Either => ("JSONValue", "", ".null"),
    };
    let (property, value) =
        (swift::identifier(name), format!("errorContext[\"{name}\"]{accessor}"));
    if *is_optional {
        format!("var {property}: {spelled}? {{ {value} }}")
    } else {
        format!("var {property}: {spelled} {{ {value} ?? {empty} }}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `TIME_ZONE` must not become a type that hides the one that the runtime means.
    #[test]
    fn no_code_takes_the_name_of_a_type_in_the_runtime() {
        let lines = RUNTIME.iter().flat_map(|(_, text)| text.lines());
        let code = lines.filter_map(|line| line.split("//").next());
        let outside_strings = code.flat_map(|line| line.split('"').step_by(2));
        let words = outside_strings.flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
        let is_taken = |word: &&str| {
            let code = word.chars().flat_map(|c| [c.is_uppercase().then_some('_'), Some(c)]);
            swift::type_name(&String::from_iter(code.flatten()).to_uppercase()) == *word
        };
        assert_eq!(Vec::from_iter(words.filter(is_taken)), [""; 0]);
    }
}
