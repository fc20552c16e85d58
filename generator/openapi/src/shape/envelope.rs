//! Finds `data` in a response's type, however the document composes its envelope.

use faultbook_model::wire::envelope;

use super::types::{Definition, Shape};

/// What a type says about the envelope's keys.
#[derive(Debug, Clone, Default)]
struct Outline {
    /// The type is the literal `false`.
    is_false: bool,
    has_ok: bool,
    /// `ok` is always `false`.
    is_failure: bool,
    /// `ok` is `false` in some alternative.
    can_fail: bool,
    data: Option<Shape>,
}

/// The outline of every definition, each worked out once.
pub(super) struct Envelopes(Vec<Outline>);

impl Envelopes {
    /// `order` has each definition after those that it is directly made of.
    pub fn new(definitions: &mut Vec<Definition>, order: &[usize]) -> Self {
        let mut envelopes = Self(vec![Outline::default(); definitions.len()]);
        // `ok` may refer to a definition that comes later in the order.
        for &index in order {
            envelopes.0[index].is_false = envelopes.is_false(&definitions[index].body);
        }
        for &index in order {
            let mut outline = envelopes.outline(&definitions[index].body);
            // An alias is shared where the type itself would be copied into every user.
            if let Some(body) = outline.data.take_if(|data| !data.children().is_empty()) {
                let title = format!("{}Data", definitions[index].title);
                outline.data = Some(Shape::Named(definitions.len()));
                definitions.push(Definition { title, description: None, body });
            }
            envelopes.0[index] = Outline { is_false: envelopes.0[index].is_false, ..outline };
        }
        envelopes
    }

    /// The success data in `body`: all of it if it is no envelope, and none if it only fails.
    pub fn data(&self, body: Shape) -> Option<Shape> {
        match self.outline(&body) {
            Outline { is_failure: true, .. } => None,
            Outline { has_ok: true, data: Some(data), .. } => Some(data),
            Outline { can_fail: true, .. } => Some(Shape::Unknown),
            _ => Some(body),
        }
    }

    fn is_false(&self, value: &Shape) -> bool {
        match value {
            Shape::Constant(spelling) => spelling == "false",
            Shape::Named(index) => self.0[*index].is_false,
            Shape::Intersection(parts) => parts.iter().any(|part| self.is_false(part)),
            _ => false,
        }
    }

    fn outline(&self, body: &Shape) -> Outline {
        let each = |members: &[Shape]| Vec::from_iter(members.iter().map(|m| self.outline(m)));
        match body {
            Shape::Named(index) => self.0[*index].clone(),
            Shape::Object(properties) => {
                let value = |name| Some(&properties.iter().find(|found| found.name == name)?.value);
                let is_failure = value(envelope::OK).is_some_and(|ok| self.is_false(ok));
                Outline {
                    is_false: false,
                    has_ok: value(envelope::OK).is_some(),
                    is_failure,
                    can_fail: is_failure,
                    data: value(envelope::DATA).filter(|_| !is_failure).cloned(),
                }
            }
            Shape::Intersection(parts) => {
                let parts = each(parts);
                let is_failure = parts.iter().any(|part| part.is_failure);
                combine(parts, is_failure, Shape::intersection)
            }
            Shape::Union(alternatives) => {
                let alternatives = each(alternatives);
                let is_failure = alternatives.iter().all(|alternative| alternative.is_failure);
                combine(alternatives, is_failure, Shape::union)
            }
            _ => Outline::default(),
        }
    }
}

fn combine(members: Vec<Outline>, is_failure: bool, join: fn(Vec<Shape>) -> Shape) -> Outline {
    let has_ok = members.iter().any(|member| member.has_ok);
    let can_fail = members.iter().any(|member| member.can_fail);
    let data: Vec<_> = members.into_iter().filter_map(|member| member.data).collect();
    let data = (!is_failure && !data.is_empty()).then(|| join(data));
    Outline { is_false: false, has_ok, is_failure, can_fail, data }
}
