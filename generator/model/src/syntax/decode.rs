//! Turns YAML nodes into typed syntax, reporting each mismatch and carrying on.

use crate::{
    Finding, Report, Rule, Span, Spanned,
    words::listed,
    yaml::{Node, Value},
};

/// A piece of syntax that can be read from a node.
pub(crate) trait Decode: Sized {
    /// Returns `None` only after reporting why.
    fn decode(node: Node, report: &mut Report) -> Option<Self>;
}

/// Decodes an entry's value. A finding about a whole mapping is best shown at the key that names it.
pub(super) fn decode_under<T: Decode>(key: Span, mut node: Node, report: &mut Report) -> Option<T> {
    if node.is_null() || matches!(node.value, Value::Mapping(_)) {
        node.span = key;
    }
    T::decode(node, report)
}

/// Like [`decode_under`], for text whose absence a rule reports in better words.
pub(super) fn text_or_empty(key: Span, node: Node, report: &mut Report) -> Option<Spanned<String>> {
    if node.is_null() { Some(key.holding(String::new())) } else { decode_under(key, node, report) }
}

/// Reports that `node` is not what its place calls for.
pub(super) fn mismatch(node: &Node, expected: &str, help: impl Into<String>, report: &mut Report) {
    let message = format!("expected {expected}, found {}", node.shape());
    report.add(Finding::new(Rule::ValueType, node.span, message).with_help(help));
}

impl Decode for String {
    fn decode(node: Node, report: &mut Report) -> Option<Self> {
        let help = match node.value {
            _ if node.is_null() => "give a value; the word `null` needs quotes",
            Value::Plain(text) | Value::Text(text) => return Some(text),
            Value::Sequence(_) => "give one value, and quote text that starts with `[`",
            Value::Mapping(_) => "quote text that holds `: ` or starts with `{`",
        };
        mismatch(&node, "text", help, report);
        None
    }
}

impl Decode for bool {
    fn decode(node: Node, report: &mut Report) -> Option<Self> {
        if node.as_bool().is_none() {
            mismatch(&node, "`true` or `false`", "write one of the two, without quotes", report);
        }
        node.as_bool()
    }
}

impl<T: Decode> Decode for Spanned<T> {
    fn decode(node: Node, report: &mut Report) -> Option<Self> {
        let span = node.span;
        T::decode(node, report).map(|value| span.holding(value))
    }
}

impl Decode for Node {
    fn decode(node: Node, _: &mut Report) -> Option<Self> {
        Some(node)
    }
}

/// The meaning of `word`, which must be one of a fixed set.
pub(super) fn choice<'a, T>(
    word: &Spanned<String>,
    choices: impl Iterator<Item = (&'a str, T)> + Clone,
    report: &mut Report,
) -> Option<T> {
    let chosen = choices.clone().find(|(name, _)| *name == **word).map(|(_, value)| value);
    if chosen.is_none() {
        let help = suggest_or_list(word, choices.map(|(name, _)| name), report);
        let message = format!("`{word}` is not allowed here");
        report.add(Finding::new(Rule::ValueInvalid, word.span, message).with_help(help));
    }
    chosen
}

/// Help for a wrong word where the right ones are few enough to list.
pub(crate) fn suggest_or_list<'a>(
    word: &str,
    known: impl Iterator<Item = &'a str> + Clone,
    report: &Report,
) -> String {
    report
        .did_you_mean(word, known.clone())
        .unwrap_or_else(|| format!("use one of {}", listed(known)))
}

/// The default finding for a key that a record does not have.
pub(super) fn unknown_key(
    key: &Spanned<String>,
    record: &str,
    known: &[&str],
    report: &Report,
) -> Finding {
    Finding::new(Rule::KeyUnknown, key.span, format!("{record} has no key `{key}`"))
        .with_help(suggest_or_list(key, known.iter().copied(), report))
}

/// The finding for a key that a record must have.
pub(crate) fn missing_key(key: &str, record: &str, span: Span) -> Finding {
    Finding::new(Rule::KeyMissing, span, format!("{record} needs `{key}`"))
        .with_help(format!("add `{key}:` with its value"))
}

/// Declares a mapping with fixed keys: its struct, its decoder and its part of the editor schema.
///
/// Every field is an `Option`, so that one bad value does not hide the findings in the others. A
/// `required` field is `None` only after an error.
macro_rules! record {
    (
        $(#[$meta:meta])*
        $name:ident as $noun:literal $(, unknown keys: $unknown:path)? {
            $($(#[$field_meta:meta])* $field:ident $key:literal $($required:ident)?: $type:ty $(=> $decode:path)?,)*
        }
    ) => {
        #[derive(Default)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
        $(#[$meta])*
        pub(crate) struct $name {
            $(
                $(#[$field_meta])*
                #[cfg_attr(feature = "schema", schemars(rename = $key $(, $required)?))]
                pub $field: Option<$type>,
            )*
        }

        impl $crate::syntax::decode::Decode for $name {
            fn decode(node: $crate::yaml::Node, report: &mut $crate::Report) -> Option<Self> {
                use $crate::syntax::decode::{mismatch, missing_key};
                const KEYS: &[&str] = &[$($key),*];

                let $crate::yaml::Value::Mapping(entries) = node.value else {
                    let keys = $crate::words::listed(KEYS);
                    mismatch(&node, $noun, format!("write it as a mapping; its keys are {keys}"), report);
                    return None;
                };
                $(if record!(@is $($required)?) && !entries.iter().any(|entry| *entry.key == $key) {
                    report.add(missing_key($key, $noun, node.span));
                })*
                let mut record = Self::default();
                for entry in entries {
                    match entry.key.as_str() {
                        $($key if record!(@skips_null $($required)? $(, $decode)?) && entry.value.is_null() => {})*
                        $($key => record.$field = record!(@decode $($decode)?)(entry.key.span, entry.value, report),)*
                        _ => report.add(record!(@unknown $($unknown)?)(&entry.key, $noun, KEYS, report)),
                    }
                }
                Some(record)
            }
        }
    };
    (@skips_null) => { true };
    (@skips_null $($_other:tt)+) => { false };
    (@is required) => { true };
    (@is) => { false };
    (@decode $decode:path) => { $decode };
    (@decode) => { $crate::syntax::decode::decode_under };
    (@unknown $unknown:path) => { $unknown };
    (@unknown) => { $crate::syntax::decode::unknown_key };
}

pub(super) use record;
