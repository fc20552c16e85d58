//! How a catalog's names become identifiers in native apps.

use heck::{ToLowerCamelCase, ToUpperCamelCase};

/// The types of several words that a package exports.
const TYPES: &str = "ApiBoundary ApiBoundaryResult ApiErrorAction ApiErrorHandler ApiFailure \
    ApiHandled ApiLocale ApiResponse ApiResult ApiSuccess ApiTransport ApiUnrecognized ErrorData \
    FieldError FieldSample";

/// What every error has already, and what no quoting makes a property.
const MEMBERS: &str = "errorAction errorCode errorContext errorSource fields hashCode init message \
    noSuchMethod requestId retryAfter runtimeType self toString";

const DART_KEYWORDS: &str = "assert await break case catch class const continue default do else \
    enum extends false final finally for if in is new null rethrow return super switch this throw \
    true try var void while with yield";

/// Inside its class, a property would hide these.
const DART_TYPES: &str = "bool num";

/// The type for a code: `OrderOutOfStock`. One word could hide a type of the language, so `DATA` is `DataFailure`.
pub fn type_name(code: &str) -> String {
    let mut name = code.to_upper_camel_case();
    while name.matches(char::is_uppercase).count() < 2 || is_among(TYPES, &name) {
        name += "Failure";
    }
    name
}

/// The parameter that takes an action's handler: `onLoginRequired`.
pub fn handler(action: &str) -> String {
    format!("on{}", action.to_upper_camel_case())
}

/// The property for a context key or an action: `decidedOn`, or `messageValue` where the name is taken.
pub fn property(name: &str) -> String {
    avoiding(&[MEMBERS], name)
}

/// As [`property`]. Dart cannot quote a keyword, so `class` is `classValue`.
pub fn dart_property(name: &str) -> String {
    avoiding(&[MEMBERS, DART_KEYWORDS, DART_TYPES], name)
}

/// Whether pub takes `name`, and its library would not be the package's own `testing.dart`.
pub fn is_dart_package(name: &str) -> bool {
    super::is_context_key(name)
        && !name.contains(char::is_uppercase)
        && !is_among(DART_KEYWORDS, name)
        && name != "testing"
}

fn avoiding(taken: &[&str], name: &str) -> String {
    let name = name.to_lower_camel_case();
    if taken.iter().any(|words| is_among(words, &name)) { name + "Value" } else { name }
}

fn is_among(words: &str, name: &str) -> bool {
    words.split(' ').any(|word| word == name)
}
