//! TypeScript types, and how they are spelled.

use std::fmt::{self, Display, Formatter};

use foldhash::HashSet;

use crate::typescript::syntax::{Doc, Key};

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(in crate::typescript) enum Type {
    #[default]
    Unknown,
    /// A keyword or a literal, as it is spelled.
    Atom(String),
    /// A position in the list of [`Definition`]s.
    Named(usize),
    Array(Box<Type>),
    /// Fixed items, and the type of any further ones.
    Tuple(Vec<Type>, Option<Box<Type>>),
    Object(Vec<Property>),
    Map(Box<Type>),
    Union(Vec<Type>),
    Intersection(Vec<Type>),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(in crate::typescript) struct Property {
    pub name: String,
    pub description: Option<String>,
    pub is_required: bool,
    pub is_deprecated: bool,
    pub value: Type,
}

/// A schema that is referred to, and so becomes a type alias.
#[derive(Debug)]
pub(in crate::typescript) struct Definition {
    /// The document's name for it, as free text.
    pub title: String,
    pub description: Option<String>,
    pub body: Type,
}

impl Type {
    pub fn atom(spelling: &str) -> Self {
        Self::Atom(spelling.to_owned())
    }

    pub fn union(members: impl IntoIterator<Item = Self>) -> Self {
        let mut members = distinct(members.into_iter().flat_map(|member| match member {
            Self::Union(inner) => inner,
            other => vec![other],
        }));
        match members.len() {
            _ if members.contains(&Self::Unknown) => Self::Unknown,
            0 => Self::atom("never"),
            1 => members.remove(0),
            _ => Self::Union(members),
        }
    }

    pub fn intersection(members: impl IntoIterator<Item = Self>) -> Self {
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

    /// The types written directly inside this one.
    pub fn children(&self) -> Vec<&Self> {
        match self {
            Self::Unknown | Self::Atom(_) | Self::Named(_) => Vec::new(),
            Self::Array(inner) | Self::Map(inner) => vec![inner],
            Self::Tuple(items, rest) => items.iter().chain(rest.as_deref()).collect(),
            Self::Object(properties) => properties.iter().map(|property| &property.value).collect(),
            Self::Union(members) | Self::Intersection(members) => members.iter().collect(),
        }
    }
}

fn distinct(types: impl Iterator<Item = Type>) -> Vec<Type> {
    let mut types: Vec<_> = types.collect();
    let mut seen = HashSet::default();
    let mut is_first = types.iter().map(|item| seen.insert(item)).collect::<Vec<_>>().into_iter();
    types.retain(|_| is_first.next() == Some(true));
    types
}

/// A type as source text.
#[derive(Clone, Copy)]
pub(in crate::typescript) struct Spelled<'a> {
    pub of: &'a Type,
    /// The identifier of each definition that is in use.
    pub names: &'a [Option<String>],
    /// What stands before such an identifier.
    pub qualifier: &'a str,
    /// The indentation of the line on which the type starts, in levels.
    pub depth: usize,
}

impl<'a> Spelled<'a> {
    fn inner(self, of: &'a Type) -> Self {
        Self { of, ..self }
    }

    /// Writes `of` as an operand of `&`, `|` or `[]`.
    fn operand(self, of: &'a Type, out: &mut Formatter<'_>) -> fmt::Result {
        match of {
            Type::Union(_) | Type::Intersection(_) => write!(out, "({})", self.inner(of)),
            _ => self.inner(of).fmt(out),
        }
    }

    fn joined(self, members: &'a [Type], separator: &str, out: &mut Formatter<'_>) -> fmt::Result {
        members.iter().enumerate().try_for_each(|(index, member)| {
            out.write_str(if index == 0 { "" } else { separator })?;
            self.operand(member, out)
        })
    }

    fn object(self, properties: &'a [Property], out: &mut Formatter<'_>) -> fmt::Result {
        let indent = "  ".repeat(self.depth);
        let inner = format!("{indent}  ");
        out.write_str("{\n")?;
        for Property { name, description, is_required, is_deprecated, value } in properties {
            Doc { text: description.as_deref(), is_deprecated: *is_deprecated, indent: &inner }
                .fmt(out)?;
            let value = Self { of: value, depth: self.depth + 1, ..self };
            let optional = if *is_required { "" } else { "?" };
            writeln!(out, "{inner}{}{optional}: {value};", Key(name))?;
        }
        write!(out, "{indent}}}")
    }
}

impl Display for Spelled<'_> {
    // No global such as `Record` is named, because a schema may have taken its name.
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self.of {
            Type::Unknown => out.write_str("unknown"),
            Type::Atom(spelling) => out.write_str(spelling),
            Type::Named(index) => {
                write!(out, "{}{}", self.qualifier, self.names[*index].as_deref().unwrap_or(""))
            }
            Type::Array(item) => {
                self.operand(item, out)?;
                out.write_str("[]")
            }
            Type::Tuple(items, rest) => {
                out.write_str("[")?;
                self.joined(items, ", ", out)?;
                if let Some(rest) = rest {
                    out.write_str(", ...")?;
                    self.operand(rest, out)?;
                    out.write_str("[]")?;
                }
                out.write_str("]")
            }
            Type::Object(properties) => self.object(properties, out),
            Type::Map(value) => write!(out, "{{ [key: string]: {} }}", self.inner(value)),
            Type::Union(members) => self.joined(members, " | ", out),
            Type::Intersection(members) => self.joined(members, " & ", out),
        }
    }
}
