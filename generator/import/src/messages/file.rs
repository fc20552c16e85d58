//! Names a file of messages and its locale.

use std::{path::PathBuf, str::FromStr};

use faultbook_model::message::tag;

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
        let locale = tag::normalized(locale).ok_or_else(|| {
            format!("`{locale}` is not a locale such as `en`, `ko-KR` or `zh-Hant`")
        })?;
        Ok(Self { locale, path: path.into() })
    }
}
