//! Puts what the base says about bare data where the wire has the data.

use std::fmt::Write;

use faultbook_model::{
    Span,
    limits::MAX_DEPTH,
    wire::{Atom, Slot, Step, Template, envelope},
    yaml::Node,
};
use foldhash::HashSet;

use super::{
    base::Base,
    json::{Json, Object},
    schemas::spell_with,
};

const BODY: &str = "$response.body";

impl<'a> Base<'a> {
    /// The schema of a success whose data has the schema `data`.
    pub fn wrap_schema(&'a self, data: &'a Node) -> Object<'a> {
        let wire = &self.catalog.wire;
        let way = wire.success.way_to(Slot::Data).unwrap_or_default();
        let holder = way.last().map_or(&wire.success, |(_, part)| part);
        let opened = self.opened(data, holder, &mut HashSet::default());
        let mut data = Some(opened.unwrap_or_else(|| self.copy_schema(data)));
        spell_with(wire.success_schema(), self.document.version(), &mut data)
    }

    /// A copy of `schema` that allows the keys of `holder`, into which it is spread, if it did not.
    fn opened(
        &'a self,
        schema: &'a Node,
        holder: &'a Template<'a>,
        seen: &mut HashSet<Span>,
    ) -> Option<Object<'a>> {
        let schema = self.document.resolve(schema);
        if holder.entries().next().is_none() || seen.len() > MAX_DEPTH || !seen.insert(schema.span)
        {
            return None;
        }
        let mut copy = self.copy_mapping(schema);
        let limits = ["additionalProperties", "unevaluatedProperties"];
        let mut is_changed = (limits.iter().filter_map(|keyword| schema.get(keyword)))
            .any(|others| others.as_bool() != Some(true));
        if is_changed {
            let mut properties = self.copy_entries(schema.entries_at("properties"));
            holder.entries().for_each(|(key, _)| properties.set(key, Object::default()));
            copy.set("properties", properties);
        }
        for keyword in ["allOf", "oneOf", "anyOf"] {
            let members = schema.items_at(keyword);
            let opened = Vec::from_iter(members.iter().map(|it| self.opened(it, holder, seen)));
            if opened.iter().any(Option::is_some) {
                is_changed = true;
                let both = opened.into_iter().zip(members);
                copy.set(
                    keyword,
                    Json::list(both.map(|(new, old)| new.unwrap_or_else(|| self.copy_schema(old)))),
                );
            }
        }
        is_changed.then_some(copy)
    }

    /// The success with the status `status` whose data is `example`.
    pub fn wrap_example(&'a self, example: &'a Node, status: &str) -> Json<'a> {
        let value_of = |slot| match slot {
            Slot::Status => {
                let status = status.parse().unwrap_or(envelope::STATUS);
                Some(Template::Constant(Atom::Number(status.into())))
            }
            _ => slot.sample(),
        };
        let body = self.catalog.wire.success.fill(&value_of);
        body.map_or(Json::Null, |body| Json::filled(body, &|| self.copy(example)))
    }

    /// Makes each `$response.body` in `value`, a link or a callback, mean the data again.
    pub fn wrap_expressions(&self, value: &mut Json<'a>) {
        let mut pointer = String::new();
        for (step, _) in self.catalog.wire.success.way_to(Slot::Data).unwrap_or_default() {
            if let Step::Key(key) = step {
                _ = write!(pointer, "/{}", key.replace('~', "~0").replace('/', "~1"));
            }
        }
        if pointer.is_empty() {
            return;
        }
        value.edit_texts(&|text| {
            let (first, rest) = text.split_once(BODY)?;
            let moved = rest
                .split(BODY)
                .map(|it| format!("{BODY}#{pointer}{}", it.trim_start_matches('#')));
            Some(first.to_owned() + &moved.collect::<String>())
        });
    }
}
