//! The language of the texts that a list has without naming one.

use std::ops::RangeInclusive;

use crate::descriptor::ImportedError;

/// Among an error's own texts, the key of the one whose language is not named.
pub(crate) const UNSTATED: &str = "";

/// Kana come before Han characters, which Japanese has too.
const SCRIPTS: [(&str, RangeInclusive<char>); 9] = [
    ("ko", '\u{ac00}'..='\u{d7a3}'),
    ("ja", '\u{3041}'..='\u{30ff}'),
    ("zh", '\u{4e00}'..='\u{9fff}'),
    ("ru", '\u{410}'..='\u{44f}'),
    ("el", '\u{391}'..='\u{3c9}'),
    ("he", '\u{5d0}'..='\u{5ea}'),
    ("ar", '\u{621}'..='\u{64a}'),
    ("hi", '\u{904}'..='\u{939}'),
    ("th", '\u{e01}'..='\u{e2e}'),
];

/// Files those texts under `locale`. Without one it goes by their script, and returns a note on that.
pub(crate) fn settle(descriptors: &mut [ImportedError], locale: Option<&str>) -> Option<String> {
    let texts: Vec<_> = descriptors.iter().filter_map(|it| it.own_texts.get(UNSTATED)).collect();
    texts.first()?;
    let by_script = SCRIPTS.iter().find(|(_, script)| {
        texts.iter().filter(|text| text.contains(|c| script.contains(&c))).count() * 3 > texts.len()
    });
    let tag = locale.unwrap_or(by_script.map_or("en", |(tag, _)| tag));
    for texts in descriptors.iter_mut().map(|it| &mut it.own_texts) {
        if let Some(text) = texts.remove(UNSTATED) {
            texts.entry(tag.to_owned()).or_insert(text);
        }
    }
    locale.is_none().then(|| {
        format!("the list's texts are taken as `{tag}`; `--locale TAG` names another language")
    })
}
