//! Puts the wire together from its section, the actions and the context keys.

use faultbook_wire::{Slot, Template, Wire, envelope};

use super::defaults::default_statuses;
use crate::{
    Span, Spanned,
    syntax::{Table, WireSection, WrittenAction, WrittenError},
};

/// The wire, with the places that findings about it point at.
pub(crate) struct DraftWire {
    pub wire: Wire,
    /// The status of the errors that give none.
    pub status: Option<u16>,
    pub failure_at: Span,
    pub success_at: Span,
    pub field_at: Span,
    pub content_type_at: Span,
}

impl DraftWire {
    /// `None` if a template is too broken for the rules to say something useful.
    pub(super) fn new(
        section: Spanned<WireSection>,
        errors: &Table<WrittenError>,
        actions: &Table<WrittenAction>,
    ) -> Option<Self> {
        let at = section.span;
        let preset = |wire, status| Self {
            wire,
            status,
            failure_at: at,
            success_at: at,
            field_at: at,
            content_type_at: at,
        };
        let mut draft = match section.value {
            WireSection::Envelope => preset(Wire::envelope(), Some(envelope::STATUS)),
            WireSection::Problem => preset(Wire::problem(), None),
            WireSection::Own(written) => {
                let failure = written.failure?;
                let (success, success_at) = written
                    .success
                    .map_or((Template::Slot(Slot::Data), failure.span), |it| (it.value.0, it.span));
                let is_spread = |name: &str| {
                    errors.iter().flat_map(|(_, it)| it.context_keys()).any(|key| **key == *name)
                };
                let wire = Wire::new(success, failure.value.0, &is_spread);
                let mut draft = Self {
                    failure_at: failure.span,
                    success_at,
                    ..preset(wire, written.status.map(|it| it.0))
                };
                if let Some(field) = written.field {
                    (draft.wire.field, draft.field_at) = (Some(field.value.0), field.span);
                }
                if let Some(content_type) = written.content_type {
                    (draft.wire.content_type, draft.content_type_at) =
                        (content_type.value, content_type.span);
                }
                draft
            }
        };
        draft.wire.actions = actions_by_status(actions);
        Some(draft)
    }

    pub fn status_of(&self, error: &WrittenError) -> Option<u16> {
        error.status.as_ref().map(|status| status.0).or(self.status)
    }
}

/// A default action keeps its statuses under a team's own `actions`, unless another claims them.
fn actions_by_status(actions: &Table<WrittenAction>) -> Vec<(String, String)> {
    let mut by_status = std::collections::BTreeMap::new();
    for (name, _) in actions.iter().filter(|(_, action)| action.statuses.is_none()) {
        by_status.extend(
            default_statuses(name).iter().map(|status| (status.to_string(), name.to_string())),
        );
    }
    for (name, action) in actions.iter() {
        by_status.extend(
            action.statuses.iter().flatten().map(|status| (status.0.clone(), name.to_string())),
        );
    }
    by_status.into_iter().collect()
}
