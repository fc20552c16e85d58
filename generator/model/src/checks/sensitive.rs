//! `context-key-sensitive`: a key's name hints that its value should not be public.

use heck::ToSnakeCase;

use crate::{Finding, Report, Rule, draft::Draft};

/// What a value would be, and the words that give it away. A word may be split, as in `apiKey`.
const HINTS: [(&str, &str); 3] = [
    (
        "a secret",
        "accesskey accesstoken apikey authcode authorization bearer cookie credential cvc cvv jwt otp \
         passcode passphrase passwd password pin privatekey pwd refreshtoken salt secret session \
         sessionid signingkey token verificationcode",
    ),
    (
        "personal data",
        "accountnumber address birthdate birthday cardnumber creditcard dateofbirth dob email \
         firstname fullname iban ip lastname mobilenumber nationalid passport phone phonenumber \
         realname residentnumber rrn socialsecurity ssn surname telephone",
    ),
    (
        "internal detail",
        "backtrace connectionstring databaseurl directory dsn exception filepath hostname internal \
         path sql stack stacktrace trace traceback",
    ),
];

/// At the start of a key, these make it a measure of what follows, as in `maxTokens`.
const BOUNDS: [&str; 3] = ["max", "min", "remaining"];

/// These are measures of what stands before them: `tokenLimit` is no token, but `rateLimitToken` is.
const MEASURES: &str = "attempts count days digits hours length lifetime limit max min minutes remaining seconds size ttl";

/// The most words that a hint is split into.
const MAX_HINT_WORDS: usize = 3;

pub(super) fn check(draft: &Draft, report: &mut Report) {
    // Keys recur across descriptors, so each is judged once.
    let mut verdicts = foldhash::HashMap::default();
    for (code, descriptor) in draft.errors.iter() {
        for key in descriptor.context_keys() {
            if let Some(kind) = *verdicts.entry(key.as_str()).or_insert_with(|| sensitive_kind(key))
            {
                let message =
                    format!("`{code}` would send `{key}` to clients, and it is named like {kind}");
                let help = format!(
                    "attach it with `.with_private()`, which reaches only the log; if it is safe to show, \
                     set `rules: {{ context-key-sensitive: {{ allow: [{code}] }} }}`"
                );
                report.add(
                    Finding::new(Rule::ContextKeySensitive, key.span, message)
                        .with_help(help)
                        .about(code.as_str()),
                );
            }
        }
    }
}

fn sensitive_kind(key: &str) -> Option<&'static str> {
    let snake = key.to_snake_case();
    let words: Vec<_> =
        snake.split('_').map(|word| word.trim_end_matches(|c: char| c.is_ascii_digit())).collect();
    if BOUNDS.contains(words.first()?) {
        return None;
    }
    let words = words.rsplit(|word| MEASURES.split(' ').any(|measure| measure == *word)).next()?;
    let phrases: Vec<_> =
        (1..=MAX_HINT_WORDS).flat_map(|length| words.windows(length).map(<[_]>::concat)).collect();
    let is_named = |hint: &str| {
        phrases.iter().any(|phrase| phrase == hint || phrase.strip_suffix('s') == Some(hint))
    };
    HINTS.into_iter().find(|(_, hints)| hints.split(' ').any(is_named)).map(|(kind, _)| kind)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_words_count_in_any_spelling() {
        for key in [
            "password",
            "accessToken",
            "API_KEY",
            "userEmail",
            "phone2",
            "dateOfBirth",
            "stack_trace",
            "filePaths",
            "rateLimitToken",
        ] {
            assert!(sensitive_kind(key).is_some(), "{key}");
        }
    }

    #[test]
    fn look_alikes_and_measures_pass() {
        for key in [
            "limit",
            "shipping",
            "tokenizer",
            "minPasswordLength",
            "remainingTokens",
            "tokenLimitPerDay",
            "decidedOn",
            "title",
        ] {
            assert_eq!(sensitive_kind(key), None, "{key}");
        }
    }
}
