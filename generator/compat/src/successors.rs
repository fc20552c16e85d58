//! The new codes that take the place of old ones.

use faultbook_model::{ClientView, Descriptor, message::print};
use foldhash::HashMap;

use crate::views::Views;

/// The codes among some that the old client does not know, by what they say.
pub(crate) struct Successors<'v, 'a> {
    old: &'v ClientView<'a>,
    by_key: HashMap<&'a str, &'a str>,
    by_text: HashMap<String, &'a str>,
}

impl<'v, 'a> Successors<'v, 'a> {
    pub fn among(errors: impl Iterator<Item = &'a Descriptor>, views: &'v Views<'a>) -> Self {
        let (mut by_key, mut by_text) = (HashMap::default(), HashMap::default());
        for error in errors.filter(|error| views.known.read_as(error).is_none()) {
            by_key.insert(&*error.message_key, &*error.code);
            let text = views.new.catalog.default_message(error);
            by_text.extend(
                text.filter(|it| !it.parts.is_empty()).map(|it| (print(&it.parts), &*error.code)),
            );
        }
        Self { old: &views.old, by_key, by_text }
    }

    /// What the old client loses when these codes are sent and `error` is not: its recovery or its words.
    pub fn loss(&self, error: &Descriptor, is_handled: bool) -> Option<String> {
        if is_handled {
            return Some("it was under `handles`".to_owned());
        }
        if !self.old.knows(error) {
            return None;
        }
        let (catalog, key) = (self.old.catalog, &*error.message_key);
        let by_text = || self.by_text.get(&print(&catalog.default_message(error)?.parts));
        let code = self.by_key.get(key).or_else(by_text)?;
        let shown = |locale, key| Some(&catalog.shown_under(locale, key)?.1.parts);
        let is_alike = |other| catalog.locales.iter().all(|it| shown(it, key) == shown(it, other));
        let is_fallback = self.old.fallback_key().is_some_and(is_alike);
        (!is_fallback)
            .then(|| format!("installed apps have no text for `{code}`, which replaces it"))
    }
}
