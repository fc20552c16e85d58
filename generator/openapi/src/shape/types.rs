//! A schema as a type of no particular language.

use faultbook_model::Span;
use foldhash::HashSet;

/// What a value can be.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Shape {
    #[default]
    Unknown,
    Never,
    Null,
    Boolean,
    Number,
    String,
    /// Exactly this boolean or number, as JSON spells it.
    Constant(String),
    /// Exactly this text.
    Text(String),
    /// A position in the list of [`Definition`]s.
    Named(usize),
    Array(Box<Shape>),
    /// Fixed items, how many of them are sure to be there, and the shape of any further ones.
    Tuple(Vec<Shape>, usize, Option<Box<Shape>>),
    Object(Vec<Property>),
    Map(Box<Shape>),
    Union(Vec<Shape>),
    Intersection(Vec<Shape>),
}

/// One key of an object.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Property {
    pub name: String,
    pub description: Option<String>,
    pub is_required: bool,
    /// It differs from `is_required` for a key that is only read or only written.
    pub is_required_in_requests: bool,
    pub is_deprecated: bool,
    pub value: Shape,
}

/// A schema that is referred to, and so gets a name.
#[derive(Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Definition {
    /// The document's name for it, as free text.
    pub title: String,
    pub description: Option<String>,
    pub body: Shape,
    /// What tells it from others of its title. It is empty for the first file's named schemas.
    pub place: String,
    /// Where it is written.
    pub span: Span,
    /// Whether it stands for a URL, so that its body is unknown.
    pub is_remote: bool,
}

impl Definition {
    /// A definition for the part of this one that is called `role`.
    pub(super) fn part(&self, role: &str, body: Shape) -> Self {
        let (title, place) = (format!("{}{role}", self.title), format!("{} part", self.place));
        Self { title, description: None, body, place, span: self.span, is_remote: false }
    }
}

impl Property {
    /// A key without a description.
    pub fn new(name: &str, is_required: bool, value: Shape) -> Self {
        Self {
            name: name.to_owned(),
            is_required,
            is_required_in_requests: is_required,
            value,
            ..Self::default()
        }
    }
}

impl Shape {
    pub(super) fn union(members: impl IntoIterator<Item = Self>) -> Self {
        let mut members = distinct(members.into_iter().flat_map(|member| match member {
            Self::Union(inner) => inner,
            other => vec![other],
        }));
        match members.len() {
            _ if members.contains(&Self::Unknown) => Self::Unknown,
            0 => Self::Never,
            1 => members.remove(0),
            _ => Self::Union(members),
        }
    }

    pub(super) fn intersection(members: impl IntoIterator<Item = Self>) -> Self {
        let mut members = distinct(members.into_iter().flat_map(|member| match member {
            Self::Unknown => Vec::new(),
            Self::Intersection(inner) => inner,
            other => vec![other],
        }));
        match members.len() {
            0 | 1 => members.pop().unwrap_or_default(),
            _ => Self::Intersection(members),
        }
    }

    /// The shapes written directly inside this one.
    pub fn children(&self) -> Vec<&Self> {
        match self {
            Self::Array(inner) | Self::Map(inner) => vec![inner],
            Self::Tuple(items, _, rest) => items.iter().chain(rest.as_deref()).collect(),
            Self::Object(properties) => properties.iter().map(|property| &property.value).collect(),
            Self::Union(members) | Self::Intersection(members) => members.iter().collect(),
            _ => Vec::new(),
        }
    }
}

fn distinct(types: impl Iterator<Item = Shape>) -> Vec<Shape> {
    let mut types: Vec<_> = types.collect();
    let mut seen = HashSet::default();
    let mut is_first = types.iter().map(|item| seen.insert(item)).collect::<Vec<_>>().into_iter();
    types.retain(|_| is_first.next() == Some(true));
    types
}
