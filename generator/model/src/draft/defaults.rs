//! The surfaces and actions of a catalog that declares none.

use crate::{
    FileId, Span,
    syntax::{OrShort, SurfaceOptions, Table, Text},
};

const SHARED_SURFACE: &str = "SHARED_API";
const FALLBACK_MESSAGE_KEY: &str = "api.error.fallback";

const SURFACES: [(&str, &str); 3] = [
    ("MOBILE_APP", "The mobile app."),
    ("ADMIN_WEB", "The admin site."),
    (SHARED_SURFACE, "Errors that reach every client."),
];

const ACTIONS: [(&str, &str); 4] = [
    ("RETRY", "Offer to try again; the same request may succeed later."),
    ("FIX_REQUEST", "Show the message so that the user can change the request."),
    ("LOGIN_REQUIRED", "Send the user to sign in; a message alone is not enough."),
    ("CONTACT_SUPPORT", "Show the message and the request id, and offer a way to reach support."),
];

/// A surface with its defaults filled in.
pub(crate) struct Surface {
    pub description: String,
    pub shared: bool,
    /// The fallback key, where the catalog names its own.
    pub own_fallback_key: Option<Text>,
}

impl Surface {
    pub fn fallback_key(&self) -> &str {
        self.own_fallback_key.as_ref().map_or(FALLBACK_MESSAGE_KEY, |key| key)
    }
}

pub(super) fn surfaces(
    declared: Option<Table<OrShort<SurfaceOptions>>>,
    main: FileId,
) -> Table<Surface> {
    let describe = |description| {
        OrShort(SurfaceOptions { description: Some(description), ..SurfaceOptions::default() })
    };
    let table = declared
        .unwrap_or_else(|| built_in(&SURFACES, main).map(|_, description| describe(description)));
    table.map(|name, OrShort(options)| Surface {
        description: options.description.unwrap_or_default(),
        shared: options.shared.unwrap_or(name == SHARED_SURFACE),
        own_fallback_key: options.fallback_message_key,
    })
}

pub(super) fn actions(main: FileId) -> Table<String> {
    built_in(&ACTIONS, main)
}

fn built_in(entries: &[(&str, &str)], main: FileId) -> Table<String> {
    let start = Span::new(main, 0..0);
    entries
        .iter()
        .map(|&(name, words)| (start.holding(name.to_owned()), Some(words.to_owned())))
        .collect()
}
