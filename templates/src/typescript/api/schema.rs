//! From JSON Schema to a [`Type`]. What TypeScript cannot say is left out, so a type is never too narrow.

use std::{iter, mem};

use faultbook_model::{
    Span,
    yaml::{Entry, Node, Value},
};
use faultbook_openapi::{Document, Referent};
use foldhash::{HashMap, HashSet};

use super::types::{Definition, Property, Type};
use crate::typescript::syntax::Quoted;

pub(super) struct Translator<'a> {
    document: &'a Document,
    /// The schemas referred to so far, in the order that [`Type::Named`] counts.
    referents: Vec<Referent<'a>>,
    positions: HashMap<Span, usize>,
    /// Set inside a property that is being declared again, which may lead back to itself.
    is_redeclaring: bool,
}

impl<'a> Translator<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self {
            document,
            referents: Vec::new(),
            positions: HashMap::default(),
            is_redeclaring: false,
        }
    }

    /// Translates every schema that was referred to. A queue keeps long chains off the stack.
    pub fn into_definitions(mut self) -> Vec<Definition> {
        let mut definitions = Vec::new();
        while let Some(&Referent { node, name, .. }) = self.referents.get(definitions.len()) {
            let body = self.translate(node);
            definitions.push(Definition { title: name.to_owned(), description: about(node), body });
        }
        definitions
    }

    pub fn translate(&mut self, schema: &'a Node) -> Type {
        if schema.as_bool() == Some(false) {
            return Type::atom("never");
        }
        let reference = self.document.referent(schema).map(|referent| self.name(referent));
        if let Some(reference) = &reference
            && !self.document.dialect().honors_ref_siblings()
        {
            return reference.clone();
        }

        let mut parts = Vec::from_iter(reference);
        parts.extend(items(schema, "allOf").iter().map(|part| self.translate(part)));
        for keyword in ["oneOf", "anyOf"] {
            parts.extend(self.alternatives(schema, keyword));
        }
        parts.insert(0, self.own_type(schema, !parts.is_empty()));
        if parts.len() > 1 && !mem::replace(&mut self.is_redeclaring, true) {
            parts.push(self.required_across_parts(schema));
            self.is_redeclaring = false;
        }

        let whole = Type::intersection(parts);
        if is_nullable(schema) { Type::union([whole, Type::atom("null")]) } else { whole }
    }

    fn name(&mut self, referent: Referent<'a>) -> Type {
        Type::Named(*self.positions.entry(referent.node.span).or_insert_with(|| {
            self.referents.push(referent);
            self.referents.len() - 1
        }))
    }

    /// Declares again each optional property of one part of an `allOf` that another part requires.
    fn required_across_parts(&mut self, schema: &'a Node) -> Type {
        let document = self.document;
        let parts = || iter::once(schema).chain(items(schema, "allOf"));
        let inline = || {
            let honors_siblings = document.dialect().honors_ref_siblings();
            parts().filter(move |part| honors_siblings || part.get("$ref").is_none())
        };
        let referred = parts().filter_map(|part| Some(document.referent(part)?.node));
        // An object beside a part that may be null would rule the null out.
        let referred = referred.filter(|part| !is_nullable(part) && !kinds(part).contains(&"null"));

        let mut wanted: HashSet<_> = inline().flat_map(required).collect();
        let mut properties = Vec::new();
        for part in inline().chain(referred) {
            let already = required(part);
            for entry in entries(part, "properties") {
                if wanted.remove(entry.key.as_str()) && !already.contains(entry.key.as_str()) {
                    properties.push(Property { description: None, ..self.property(entry, true) });
                }
            }
        }
        if properties.is_empty() { Type::Unknown } else { Type::Object(properties) }
    }

    /// The union under `keyword`, which a discriminator's `mapping` lets the compiler narrow.
    fn alternatives(&mut self, schema: &'a Node, keyword: &str) -> Option<Type> {
        let members = Some(items(schema, keyword)).filter(|members| !members.is_empty())?;
        let discriminator = |key| schema.get("discriminator")?.get(key);
        let mut tags = HashMap::<_, Vec<_>>::default();
        for entry in discriminator("mapping").map(Node::entries).unwrap_or_default() {
            if let Some(target) = self.document.follow(&entry.value) {
                tags.entry(target.node.span).or_default().push(text_literal(&entry.key));
            }
        }
        let document = self.document;
        let mut tag_of = |member| {
            Some(Type::Object(vec![Property {
                name: discriminator("propertyName")?.as_str()?.to_owned(),
                description: None,
                is_required: true,
                is_deprecated: false,
                value: Type::union(tags.remove(&document.referent(member)?.node.span)?),
            }]))
        };
        let tagged = |member| [self.translate(member), tag_of(member).unwrap_or_default()];
        Some(Type::union(members.iter().map(tagged).map(Type::intersection)))
    }

    /// What `type`, `enum` and the keywords that go with them say.
    fn own_type(&mut self, schema: &'a Node, is_composed: bool) -> Type {
        let kinds = kinds(schema);
        let is_text =
            kinds.contains(&"string") && kinds.iter().all(|k| ["string", "null"].contains(k));
        let values = schema.get("const").map_or(items(schema, "enum"), std::slice::from_ref);
        let literals: Option<Vec<_>> = values.iter().map(|value| literal(value, is_text)).collect();
        if let Some(literals) = literals.filter(|literals| !literals.is_empty()) {
            return Type::union(literals);
        }
        if kinds.is_empty() {
            return Type::Unknown;
        }
        Type::union(kinds.iter().map(|&kind| match kind {
            "string" | "number" | "boolean" | "null" => Type::atom(kind),
            "integer" => Type::atom("number"),
            "array" => self.array(schema),
            "object" => match self.object(schema) {
                Type::Unknown if !is_composed => Type::Map(Box::default()),
                object => object,
            },
            _ => Type::Unknown,
        }))
    }

    fn array(&mut self, schema: &'a Node) -> Type {
        let fixed: Vec<_> =
            items(schema, "prefixItems").iter().map(|item| self.translate(item)).collect();
        let rest = Box::new(schema.get("items").map_or(Type::Unknown, |item| self.translate(item)));
        if fixed.is_empty() {
            return Type::Array(rest);
        }
        Type::Tuple(fixed, Some(rest).filter(|rest| **rest != Type::atom("never")))
    }

    fn object(&mut self, schema: &'a Node) -> Type {
        let required = required(schema);
        let properties: Vec<_> = (entries(schema, "properties").iter())
            .map(|entry| self.property(entry, required.contains(entry.key.as_str())))
            .collect();

        let patterned = entries(schema, "patternProperties");
        let additional = schema.get("additionalProperties");
        let others: Vec<_> = (patterned.iter().map(|entry| &entry.value))
            .chain(additional.filter(|schema| schema.as_bool() != Some(false)))
            .map(|schema| self.translate(schema))
            .collect();
        let map = (!others.is_empty()).then(|| Type::Map(Box::new(Type::union(others))));
        let object = (!properties.is_empty()).then_some(Type::Object(properties));
        Type::intersection(object.into_iter().chain(map))
    }

    fn property(&mut self, entry: &'a Entry, is_required: bool) -> Property {
        Property {
            name: entry.key.to_string(),
            description: about(&entry.value),
            // A response never has what may only be written.
            is_required: is_required && !is_set(&entry.value, "writeOnly"),
            is_deprecated: is_set(&entry.value, "deprecated"),
            value: self.translate(&entry.value),
        }
    }
}

/// The JSON types that `schema` names or, as hand-written ones often do, implies.
fn kinds(schema: &Node) -> Vec<&str> {
    let has = |keywords: &[&str]| keywords.iter().any(|keyword| schema.get(keyword).is_some());
    let Some(named) = schema.get("type") else {
        return match () {
            () if has(&["properties", "additionalProperties", "patternProperties"]) => {
                vec!["object"]
            }
            () if has(&["items", "prefixItems"]) => vec!["array"],
            () => Vec::new(),
        };
    };
    let listed = if named.items().is_empty() { std::slice::from_ref(named) } else { named.items() };
    // An unquoted `null` is no text to YAML.
    let mut kinds: Vec<_> = listed.iter().map(|kind| kind.as_str().unwrap_or("null")).collect();
    kinds.sort_by_key(|kind| (*kind == "null", *kind));
    kinds.dedup();
    kinds
}

/// The type of one scalar. Where the schema says text, an unquoted `1` or `true` is text too.
fn literal(value: &Node, is_text: bool) -> Option<Type> {
    let number = || value.as_str()?.parse().ok().filter(|number: &f64| number.is_finite());
    Some(match (&value.value, value.as_bool(), number()) {
        _ if value.is_null() => Type::atom("null"),
        (Value::Plain(_), Some(flag), _) if !is_text => Type::Atom(flag.to_string()),
        (Value::Plain(_), _, Some(number)) if !is_text => Type::Atom(number.to_string()),
        _ => text_literal(value.as_str()?),
    })
}

fn text_literal(text: &str) -> Type {
    Type::Atom(Quoted(text).to_string())
}

fn about(schema: &Node) -> Option<String> {
    schema.get("description")?.as_str().filter(|text| !text.trim().is_empty()).map(str::to_owned)
}

fn items<'a>(schema: &'a Node, keyword: &str) -> &'a [Node] {
    schema.get(keyword).map(Node::items).unwrap_or_default()
}

fn entries<'a>(schema: &'a Node, keyword: &str) -> &'a [Entry] {
    schema.get(keyword).map(Node::entries).unwrap_or_default()
}

fn required(schema: &Node) -> HashSet<&str> {
    items(schema, "required").iter().filter_map(Node::as_str).collect()
}

fn is_nullable(schema: &Node) -> bool {
    is_set(schema, "nullable") || is_set(schema, "x-nullable")
}

fn is_set(schema: &Node, keyword: &str) -> bool {
    schema.get(keyword).and_then(Node::as_bool) == Some(true)
}
