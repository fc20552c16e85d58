//! The wires that have a name.

use crate::{Atom, Piece, Slot, Template, Wire, envelope};

impl Wire {
    /// A wire of these bodies. `is_spread` says which keys a failure's context can bring.
    pub fn new(
        success: Template<'static>,
        failure: Template<'static>,
        is_spread: &dyn Fn(&str) -> bool,
    ) -> Self {
        // `ok: true` against `ok: false` is surer than a `message: OK` that the failure merely lacks.
        let marks = success.marks_against(Some(&failure), is_spread);
        Self {
            is_envelope: false,
            success_marks: marks.as_ref().and_then(|it| it.at_keys_of(&failure)).or(marks),
            success,
            failure,
            field: None,
            content_type: "application/json".to_owned(),
            actions: Vec::new(),
        }
    }

    /// `{"ok": true, "data": ...}` and `{"ok": false, "error": ...}`, both with status 200.
    pub fn envelope() -> Self {
        let ok = |ok| (envelope::OK, Template::Constant(Atom::Bool(ok)));
        let error = slots([
            (envelope::CODE, Slot::Code),
            (envelope::SOURCE, Slot::Source),
            (envelope::ACTION, Slot::Action),
            (envelope::CONTEXT, Slot::Context),
            (envelope::REQUEST_ID, Slot::RequestId),
        ]);
        let success = Template::object([ok(true), (envelope::DATA, Template::Slot(Slot::Data))]);
        let failure = Template::object([ok(false), (envelope::ERROR, Template::object(error))]);
        Self { is_envelope: true, ..Self::new(success, failure, &|_| false) }
    }

    /// RFC 9457's problem details.
    pub fn problem() -> Self {
        let kind = vec![Piece::Literal("urn:problem-type:".into()), Piece::Slot(Slot::Code)];
        let members = slots([
            ("title", Slot::Title),
            ("status", Slot::Status),
            ("detail", Slot::Message),
            ("code", Slot::Code),
            ("action", Slot::Action),
            ("context", Slot::Context),
            ("request_id", Slot::RequestId),
            ("errors", Slot::Fields),
        ]);
        let failure = Template::object([("type", Template::Text(kind))].into_iter().chain(members));
        let field = slots([
            ("pointer", Slot::Pointer),
            ("code", Slot::Code),
            ("detail", Slot::Message),
            ("context", Slot::Context),
        ]);
        Self {
            field: Some(Template::object(field)),
            content_type: "application/problem+json".to_owned(),
            ..Self::new(Template::Slot(Slot::Data), failure, &|_| false)
        }
    }
}

fn slots<const N: usize>(
    members: [(&'static str, Slot); N],
) -> [(&'static str, Template<'static>); N] {
    members.map(|(key, slot)| (key, Template::Slot(slot)))
}
