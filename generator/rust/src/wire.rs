//! `WIRE`: the templates, and what each error puts into them.

use std::fmt::{self, Formatter};

use faultbook_model::{
    ClientView, Descriptor, Locale,
    message::{Branch, Part, plural::Relation},
    wire::{Atom, Piece, Template, Wire},
    words::joined,
};

use crate::{Emitter, ITEM, text::literal};

impl Emitter<'_> {
    pub fn wire(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Wire { is_envelope, success, success_marks, failure, field, content_type, actions } =
            &self.catalog.wire;
        let optional = |it: &Option<_>| {
            it.as_ref().map_or("None".to_owned(), |it| format!("Some({})", template(it)))
        };
        let actions = actions
            .iter()
            .map(|(status, action)| format!(r#"("{status}".into(), "{action}".into())"#));
        writeln!(out, "\n/// How this API's responses are written and read.\n{ITEM}")?;
        writeln!(out, "pub static WIRE: ::faultbook::CatalogWire = {{")?;
        writeln!(out, "    use ::faultbook::__private::wire::*;")?;
        writeln!(
            out,
            "    let wire = || Wire {{\n        actions: vec![{}],",
            joined(actions, ", ")
        )?;
        if *is_envelope {
            return writeln!(
                out,
                "        ..Wire::envelope()\n    }};\n    catalog_wire(wire, ERROR_CATALOG, &[], Language::NONE)\n}};"
            );
        }
        writeln!(
            out,
            "        is_envelope: false,
        success: {},
        success_marks: {},
        failure: {},
        field: {},
        content_type: {}.into(),
    }};
    const ROWS: &[Row] = &[",
            template(success),
            optional(success_marks),
            template(failure),
            optional(field),
            literal(content_type),
        )?;
        let locale = self.catalog.message_locale();
        self.catalog.errors.iter().try_for_each(|error| row(out, error, locale))?;
        writeln!(
            out,
            "    ];\n    catalog_wire(wire, ERROR_CATALOG, ROWS, {})\n}};",
            self.language(locale)
        )
    }

    /// What the default locale's messages need besides their parts.
    fn language(&self, locale: Option<&Locale>) -> String {
        let Some(locale) = locale else {
            return "Language::NONE".to_owned();
        };
        let translation = ClientView::whole(self.catalog).translation(locale);
        let relation = |Relation { operand, modulus, is_negated, numbers }: &Relation| {
            format!("Relation({operand:?}, {modulus:?}, {is_negated}, &{numbers:?})")
        };
        let forms =
            translation.translated.plural_rule.iter().flat_map(|rule| &rule.forms).map(|form| {
                let all = form
                    .alternatives
                    .iter()
                    .map(|all| format!("&[{}]", joined(all.iter().map(relation), ", ")));
                format!(r#"("{}", &[{}])"#, form.category, joined(all, ", "))
            });
        format!(
            "Language {{ fallback: {}, forms: &[{}] }}",
            literal(translation.fallback),
            joined(forms, ", ")
        )
    }
}

fn row(out: &mut Formatter<'_>, error: &Descriptor, locale: Option<&Locale>) -> fmt::Result {
    let message = locale.and_then(|it| it.message(error));
    let message = parts(message.map_or(&[], |message| &message.parts), error);
    let (code, status) = (atom(&error.declared().code), error.status.unwrap_or_default());
    writeln!(out, "        Row {{ code: {code}, status: {status}, message: {message} }},")
}

fn template(of: &Template<'_>) -> String {
    match of {
        Template::Constant(value) => format!("Template::Constant({})", atom(value)),
        Template::Slot(slot) => format!("Template::Slot(Slot::{slot:?})"),
        Template::Text(pieces) => {
            let pieces = pieces.iter().map(|piece| match piece {
                Piece::Literal(text) => format!("Piece::Literal({}.into())", literal(text)),
                Piece::Slot(slot) => format!("Piece::Slot(Slot::{slot:?})"),
            });
            format!("Template::Text(vec![{}])", joined(pieces, ", "))
        }
        Template::List(items) => {
            format!("Template::List(vec![{}])", joined(items.iter().map(template), ", "))
        }
        Template::Object(members, spread) => {
            let members = members
                .iter()
                .map(|(key, value)| format!("({}.into(), {})", literal(key), template(value)));
            let spread = spread.map_or("None".to_owned(), |slot| format!("Some(Slot::{slot:?})"));
            format!("Template::Object(vec![{}], {spread})", joined(members, ", "))
        }
    }
}

fn atom(value: &Atom<'_>) -> String {
    match value {
        Atom::Text(text) => format!("Atom::Text(Cow::Borrowed({}))", literal(text)),
        other => format!("Atom::{other:?}"),
    }
}

/// A message, in which a value is known by its place among the context keys of `error`.
fn parts(message: &[Part], error: &Descriptor) -> String {
    let place = |key: &str| error.context.iter().position(|it| it.name == key).unwrap_or_default();
    let branches = |branches: &[Branch]| {
        let branches = branches
            .iter()
            .map(|it| format!("({}, {})", literal(&it.selector), parts(&it.parts, error)));
        format!("&[{}]", joined(branches, ", "))
    };
    let parts = message.iter().map(|part| match part {
        Part::Text(text) => format!("Part::Text({})", literal(text)),
        Part::Argument(key) => format!("Part::Value({})", place(key)),
        Part::Number { key, style } => format!("Part::Number({}, 0, Style::{style:?})", place(key)),
        Part::Count { key, offset } => {
            format!("Part::Number({}, {offset}, Style::Decimal)", place(key))
        }
        Part::Plural { key, offset, branches: all } => {
            format!("Part::Plural({}, {offset}, {})", place(key), branches(all))
        }
        Part::Select { key, branches: all } => {
            format!("Part::Select({}, {})", place(key), branches(all))
        }
    });
    format!("&[{}]", joined(parts, ", "))
}
