//! What a schema allows for one value, and how such answers combine.
//!
//! Ask `allOf: [Base, {oneOf: [A, B]}]` which codes it allows, where `Base` takes any string, `A` lists
//! `X` and `B` lists `Y`. `Base` answers with one open way, `[Base]`. The `oneOf` adds its members'
//! answers: `X` by `[A]`, and `Y` by `[B]`. The `allOf` intersects the two: `X` by `[A, Base]`, and `Y`
//! by `[B, Base]`. Those lists are the schemas to check each code against.

use std::{collections::BTreeMap, rc::Rc};

use faultbook_model::{Span, yaml::Node};

/// The values that a schema allows, each with the ways in which it does.
#[derive(Debug, Default, Clone)]
pub struct Choices<'a> {
    /// The values that it names.
    pub listed: BTreeMap<&'a str, Vec<Case<'a>>>,
    /// The ways in which it allows any value, each as the `parts` of a [`Case`].
    pub open: Vec<Parts<'a>>,
}

/// Schemas that all apply at once.
pub type Parts<'a> = Vec<&'a Node>;

/// One way through a schema's alternatives to a value.
#[derive(Debug, Clone)]
pub struct Case<'a> {
    /// The line to remove if the value does not belong: where it is spelled, or a `$ref` to it alone.
    pub site: Span,
    /// What else holds on this way.
    pub parts: Parts<'a>,
}

impl<'a> Choices<'a> {
    pub fn anything() -> Self {
        Self { listed: BTreeMap::new(), open: vec![Parts::new()] }
    }

    /// Exactly the scalars among `values`.
    pub fn among(values: &'a [Node]) -> Self {
        let case = |value: &'a Node| {
            Some((value.as_str()?, vec![Case { site: value.span, parts: Parts::new() }]))
        };
        Self { listed: values.iter().filter_map(case).collect(), open: Vec::new() }
    }

    pub fn is_closed(&self) -> bool {
        self.open.is_empty()
    }

    pub fn allows(&self, value: &str) -> bool {
        !self.is_closed() || self.listed.contains_key(value)
    }

    /// The value and its site, if there is no other.
    pub fn only(&self) -> Option<(&'a str, Span)> {
        self.sites().next().filter(|_| self.listed.len() == 1 && self.is_closed())
    }

    /// Each listed value, with its first site.
    pub fn sites(&self) -> impl Iterator<Item = (&'a str, Span)> {
        self.listed.iter().filter_map(|(value, cases)| Some((*value, cases.first()?.site)))
    }

    /// The same values, as reached by a reference at `site`.
    pub fn reached_from(&self, site: Span) -> Self {
        let mut moved = self.clone();
        moved.listed.values_mut().flatten().for_each(|case| case.site = site);
        moved
    }

    /// What either allows.
    pub fn add(&mut self, other: &Self) {
        for (value, cases) in &other.listed {
            self.listed.entry(value).or_default().extend_from_slice(cases);
        }
        self.open.extend_from_slice(&other.open);
    }

    /// What both allow, or `None` once `budget` is spent. Narrowing a long list costs only the short one.
    pub fn intersect(first: Rc<Self>, second: Rc<Self>, budget: &mut Budget) -> Option<Rc<Self>> {
        let (short, long) = if first.listed.len() < second.listed.len() {
            (first, second)
        } else {
            (second, first)
        };
        if short.listed.is_empty() && matches!(&short.open[..], [parts] if parts.is_empty()) {
            return Some(long);
        }
        let mut join = |left: &Parts<'a>, right: &Parts<'a>| {
            budget.spend(1 + left.len() + right.len())?;
            Some([&left[..], right].concat())
        };
        let mut both = Self::default();
        let mut list = |value, case: &Case<'a>, others| {
            let parts = join(&case.parts, others)?;
            both.listed.entry(value).or_default().push(Case { site: case.site, parts });
            Some(())
        };
        for (value, cases) in &short.listed {
            let alike = long.listed.get(value).into_iter().flatten().map(|case| &case.parts);
            for others in alike.chain(&long.open) {
                cases.iter().try_for_each(|case| list(*value, case, others))?;
            }
        }
        for others in &short.open {
            for (value, cases) in &long.listed {
                cases.iter().try_for_each(|case| list(*value, case, others))?;
            }
        }
        for left in &short.open {
            for right in &long.open {
                both.open.push(join(left, right)?);
            }
        }
        Some(Rc::new(both))
    }

    /// What a copy costs of a [`Budget`].
    pub fn size(&self) -> usize {
        let listed = self.listed.values().flatten().map(|case| &case.parts);
        listed.chain(&self.open).map(|parts| 1 + parts.len()).sum()
    }
}

/// The work that is left, since `allOf` over `oneOf` can multiply without end.
#[derive(Debug)]
pub struct Budget(pub usize);

impl Budget {
    pub fn spend(&mut self, amount: usize) -> Option<()> {
        self.0 = self.0.saturating_sub(amount);
        (self.0 > 0).then_some(())
    }
}
