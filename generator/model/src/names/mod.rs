//! How a catalog's names become identifiers.
//!
//! Emitters and the `name-collision` rule share these functions, so a catalog that passes the rule
//! cannot collide in any target.

pub mod native;

use heck::{ToKebabCase, ToSnakeCase, ToUpperCamelCase};

/// The type in `operations` that declares every error.
pub const ANY_OPERATION: &str = "Any";

/// Keywords that not even `r#` makes an identifier.
const RUST_PATH_KEYWORDS: [&str; 3] = ["crate", "self", "super"];

/// The strict and reserved keywords of every Rust edition.
const RUST_KEYWORDS: [&str; 48] = [
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn",
    "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let",
    "loop", "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return",
    "static", "struct", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use",
    "virtual", "where", "while", "yield",
];

/// The type for a set, an operation or a schema, whose names have any case: `PlaceOrder`.
pub fn type_name(name: &str) -> String {
    not_self(name.to_upper_camel_case())
}

/// The type for a code, whose words only its underscores part: `AuthTokenExpired`.
pub fn error_type(code: &str) -> String {
    not_self(pascal_case(code))
}

fn pascal_case(code: &str) -> String {
    let mut identifier = String::with_capacity(code.len());
    for word in code.split('_') {
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        identifier += first;
        let start = identifier.len();
        identifier += rest;
        identifier[start..].make_ascii_lowercase();
    }
    identifier
}

fn not_self(identifier: String) -> String {
    if identifier == "Self" { identifier + "_" } else { identifier }
}

/// The Rust field for a context key: `decided_on`, `r#type` or `self_`.
pub fn rust_field(key: &str) -> String {
    let field = key.to_snake_case();
    if RUST_PATH_KEYWORDS.contains(&field.as_str()) {
        field + "_"
    } else if RUST_KEYWORDS.contains(&field.as_str()) {
        format!("r#{field}")
    } else {
        field
    }
}

/// A client's method for an operation. With one called `then`, `await` would take the client for a promise.
pub fn client_method(id: &str) -> String {
    if id == "then" { "then_" } else { id }.to_owned()
}

/// A path's parameter on a Node server. Routers end a name at `-` and `.`, and Express starts none with a digit.
pub fn node_parameter(name: &str) -> String {
    let start = if name.starts_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
    format!("{start}{}", name.replace(['-', '.'], "_"))
}

/// The TypeScript predicate for a code: `isAuthTokenExpired`.
pub fn predicate(code: &str) -> String {
    format!("is{}", error_type(code))
}

/// The TypeScript entry point for a surface: `mobile-app`.
pub fn entry_point(surface: &str) -> String {
    surface.to_kebab_case()
}

/// Whether `name` is ASCII upper snake case and starts with a letter, as codes and sources must.
pub fn is_upper_snake(name: &str) -> bool {
    let is_segment = |segment: &str| {
        !segment.is_empty() && segment.bytes().all(|b| b.is_ascii_uppercase() || b.is_ascii_digit())
    };
    starts_with_letter(name) && name.split('_').all(is_segment)
}

/// Whether `name` can be a context key.
pub fn is_context_key(name: &str) -> bool {
    starts_with_letter(name) && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
}

/// Whether `name` can name an operation or a set.
pub fn is_group_name(name: &str) -> bool {
    starts_with_letter(name)
        && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-./".contains(&b))
}

/// Whether npm takes `name` for a package.
pub fn is_npm_package(name: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphanumeric())
            && part.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '.' | '_'))
    };
    let scoped = name.strip_prefix('@').and_then(|scoped| scoped.split_once('/'));
    name.len() <= 214
        && scoped.map_or(is_part(name), |(scope, name)| is_part(scope) && is_part(name))
}

fn starts_with_letter(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
}
