//! How a catalog's names become identifiers in native apps.

pub mod dart;
pub mod kotlin;
pub mod swift;

use heck::ToLowerCamelCase;

use super::pascal_case;
use crate::words::is_one_of;

/// The types of several words that a package exports.
const TYPES: &str = "ApiBoundary ApiBoundaryResult ApiErrorAction ApiErrorHandler ApiFailure \
    ApiHandled ApiLocale ApiResponse ApiResult ApiSuccess ApiTransport ApiUnrecognized ErrorData \
    FieldError FieldSample";

/// What every error has already, and what no quoting makes a property.
const MEMBERS: &str = "errorAction errorCode errorContext errorSource fields hashCode init message \
    noSuchMethod requestId retryAfter runtimeType self toString";

/// The parameter that takes an action's handler: `onLoginRequired`.
pub fn handler(action: &str) -> String {
    format!("on{}", pascal_case(action))
}

/// The type for a code: `OrderOutOfStock`. A name that is `taken` gets a suffix, and so does any
/// single word, since it could hide a type of the language: `DATA` is `DataFailure`.
fn type_name(code: &str, taken: &str) -> String {
    let is_taken = |name: &str| is_one_of(name, TYPES) || is_one_of(name, taken);
    let mut name = pascal_case(code);
    while name.matches(char::is_uppercase).count() < 2 || is_taken(&name) {
        name += "Failure";
    }
    name
}

/// A property: `decidedOn`, or `messageValue` where an error or the language has taken the name.
fn property(name: &str, taken: &[&str]) -> String {
    let name = name.to_lower_camel_case();
    let is_taken = [MEMBERS].iter().chain(taken).any(|words| is_one_of(&name, words));
    if is_taken { name + "Value" } else { name }
}
