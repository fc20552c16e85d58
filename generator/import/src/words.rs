//! What a key's name, or a value's spelling, says that it is.

use faultbook_model::words::is_one_of;

/// What an HTTP status is called, as [`letters`] gives it.
pub(crate) const STATUS_KEYS: &str = "status httpstatus statuscode httpstatuscode httpcode http";

/// The keys under which a success has its data.
pub(crate) const DATA_KEYS: [&str; 6] =
    ["data", "result", "payload", "response", "body", "content"];

/// The keys whose value may say whether a body is a success, as [`letters`] gives them.
pub(crate) const FLAG_KEYS: &str = "ok success issuccess successful succeeded status result error";

/// A name without its case and separators: `httpstatus` for `HTTP status` and `http_status`.
pub(crate) fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// How surely `key` is that of a code, from 0 for not at all to 3.
pub(crate) fn code_rank(key: &str) -> u8 {
    match letters(key).as_str() {
        key if is_one_of(key, STATUS_KEYS) => 0,
        key if is_one_of(key, "code errorcode errcode errno") => 3,
        key if key.ends_with("code") => 2,
        key if is_one_of(key, "error err errors errortype errorname errorkey ret") => 2,
        key if is_one_of(key, "reason type name id errorid key slug kind") => 1,
        _ => 0,
    }
}

pub(crate) fn is_message_key(key: &str) -> bool {
    let keys =
        "message msg errmsg errormessage errormsg detail description errordescription error reason";
    is_one_of(&letters(key), keys)
}

/// Whether `text` is an integer as JSON writes it, and one that JavaScript does not round.
pub(crate) fn is_integer(text: &str) -> bool {
    text.parse::<i64>().is_ok_and(|it| it.unsigned_abs() < 1 << 53 && it.to_string() == text)
}

/// Whether `text` is for people to read, as opposed to a code or a name.
pub(crate) fn is_prose(text: &str) -> bool {
    !text.is_ascii() || text.trim().contains(char::is_whitespace) || text.ends_with(['.', '!', '?'])
}

/// Whether `text` is one capitalized word, which a code and a message can both be.
pub(crate) fn is_word(text: &str) -> bool {
    let rest = text.strip_prefix(|c: char| c.is_ascii_uppercase()).unwrap_or_default();
    !rest.is_empty() && rest.chars().all(|c| c.is_ascii_lowercase() || c == '-')
}

/// Whether a name or a text is a word for success, and nothing else.
pub(crate) fn says_success(text: &str) -> bool {
    is_one_of(&letters(text), "ok success successful succeeded noerror")
}

/// Whether `code` is `0` or `0000`, as many APIs number a success.
pub(crate) fn is_zero(code: &str) -> bool {
    code.bytes().all(|digit| digit == b'0')
}

/// Whether APIs send failures with `status`. "Created" and "No Content" leave no room for one.
pub(crate) fn may_carry_failure(status: u16) -> bool {
    !matches!(status, 201 | 204 | 205)
}
