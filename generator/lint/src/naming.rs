//! The names that mean something to the rules, in either language's casing.

use heck::ToSnakeCase;

/// The generated table of codes, which a facade may re-export.
pub const CODE_TABLE: &str = "API_ERROR_CODE";

/// The server's table of descriptors.
pub const DESCRIPTOR_TABLE: &str = "ERROR_CATALOG";

/// Words that say nothing about which error is meant, or what for.
const GENERIC_WORDS: [&str; 34] = [
    "all", "any", "api", "as", "by", "check", "code", "codes", "compare", "equals", "err", "error",
    "extract", "failure", "find", "from", "get", "has", "in", "includes", "is", "match", "matches",
    "of", "one", "parse", "pick", "raw", "read", "response", "result", "server", "to", "with",
];

/// Whether `name` is like `getErrorCode`, `has_api_error_code` or `ERROR_CODES`.
///
/// A plain `errorCode` is a value that is passed along, and `ErrorCodeBadge` has a purpose.
pub fn is_generic_helper(name: &str) -> bool {
    if !["code", "Code", "CODE"].iter().any(|word| name.contains(word))
        || matches!(name, "errorCode" | "error_code")
    {
        return false;
    }
    let name = name.to_snake_case();
    ["error_code", "err_code", "failure_code"].iter().any(|noun| name.contains(noun))
        && name.split('_').all(|word| GENERIC_WORDS.contains(&word))
}

/// Whether `name` is written as types and components are.
pub fn is_pascal_case(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}

/// Whether `name` is a function that makes a failure from a descriptor.
pub fn is_response_boundary(name: &str) -> bool {
    matches!(name, "response_error" | "responseError" | "build_error_data" | "buildErrorData")
}

/// Whether the method `name` tests its receiver against its first argument.
pub fn is_test_method(name: &str) -> bool {
    matches!(
        name,
        "contains"
            | "ends_with"
            | "endsWith"
            | "eq"
            | "eq_ignore_ascii_case"
            | "has"
            | "includes"
            | "indexOf"
            | "is_match"
            | "match"
            | "ne"
            | "search"
            | "starts_with"
            | "startsWith"
            | "strip_prefix"
            | "test"
    )
}

/// Whether the method `name` gives its receiver back in another form.
pub fn is_conversion(name: &str) -> bool {
    matches!(
        name,
        "as_deref"
            | "as_i64"
            | "as_ref"
            | "as_str"
            | "as_u64"
            | "clone"
            | "expect"
            | "into"
            | "replace"
            | "slice"
            | "split"
            | "substring"
            | "to_lowercase"
            | "to_owned"
            | "to_string"
            | "to_uppercase"
            | "toLowerCase"
            | "toString"
            | "toUpperCase"
            | "trim"
            | "unwrap"
            | "unwrap_or"
            | "unwrap_or_default"
    )
}
