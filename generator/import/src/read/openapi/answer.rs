//! What a document says about one response: its schema and its examples, place by place.

use std::rc::Rc;

use faultbook_model::{
    wire::{Atom, Template},
    yaml::{Node, Scalar},
};
use faultbook_openapi::Document;

use super::leaves::{Leaf, Leaves, MAX_KEYS};
use crate::{
    read::is_prose,
    sample::{Step, UNKNOWN, Way},
};

pub(super) struct Answer<'d> {
    /// Its endpoint's position in the document.
    pub endpoint: usize,
    /// `None` for `default` and `4XX`.
    pub status: Option<u16>,
    pub is_success: bool,
    pub leaves: Rc<[Leaf<'d>]>,
    pub examples: Vec<&'d Node>,
}

impl<'d> Answer<'d> {
    pub fn all(document: &'d Document) -> Vec<Self> {
        let (mut answers, mut leaves) = (Vec::new(), Leaves::new(document));
        for (index, endpoint) in document.endpoints().enumerate() {
            for response in document.responses(&endpoint) {
                for body in document.bodies(response.node) {
                    // An Example Object has a `value`, and Swagger has the body itself.
                    let named = body
                        .node
                        .entries_at("examples")
                        .iter()
                        .map(|it| document.resolve(&it.value));
                    let named = named.map(|it| it.get("value").unwrap_or(it));
                    let in_schema = body.schema.and_then(|it| document.get(it, "example"));
                    let is_success = response.status.starts_with('2');
                    answers.push(Self {
                        endpoint: index,
                        status: response.status.parse().ok(),
                        is_success,
                        leaves: body
                            .schema
                            .map(|it| leaves.of(it, if is_success { 2 } else { MAX_KEYS }))
                            .unwrap_or_default(),
                        examples: named.chain(body.node.get("example")).chain(in_schema).collect(),
                    });
                }
            }
        }
        answers
    }

    /// The places that its schema and its examples have.
    pub fn ways(&self) -> Vec<Way> {
        let mut ways: Vec<_> = self.leaves.iter().map(|leaf| leaf.way.clone()).collect();
        let mut pending: Vec<_> = self.examples.iter().map(|&it| (Way::new(), it)).collect();
        while let Some((way, node)) = pending.pop() {
            let members =
                node.entries().iter().map(|it| (Step::Key(it.key.to_string()), &it.value));
            let below = members.chain(node.items().first().map(|it| (Step::First, it)));
            let below = below.filter(|_| way.len() < MAX_KEYS);
            pending.extend(below.map(|(step, node)| ([&way[..], &[step]].concat(), node)));
            ways.push(way);
        }
        ways.sort();
        ways.dedup();
        ways
    }

    /// The codes that it may have at `way`: those of its schema, or else those of its examples.
    pub fn codes_at(&self, way: &Way) -> Vec<&'d Node> {
        let listed = self.leaf(way).map(|leaf| leaf.values.clone()).filter(|it| !it.is_empty());
        let mut codes = listed.unwrap_or_else(|| self.examples_at(way).collect());
        codes.retain(|it| {
            it.as_bool().is_none() && it.as_str().is_some_and(|it| !it.is_empty() && !is_prose(it))
        });
        codes
    }

    pub fn examples_at(&self, way: &Way) -> impl Iterator<Item = &'d Node> {
        self.examples.iter().filter_map(|example| value_at(example, way))
    }

    fn leaf(&self, way: &Way) -> Option<&Leaf<'d>> {
        self.leaves.iter().find(|leaf| leaf.way == *way)
    }

    /// A body that it allows, with `code` in its place. Only what the schema fixes is a constant.
    pub fn body(&self, code: Option<(&Way, &Node)>) -> Template<'static> {
        let mut body = UNKNOWN;
        // Each place comes after the one that holds it.
        for way in self.ways() {
            let (leaf, example) =
                (self.leaf(&way), self.examples_at(&way).next().and_then(Scalar::of));
            let kind = leaf.and_then(|leaf| leaf.kind);
            let value = match (code, leaf.map(|leaf| &leaf.values[..])) {
                (Some((place, code)), _) if *place == way => constant(code),
                // A status here is this response's, and not that of each code in it.
                (Some(_), _)
                    if kind == Some("integer") || matches!(example, Some(Scalar::Integer(_))) =>
                {
                    Template::Constant(Atom::Number(f64::NAN))
                }
                (_, Some([only])) => constant(only),
                _ if kind == Some("string") || matches!(example, Some(Scalar::Text(_))) => {
                    Template::text("?")
                }
                _ => UNKNOWN,
            };
            put(&mut body, &way, value);
        }
        body
    }
}

pub(super) fn value_at<'d>(body: &'d Node, way: &[Step]) -> Option<&'d Node> {
    way.iter().try_fold(body, |node, step| match step {
        Step::Key(key) => node.get(key),
        Step::First => node.items().first(),
    })
}

fn constant(node: &Node) -> Template<'static> {
    match Scalar::of(node) {
        Some(Scalar::Bool(value)) => Template::Constant(Atom::Bool(value)),
        Some(Scalar::Integer(value)) => Template::Constant(Atom::Number(value as f64)),
        _ => node.as_str().map_or(UNKNOWN, |text| Template::text(text.to_owned())),
    }
}

fn put(body: &mut Template<'static>, way: &[Step], value: Template<'static>) {
    match (way, &mut *body) {
        ([], _) => *body = value,
        ([Step::Key(key), rest @ ..], Template::Object(members, _)) => {
            if members.last().is_none_or(|(last, _)| last != key) {
                members.push((key.clone().into(), UNKNOWN));
            }
            members.last_mut().into_iter().for_each(|(_, member)| put(member, rest, value.clone()));
        }
        ([Step::First, rest @ ..], Template::List(items)) => put(&mut items[0], rest, value),
        ([step, ..], _) => {
            *body = match step {
                Step::Key(_) => Template::object([]),
                Step::First => Template::List(vec![UNKNOWN]),
            };
            put(body, way, value);
        }
    }
}
