//! Lays a schema's own keywords over the failure's template, to see whether they rule it out.

use std::ptr;

use faultbook_model::{
    Descriptor,
    wire::{Atom, Slot, Template},
    yaml::{Entry, Node},
};

use super::{
    Verifier,
    context::{Holder, Site},
    findings::Mismatch,
};
use crate::schema::{Question, spelled};

/// What one part of an error's schema says.
pub struct Frame<'a> {
    /// `None` stands for any error.
    error: Option<&'a Descriptor>,
    part: &'a Node,
    pub mismatches: Vec<Mismatch<'a>>,
    /// A context is judged once all parts are known.
    pub contexts: Vec<Site<'a>>,
}

impl<'a> Frame<'a> {
    pub fn new(error: Option<&'a Descriptor>, part: &'a Node) -> Self {
        Self { error, part, mismatches: Vec::new(), contexts: Vec::new() }
    }
}

impl<'a> Verifier<'a, '_> {
    pub fn check_frame(
        &mut self,
        frame: &mut Frame<'a>,
        template: &'a Template<'a>,
        schema: &'a Node,
    ) {
        let Template::Object(_, spread) = template else { return };
        if spread.is_some() {
            frame
                .contexts
                .push(Site { owner: frame.part, holder: Holder::Spread(schema, template) });
        }
        for key in schema.items_at("required") {
            let Some(name) = key.as_str() else { continue };
            let problem = match template.get(name) {
                None if spread.is_none() => "no failure has it",
                Some(Template::Slot(Slot::Fields)) => "a failure without field errors lacks it",
                _ => continue,
            };
            let message = format!("`{name}` is required here, but {problem}");
            frame.mismatches.push(Mismatch::new(
                name,
                key.span,
                message,
                "take it from `required`".into(),
            ));
        }

        // `unevaluatedProperties` also lets through what the schema's parts name.
        let is_whole =
            ["$ref", "allOf", "anyOf", "oneOf", "if"].iter().all(|it| schema.get(it).is_none());
        let others = schema
            .get("additionalProperties")
            .or(schema.get("unevaluatedProperties").filter(|_| is_whole));
        let closing = others
            .filter(|it| it.as_bool() == Some(false) && schema.get("patternProperties").is_none());
        for (key, member) in template.entries() {
            // An error may have no code, and need not have errors about fields.
            let is_sure =
                !member.has(Slot::Fields) && (frame.error.is_some() || !member.has(Slot::Code));
            let property = self.schemas.property(schema, key);
            let ban = property.map(|it| &it.value).filter(|it| it.as_bool() == Some(false));
            match (property.filter(|_| ban.is_none()), ban.or(closing)) {
                (Some(property), _) => self.check_member(frame, member, property),
                (None, Some(closing)) if is_sure => {
                    let message =
                        format!("a failure has `{key}`, which this schema does not allow");
                    let help = format!("add `{key}` to its `properties`");
                    frame.mismatches.push(Mismatch::new(key, closing.span, message, help));
                }
                (None, _) => {}
            }
        }
    }

    fn check_member(
        &mut self,
        frame: &mut Frame<'a>,
        template: &'a Template<'a>,
        property: &'a Entry,
    ) {
        if *template == Template::Slot(Slot::Context) && frame.error.is_some() {
            return frame.contexts.push(Site { owner: frame.part, holder: Holder::Own(property) });
        }
        let declared = frame.error.map(Descriptor::declared);
        let value =
            template.fill(&|slot| declared.as_ref()?.fixed_value(slot).map(Template::Constant));
        frame.mismatches.extend(self.wrong_type(template, value.as_ref(), property));

        let layout = &self.schemas.layout;
        let leads_to_code =
            (1..=layout.code_depth()).any(|it| ptr::eq(layout.template(it), template));
        match (template, value.as_ref().and_then(spelled)) {
            // The schemas down there are parts of their own.
            _ if leads_to_code => {}
            (_, Some(right)) => {
                frame.mismatches.extend(self.wrong_value(frame, template, property, &right))
            }
            (Template::Object(..), _) => {
                let keys = self.schemas.ask(&property.value, Question::Keys);
                if let Some([parts]) = keys.as_ref().map(|keys| &keys.open[..]) {
                    parts.iter().for_each(|part| self.check_frame(frame, template, part));
                }
            }
            _ => {}
        }
    }

    /// `value` is `template` as far as it is known.
    fn wrong_type(
        &mut self,
        template: &Template<'_>,
        value: Option<&Template<'_>>,
        property: &'a Entry,
    ) -> Option<Mismatch<'a>> {
        let stated = property.value.get("type").and_then(Node::as_str);
        if matches!(value, Some(Template::Constant(atom)) if stated == Some(atom.json_type())) {
            return None;
        }
        let types = self.schemas.ask(&property.value, Question::Types)?;
        let allows = |name: &str| types.allows(name) || name == "integer" && types.allows("number");
        let right = match value.unwrap_or(template) {
            Template::Constant(Atom::Null) => return None,
            Template::Constant(atom) => atom.json_type(),
            Template::Slot(Slot::Code) => {
                let mut used = self.code_types.iter().copied().filter(|name| *name != "null");
                used.clone().find(|name| allows(name)).or_else(|| used.next())?
            }
            Template::Slot(Slot::Status) => "integer",
            Template::Slot(Slot::Fields) | Template::List(_) => "array",
            Template::Slot(Slot::Context) | Template::Object(..) => "object",
            Template::Slot(_) | Template::Text(_) => "string",
        };
        let (found, span) = types.sites().next().filter(|_| !allows(right))?;
        let message = format!("`{}` is sent with type `{right}`, not `{found}`", property.key);
        Some(Mismatch::new("type", span, message, format!("write `type: {right}`")))
    }

    fn wrong_value(
        &mut self,
        frame: &Frame<'a>,
        template: &Template<'_>,
        property: &'a Entry,
        right: &str,
    ) -> Option<Mismatch<'a>> {
        let slot = if let Template::Slot(slot) = template { Some(*slot) } else { None };
        let key = property.key.as_str();
        let noun = slot.map_or(key, |slot| slot.name());
        let named = slot.filter(|slot| matches!(slot, Slot::Source | Slot::Action));
        let values = self.schemas.ask(&property.value, Question::Values(named))?;
        let help = format!("add `{right}` to the values of `{key}`");
        let Some(error) = frame.error.filter(|_| template.has_slots()) else {
            let message = format!("a failure's `{key}` is `{right}`, which is not listed here");
            return (!values.allows(right))
                .then(|| Mismatch::new(noun, property.key.span, message, help));
        };
        let is_about_it_alone = named.is_some()
            && values.allows(right)
            && property.value.get("enum").is_some()
            && self.is_about_one_code(frame.part);
        if values.only().is_some() || is_about_it_alone {
            let (found, span) = values.sites().find(|(value, _)| *value != right)?;
            return Some(Mismatch::wrong_value(error, (noun, right), found, span));
        }
        (!values.allows(right)).then(|| {
            let message =
                format!("`{right}` is the {noun} of `{}`, but is not listed here", error.code);
            Mismatch::new(noun, property.key.span, message, help)
        })
    }
}
