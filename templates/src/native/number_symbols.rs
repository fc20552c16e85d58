//! How each locale writes numbers, after the Unicode CLDR, since Dart's SDK does not know.

use faultbook_model::message::tag;
use serde_json::Value;

/// Each row has its locales, then `[zero, decimal separator, group separator, size of the groups
/// before the last, least digits to group, negative, percent, negative percent]`.
/// The first row serves the locales that are not listed.
const TABLE: &str = include_str!("number_symbols.txt");

/// The row for the locale's region, or else for its script, or else for its language.
pub(super) fn of(locale: &str) -> Value {
    let (language, region) = tag::language_and_region(locale);
    let script = locale.split('-').nth(1).filter(|subtag| subtag.len() == 4);
    let narrower = region.as_deref().into_iter().chain(script);
    let mut names = narrower.map(|it| format!("{language}-{it}")).chain([language.clone()]);
    let rows = || TABLE.lines().filter_map(|line| line.split_once(" | "));
    let row_of = |name: String| {
        rows().find(|(locales, _)| locales.split(' ').any(|it| it.eq_ignore_ascii_case(&name)))
    };
    let row = names.find_map(row_of).or_else(|| rows().next());
    row.and_then(|(_, symbols)| symbols.parse().ok()).expect("each row of the table is JSON")
}
