//! Names a file of messages and its locale.

use std::{path::PathBuf, str::FromStr};

use faultbook_model::names::is_locale_tag;

/// A file of one locale's messages. It parses from `LOCALE=FILE`.
#[derive(Debug, Clone)]
pub struct MessageFile {
    pub(crate) locale: String,
    pub(crate) path: PathBuf,
}

impl FromStr for MessageFile {
    type Err = String;

    fn from_str(argument: &str) -> Result<Self, String> {
        let (locale, path) = (argument.split_once('=').filter(|(_, path)| !path.is_empty()))
            .ok_or("write the locale, `=` and the file, as in `en=messages/en.json`")?;
        let locale = locale_tag(locale).ok_or_else(|| {
            format!("`{locale}` is not a locale such as `en`, `ko-KR` or `zh-Hant`")
        })?;
        Ok(Self { locale, path: path.into() })
    }
}

/// The usual spelling of a BCP 47 tag: `ko_kr` is `ko-KR`, and `ZH-HANT` is `zh-Hant`.
pub(crate) fn locale_tag(written: &str) -> Option<String> {
    let lower = Some(written.replace('_', "-").to_lowercase()).filter(|tag| is_locale_tag(tag))?;
    let subtags = lower.split('-').enumerate().map(|(index, subtag)| match subtag.len() {
        2 if index > 0 => subtag.to_uppercase(),
        4 => subtag[..1].to_uppercase() + &subtag[1..],
        _ => subtag.to_owned(),
    });
    Some(subtags.collect::<Vec<_>>().join("-"))
}
