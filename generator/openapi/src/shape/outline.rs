//! Lays the wire's templates over a shape, however the document composes it.
//!
//! Each place in the templates works out what every definition says there, once, and the innermost
//! places come first. So a chain of references costs no recursion.

use std::collections::BTreeSet;

use faultbook_model::wire::{Atom, Slot, Template};

use super::types::{Definition, Property, Shape};

/// What a shape says about one place of the wire, and those inside it.
#[derive(Debug, Clone, Default)]
pub(super) struct Outline {
    /// It names a constant by which readers know a success.
    pub has_mark: bool,
    /// It names the place of `$data`.
    pub has_data: bool,
    /// It names a key that neither template has here.
    pub has_other_key: bool,
    /// Which of the place's members it names.
    pub keys: BTreeSet<usize>,
    /// It is a body of the wire, whatever its keys suggest.
    pub is_certain: bool,
    /// A mark always has another value than the success's.
    pub never_succeeds: bool,
    /// A mark always has the success's value.
    pub never_fails: bool,
    /// What stands at `$data`, in the alternatives that can succeed.
    pub data: Option<Shape>,
}

/// The outline of a definition that stands for more than it says.
type Known = fn(&Definition) -> Option<Outline>;

/// What the success, its marks and the failure have in one place.
pub(super) struct Place<'w> {
    success: Option<&'w Template<'w>>,
    marks: Option<&'w Template<'w>>,
    failure: Option<&'w Template<'w>>,
    members: Vec<(&'w str, Self)>,
    /// Parallel to the definitions, if there is a mark or data in here.
    outlines: Vec<Outline>,
}

impl<'w> Place<'w> {
    /// `order` has each definition after those that it is directly made of. Only the top has `known`.
    pub fn new(
        [success, marks, failure]: [Option<&'w Template<'w>>; 3],
        definitions: &mut Vec<Definition>,
        order: &[usize],
        known: Option<Known>,
    ) -> Self {
        let is_top = known.is_some();
        let bodies = success.into_iter().chain(failure.filter(|_| is_top));
        let keys = BTreeSet::from_iter(bodies.flat_map(Template::entries).map(|(key, _)| key));
        let members = Vec::from_iter(keys.into_iter().map(|key| {
            let inner = [success, marks, failure].map(|template| template?.get(key));
            (key, Self::new(inner, definitions, order, None))
        }));
        let mut place = Self { success, marks, failure, members, outlines: Vec::new() };
        if is_top || place.matters() {
            place.outlines = vec![Outline::default(); order.len()];
            for &index in order {
                let known = known.and_then(|known| known(&definitions[index]));
                place.outlines[index] = known.unwrap_or_else(|| place.define(index, definitions));
            }
        }
        place
    }

    /// Whether `outline` names each key that a failure needs.
    pub fn has_failure_keys(&self, outline: &Outline) -> bool {
        let is_needed = |member: &Self| {
            member.failure.is_some_and(|it| it.has(Slot::Code) || it.has(Slot::Message))
        };
        let mut members = self.members.iter().enumerate();
        self.has_code_key(outline)
            && members.all(|(at, (_, member))| !is_needed(member) || outline.keys.contains(&at))
    }

    /// Whether `outline` names a key under which a failure has its code.
    pub fn has_code_key(&self, outline: &Outline) -> bool {
        let holds_code =
            |&at: &usize| self.members[at].1.failure.is_some_and(|it| it.has(Slot::Code));
        outline.keys.iter().any(holds_code)
    }

    pub fn outline(&self, shape: &Shape) -> Outline {
        let each = |members: &[Shape]| Vec::from_iter(members.iter().map(|it| self.outline(it)));
        match (shape, self.marks) {
            (Shape::Named(index), _) => self.outlines[*index].clone(),
            (Shape::Intersection(parts), _) => self.all(each(parts)),
            (Shape::Union(alternatives), _) => any(each(alternatives)),
            (Shape::Null | Shape::Constant(_) | Shape::Text(_), Some(Template::Constant(mark))) => {
                let is_mark = *shape == constant(mark);
                Outline { never_succeeds: !is_mark, never_fails: is_mark, ..Outline::default() }
            }
            (Shape::Object(properties), _) => self.object(properties),
            _ => Outline { data: self.spreads().then(|| shape.clone()), ..Outline::default() },
        }
    }

    fn matters(&self) -> bool {
        self.marks.is_some() || self.success.is_some_and(|it| it.has(Slot::Data)) && !self.is_data()
    }

    fn is_data(&self) -> bool {
        self.success == Some(&Template::Slot(Slot::Data))
    }

    fn spreads(&self) -> bool {
        matches!(self.success, Some(Template::Object(_, Some(_))))
    }

    fn define(&self, index: usize, definitions: &mut Vec<Definition>) -> Outline {
        let mut outline = self.outline(&definitions[index].body);
        if self.spreads() && !outline.has_data {
            outline.data = Some(Shape::Named(index));
        }
        // An alias is shared where the shape itself would be copied into every user.
        if let Some(body) = outline.data.take_if(|data| !data.children().is_empty()) {
            outline.data = Some(Shape::Named(definitions.len()));
            definitions.push(definitions[index].part("Data", body));
        }
        outline
    }

    fn object(&self, properties: &[Property]) -> Outline {
        let (mut parts, mut own, mut spread) = (Vec::new(), Outline::default(), Vec::new());
        for property in properties {
            let found = self.members.binary_search_by_key(&property.name.as_str(), |(key, _)| key);
            let found = found.ok().map(|at| (at, &self.members[at].1));
            let found = found.filter(|(_, member)| member.admits(&property.value));
            own.has_other_key |= found.is_none();
            own.keys.extend(found.map(|(at, _)| at));
            match found.map(|(_, member)| member).filter(|member| member.success.is_some()) {
                Some(member) => {
                    own.has_data |= self.spreads();
                    parts.push(member.as_member(&property.value));
                }
                None if self.spreads() => spread.push(property.clone()),
                None => {}
            }
        }
        own.data = (!spread.is_empty()).then_some(Shape::Object(spread));
        parts.push(own);
        self.all(parts)
    }

    /// Text is no `error` of a wire that has an object there.
    fn admits(&self, value: &Shape) -> bool {
        let is_scalar = matches!(value, Shape::String | Shape::Number | Shape::Boolean);
        !is_scalar
            || self.success.is_some()
            || self.failure.is_none_or(|it| it.children().next().is_none())
    }

    /// What `value` in this place says about the object around it.
    fn as_member(&self, value: &Shape) -> Outline {
        if self.is_data() {
            return Outline { has_data: true, data: Some(value.clone()), ..Outline::default() };
        }
        let inner = if self.matters() { self.outline(value) } else { Outline::default() };
        let has_mark = inner.has_mark || matches!(self.marks, Some(Template::Constant(_)));
        Outline {
            has_mark,
            has_other_key: false,
            is_certain: false,
            keys: BTreeSet::new(),
            ..inner
        }
    }

    fn all(&self, parts: Vec<Outline>) -> Outline {
        let never_succeeds = parts.iter().any(|part| part.never_succeeds);
        let never_fails = parts.iter().any(|part| part.never_fails);
        let mut all = combine(parts, never_succeeds, never_fails, Shape::intersection);
        all.is_certain |= never_succeeds && self.has_failure_keys(&all);
        all
    }
}

fn any(alternatives: Vec<Outline>) -> Outline {
    let never_succeeds = alternatives.iter().all(|it| it.never_succeeds);
    let never_fails = alternatives.iter().all(|it| it.never_fails);
    combine(alternatives, never_succeeds, never_fails, Shape::union)
}

fn combine(
    members: Vec<Outline>,
    never_succeeds: bool,
    never_fails: bool,
    join: fn(Vec<Shape>) -> Shape,
) -> Outline {
    let (mut whole, mut data) =
        (Outline { never_succeeds, never_fails, ..Outline::default() }, Vec::new());
    for member in members {
        whole.has_mark |= member.has_mark;
        whole.has_data |= member.has_data;
        whole.has_other_key |= member.has_other_key;
        whole.is_certain |= member.is_certain;
        whole.keys.extend(member.keys);
        data.extend(member.data);
    }
    Outline { data: (!never_succeeds && !data.is_empty()).then(|| join(data)), ..whole }
}

fn constant(atom: &Atom<'_>) -> Shape {
    match atom {
        Atom::Null => Shape::Null,
        Atom::Text(text) => Shape::Text(text.to_string()),
        Atom::Bool(_) | Atom::Number(_) => Shape::Constant(atom.to_string()),
    }
}
