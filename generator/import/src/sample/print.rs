//! A wire as YAML.

use faultbook_model::wire::{Atom, Piece, Template};

use super::NewWire;
use crate::yaml_text::{flow_scalar, scalar};

impl NewWire {
    /// The whole section.
    pub fn yaml(&self) -> String {
        let keys = [
            ("success", self.success.as_ref().map(flow)),
            ("failure", Some(flow(&self.failure))),
            ("status", self.status.map(|status| status.to_string())),
            ("contentType", self.content_type.as_deref().map(scalar)),
        ];
        let lines =
            keys.into_iter().filter_map(|(key, value)| Some(format!("\n  {key}: {}", value?)));
        format!("wire:{}", String::from_iter(lines))
    }
}

/// `template` on one line.
pub(super) fn flow(template: &Template<'_>) -> String {
    match template {
        Template::Constant(Atom::Text(text)) => flow_scalar(&text.replace('$', "$$")),
        Template::Constant(atom) => atom.to_string(),
        Template::Slot(slot) => slot.to_string(),
        Template::Text(pieces) => {
            flow_scalar(&String::from_iter(pieces.iter().map(|piece| match piece {
                Piece::Literal(text) => text.replace('$', "$$"),
                Piece::Slot(slot) => format!("${{{}}}", slot.name()),
            })))
        }
        Template::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(flow)).join(", ")),
        Template::Object(members, None) if members.is_empty() => "{}".to_owned(),
        Template::Object(members, spread) => {
            let members =
                members.iter().map(|(key, value)| format!("{}: {}", flow_scalar(key), flow(value)));
            let members: Vec<_> =
                members.chain(spread.map(|slot| format!("...: {slot}"))).collect();
            format!("{{ {} }}", members.join(", "))
        }
    }
}
