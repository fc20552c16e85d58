//! The levels of a failure's body, from its top down to its code.
//!
//! In `{error: {details: [{reason: $code}]}}` the body has depth 0, `error` 1, the list 2, its
//! element 3 and the code 4.

use std::{borrow::Cow, ptr};

use faultbook_model::{
    Descriptor,
    wire::{Atom, Piece, Sent, Slot, Step, Template, Wire},
    yaml::Node,
};

/// Where a wire's failures have their code.
pub struct Layout<'a> {
    pub wire: &'a Wire,
    /// The depth of the part that differs from one error to the next.
    pub error_depth: usize,
    way: Vec<(Step<'a>, &'a Template<'a>)>,
}

impl<'a> Layout<'a> {
    pub fn of(wire: &'a Wire) -> Self {
        let way =
            wire.failure.way_to(Slot::Code).expect("a valid catalog's failure shows its code");
        let error_at = way.iter().position(|(_, part)| ptr::eq(*part, wire.error_part()));
        Self { wire, error_depth: error_at.map_or(0, |at| at + 1), way }
    }

    pub fn code_depth(&self) -> usize {
        self.way.len()
    }

    /// The step from `depth` to the next.
    pub fn step(&self, depth: usize) -> Option<Step<'a>> {
        Some(self.way.get(depth)?.0)
    }

    pub fn template(&self, depth: usize) -> &'a Template<'a> {
        depth.checked_sub(1).map_or(&self.wire.failure, |above| self.way[above].1)
    }

    /// Whether what stands under `key` at `depth` tells one error from another.
    pub fn is_telling(&self, depth: usize, key: &str) -> bool {
        let slots = [Slot::Code, Slot::Source, Slot::Action, Slot::Context, Slot::Status];
        self.template(depth).get(key).is_some_and(|it| slots.iter().any(|&slot| it.has(slot)))
    }

    /// What `example` holds as the part at `depth`, unless it is a success.
    pub fn read(&self, example: &'a Node, depth: usize) -> Option<Sent<'a, Node>> {
        let marks = self.wire.success_marks.as_ref().filter(|_| depth == 0);
        let is_success = marks.is_some_and(|marks| marks.has_constants_of(Some(example)));
        (!is_success).then(|| self.wire.sent(self.template(depth), example))
    }

    /// The code in `value`, without the text that the wire puts around it.
    pub fn code_in<'v>(&self, value: &'v str) -> Option<&'v str> {
        let (before, after) = self.frame();
        value.strip_prefix(before)?.strip_suffix(after)
    }

    /// What stands in the code's place for `error`, unless it has no code.
    pub fn spell_code<'e>(&self, error: &'e Descriptor) -> Option<Cow<'e, str>> {
        let code = Some(error.wire_text()).filter(|code| !code.is_empty())?;
        Some(match self.frame() {
            ("", "") => code,
            (before, after) => [before, &code, after].concat().into(),
        })
    }

    /// Whether a success has `value` where a failure has its code.
    pub fn is_success_code(&self, value: &str) -> bool {
        let mut steps = self.way.iter().map(|(step, _)| step);
        let own = steps.try_fold(&self.wire.success, |part, step| match step {
            Step::Key(key) => part.get(key),
            Step::Item => None,
        });
        own.and_then(spelled).is_some_and(|own| own == value)
    }

    fn frame(&self) -> (&'a str, &'a str) {
        let Template::Text(pieces) = self.template(self.code_depth()) else { return ("", "") };
        Piece::framed(pieces).map_or(("", ""), |(before, _, after)| (before, after))
    }
}

/// A constant other than null, as a document spells it without quotes.
pub fn spelled(template: &Template<'_>) -> Option<String> {
    match template {
        Template::Constant(Atom::Null) => None,
        Template::Constant(Atom::Text(text)) => Some(text.to_string()),
        Template::Constant(other) => Some(other.to_string()),
        _ => None,
    }
}
