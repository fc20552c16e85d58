//! Text that must stay out of logs.

use std::fmt;
use std::str::FromStr;

/// A key or token. It is never empty, and `Debug` does not show it.
#[derive(Clone)]
pub(crate) struct Secret(String);

impl Secret {
    pub(crate) fn expose(&self) -> &str {
        &self.0
    }
}

impl FromStr for Secret {
    type Err = &'static str;

    /// Drops what a file puts around it: a byte order mark and white space.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim_start_matches('\u{feff}').trim() {
            "" => Err("a secret cannot be empty"),
            secret => Ok(Self(secret.to_owned())),
        }
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Secret").finish_non_exhaustive()
    }
}
