//! What shows a message: a code, or else a surface's fallback.

use crate::{
    Finding, Span, Spanned,
    draft::{Draft, LocaleTexts},
    message::Message,
    syntax::{Text, WrittenSurface},
};

pub(super) struct Owner<'a> {
    pub code: Option<&'a Text>,
    pub message_key: &'a str,
    /// Where that key is named. The default fallback key is written nowhere.
    pub span: Option<Span>,
    pub context: &'a [Text],
    /// The code's place among the draft's errors.
    position: Option<usize>,
}

impl<'a> Owner<'a> {
    pub fn all(draft: &'a Draft) -> impl Iterator<Item = Self> {
        let fallbacks = draft.surfaces.iter().map(|(_, surface)| Self::fallback(surface));
        Self::codes(draft).chain(fallbacks)
    }

    pub fn codes(draft: &'a Draft) -> impl Iterator<Item = Self> {
        (0..draft.errors.len()).filter_map(|position| {
            let (code, descriptor) = draft.errors.at(position);
            let key = descriptor?.message_key.as_ref()?;
            Some(Self {
                code: Some(code),
                message_key: key,
                span: Some(key.span),
                context: descriptor?.context_keys(),
                position: Some(position),
            })
        })
    }

    pub fn fallback(surface: &'a WrittenSurface) -> Self {
        let span = surface.fallback_message_key.as_ref().map(|key| key.span);
        Self { code: None, message_key: surface.fallback_key(), span, context: &[], position: None }
    }

    /// Its text in `locale`, whose message is `None` where that is not valid ICU.
    pub fn text_in<'l>(&self, locale: &'l LocaleTexts) -> Option<&'l Spanned<Option<Message>>> {
        match self.position {
            Some(error) => Some(&locale.messages[locale.positions[error]?]),
            None => locale.messages.get(self.message_key),
        }
    }

    /// Lets a rule's `allow` list excuse `finding` by the code.
    pub fn claim(&self, mut finding: Finding) -> Finding {
        finding.subject = self.code.map(Text::to_string);
        finding
    }
}
