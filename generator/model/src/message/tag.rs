//! BCP 47 language tags.

/// Whether `tag` has the shape of a BCP 47 language tag.
pub fn is_valid(tag: &str) -> bool {
    let mut subtags = tag.split('-');
    let is_language =
        |s: &str| (2..=3).contains(&s.len()) && s.bytes().all(|b| b.is_ascii_alphabetic());
    let is_subtag =
        |s: &str| (1..=8).contains(&s.len()) && s.bytes().all(|b| b.is_ascii_alphanumeric());
    subtags.next().is_some_and(is_language) && subtags.all(is_subtag)
}

/// The usual spelling of a BCP 47 tag: `ko_kr` is `ko-KR`, and `ZH-HANT` is `zh-Hant`.
pub fn normalized(written: &str) -> Option<String> {
    let lower = Some(written.replace('_', "-").to_lowercase()).filter(|tag| is_valid(tag))?;
    let subtags = lower.split('-').enumerate().map(|(index, subtag)| match subtag.len() {
        2 if index > 0 => subtag.to_uppercase(),
        4 => subtag[..1].to_uppercase() + &subtag[1..],
        _ => subtag.to_owned(),
    });
    Some(subtags.collect::<Vec<_>>().join("-"))
}

/// The language of `tag`, in lower case, and its region if it has one: `pt` and `PT`.
pub fn language_and_region(tag: &str) -> (String, Option<String>) {
    let mut subtags = tag.split('-').take_while(|subtag| subtag.len() > 1);
    let language = subtags.next().unwrap_or_default().to_lowercase();
    (language, subtags.find(|subtag| subtag.len() == 2).map(str::to_uppercase))
}
