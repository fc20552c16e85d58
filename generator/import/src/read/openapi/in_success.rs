//! Tells the failures that a document has under 2xx from its successes, whose data may have a code too.

use faultbook_model::{words::is_one_of, yaml::Node};
use foldhash::HashSet;

use super::answer::Answer;
use crate::words::{
    DATA_KEYS, FLAG_KEYS, code_rank, is_message_key, is_zero, letters, says_success,
};

/// What any body may have around its data or its error.
const FRAME_KEYS: &str = "requestid traceid timestamp";

/// Whether `form`, one form of a 2xx response, can be a failure: a flag says so, or it has none of a
/// resource's own keys. `failure_keys` are those of the bodies under other statuses.
pub(super) fn may_fail(form: &Answer<'_>, failure_keys: &HashSet<String>) -> bool {
    let keys = form.keys();
    let is_a_failures = |key: &String| {
        failure_keys.contains(key)
            || code_rank(key) > 1
            || is_message_key(key)
            || [FLAG_KEYS, FRAME_KEYS].iter().any(|keys| is_one_of(&letters(key), keys))
            || DATA_KEYS.contains(&key.as_str())
    };
    let is_explained = keys.iter().any(|key| is_one_of(&letters(key), "message msg errmsg"))
        && !keys.iter().any(|key| key == "id");
    verdict(form).map_or(is_explained || keys.iter().all(is_a_failures), |is_ok| !is_ok)
}

/// Whether it is a success, if a constant such as `ok: false` or `status: error` says.
pub(super) fn verdict(form: &Answer<'_>) -> Option<bool> {
    let mut flags = form.keys().into_iter().filter(|key| is_one_of(&letters(key), FLAG_KEYS));
    flags.find_map(|key| {
        let value = form.fixed_at(&key)?;
        let word = letters(value.as_str()?);
        match value.as_bool() {
            Some(flag) => Some(flag != (key == "error")),
            None if is_one_of(&word, "error fail failure") => Some(false),
            None => says_success(&word).then_some(true),
        }
    })
}

/// Whether `code` is what a success has in the place of an error's code.
pub(super) fn is_success_code(code: &Node) -> bool {
    code.as_str().is_some_and(|it| it == "200" || is_zero(it) || says_success(it))
}
