//! `context-key-sensitive`: a key's name hints that its value should not be public.

use heck::ToSnakeCase;

use crate::{Finding, Report, Rule, draft::Draft};

/// What a value would be, and the words that give it away. A word may be split, as in `apiKey`.
const HINTS: [(&str, &str); 3] = [
    (
        "a secret",
        "accesskey apikey authcode authkey authorization bearer cookie credential cvc cvv \
         encryptionkey jwt masterkey otp passcode passphrase password pin privatekey salt secret \
         session signingkey sshkey token verificationcode",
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

/// Short forms, and the words that they stand for.
const ABBREVIATIONS: [(&str, &str); 17] = [
    ("acc", "account"),
    ("acct", "account"),
    ("addr", "address"),
    ("cc", "card"),
    ("conn", "connection"),
    ("cred", "credential"),
    ("db", "database"),
    ("nbr", "number"),
    ("no", "number"),
    ("nr", "number"),
    ("num", "number"),
    ("passwd", "password"),
    ("priv", "private"),
    ("pw", "password"),
    ("pwd", "password"),
    ("str", "string"),
    ("tel", "telephone"),
];

/// Words that are often typed in one with a hint, as in `useremail` and `passwordhash`.
const COMPANIONS: &str = "account admin auth billing card client code contact current customer \
    hash home id key new number old raw remote server shipping url user value";

/// No harmless word ends in these, so they count after anything. `phone` would find `microphone`.
const ENDINGS: [&str; 6] = ["apikey", "credential", "passwd", "password", "secret", "token"];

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
    let words = snake.split('_').map(|word| word.trim_end_matches(|c: char| c.is_ascii_digit()));
    let words: Vec<_> = words.flat_map(separated).map(spelled_out).collect();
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

/// The words that were run together in `word`: `client` and `secret`. Else `word` alone.
fn separated(word: &str) -> Vec<&str> {
    let lists = HINTS.iter().map(|(_, hints)| *hints).chain([COMPANIONS, MEASURES]);
    let known = lists.flat_map(str::split_whitespace).chain(ABBREVIATIONS.map(|(short, _)| short));
    let last_word =
        |text: &str| known.clone().filter(|it| text.ends_with(it)).max_by_key(|it| it.len());

    let mut rest = word.strip_suffix('s').filter(|_| last_word(word).is_none()).unwrap_or(word);
    let mut words = Vec::new();
    while let Some(last) = last_word(rest) {
        words.push(last);
        rest = &rest[..rest.len() - last.len()];
    }
    if !rest.is_empty() {
        let Some(ending) = words.iter().position(|it| ENDINGS.contains(it)) else {
            return vec![word];
        };
        words.truncate(ending + 1);
    }
    words.reverse();
    words
}

fn spelled_out(word: &str) -> &str {
    ABBREVIATIONS.iter().find(|(short, _)| *short == word).map_or(word, |(_, long)| long)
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
    fn words_count_when_run_together_or_shortened() {
        let keys = "authtoken clientsecret cardNo privKey privkey CSRFTOKEN accesstokens sessionid \
            androidtoken useremail passwordhash secretkey ipaddr acctNum ccnum userPw creds connStr dbUrl";
        for key in keys.split(' ') {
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
            "maxtokens",
            "tokencount",
            "microphone",
            "voicemail",
            "secretary",
            "orderNo",
            "hotel",
            "zip",
        ] {
            assert_eq!(sensitive_kind(key), None, "{key}");
        }
    }
}
