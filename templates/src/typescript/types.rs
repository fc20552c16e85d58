//! How TypeScript spells a shape.

use std::fmt::{self, Display, Formatter};

use faultbook_openapi::shape::{Property, Shape};

use super::syntax::{Doc, Key, Quoted};

/// A type as source text.
#[derive(Clone, Copy)]
pub(super) struct Spelled<'a> {
    pub of: &'a Shape,
    /// The identifier of each definition that is in use.
    pub names: &'a [Option<String>],
    /// What stands before such an identifier.
    pub qualifier: &'a str,
    /// The indentation of the line on which the type starts, in levels.
    pub depth: usize,
}

impl<'a> Spelled<'a> {
    fn inner(self, of: &'a Shape) -> Self {
        Self { of, ..self }
    }

    /// Writes `of` as an operand of `&`, `|` or `[]`.
    fn operand(self, of: &'a Shape, out: &mut Formatter<'_>) -> fmt::Result {
        match of {
            Shape::Union(_) | Shape::Intersection(_) => write!(out, "({})", self.inner(of)),
            _ => self.inner(of).fmt(out),
        }
    }

    fn joined(self, members: &'a [Shape], separator: &str, out: &mut Formatter<'_>) -> fmt::Result {
        members.iter().enumerate().try_for_each(|(index, member)| {
            out.write_str(if index == 0 { "" } else { separator })?;
            self.operand(member, out)
        })
    }

    fn object(self, properties: &'a [Property], out: &mut Formatter<'_>) -> fmt::Result {
        let indent = "  ".repeat(self.depth);
        let inner = format!("{indent}  ");
        out.write_str("{\n")?;
        for Property { name, description, is_required, is_deprecated, value, .. } in properties {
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
            Shape::Unknown => out.write_str("unknown"),
            Shape::Never => out.write_str("never"),
            Shape::Null => out.write_str("null"),
            Shape::Boolean => out.write_str("boolean"),
            Shape::Number => out.write_str("number"),
            Shape::String => out.write_str("string"),
            Shape::Constant(json) => out.write_str(json),
            Shape::Text(text) => Quoted(text).fmt(out),
            Shape::Named(index) => {
                write!(out, "{}{}", self.qualifier, self.names[*index].as_deref().unwrap_or(""))
            }
            Shape::Array(item) => {
                self.operand(item, out)?;
                out.write_str("[]")
            }
            Shape::Tuple(items, required, rest) => {
                out.write_str("[")?;
                self.joined(&items[..*required], ", ", out)?;
                for (index, item) in items.iter().enumerate().skip(*required) {
                    out.write_str(if index == 0 { "" } else { ", " })?;
                    self.operand(item, out)?;
                    out.write_str("?")?;
                }
                if let Some(rest) = rest {
                    out.write_str(", ...")?;
                    self.operand(rest, out)?;
                    out.write_str("[]")?;
                }
                out.write_str("]")
            }
            Shape::Object(properties) => self.object(properties, out),
            Shape::Map(value) => write!(out, "{{ [key: string]: {} }}", self.inner(value)),
            Shape::Union(members) => self.joined(members, " | ", out),
            Shape::Intersection(members) => self.joined(members, " & ", out),
        }
    }
}
