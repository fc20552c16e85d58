//! The HTML page. It carries the catalog as JSON, and its script draws only what is in view.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    fmt::{self, Display},
};

use askama::Template;
use faultbook_model::{Catalog, Descriptor, Operation, Term, words::joined};
use serde::Serialize;

use super::wording::{Piece, pieces};

#[derive(Template)]
#[template(path = "docs/index.html")]
pub(super) struct Page<'a> {
    catalog: &'a Catalog,
    senders: &'a [Vec<&'a Operation>],
}

impl<'a> Page<'a> {
    const STYLE: &'static str = include_str!("../../docs/style.css");
    /// One module, since a page that opens from a disk cannot import. `view.js` starts it.
    const SCRIPT: &'static str = concat!(
        include_str!("../../docs/text.js"),
        include_str!("../../docs/names.js"),
        include_str!("../../docs/wordings.js"),
        include_str!("../../docs/shortlist.js"),
        include_str!("../../docs/agreement.js"),
        include_str!("../../docs/ranking.js"),
        include_str!("../../docs/search.js"),
        include_str!("../../docs/address.js"),
        include_str!("../../docs/view.js"),
    );

    pub(super) fn new(catalog: &'a Catalog, senders: &'a [Vec<&'a Operation>]) -> Self {
        Self { catalog, senders }
    }

    fn sources_in_use(&self) -> BTreeSet<&str> {
        self.catalog.errors.iter().map(|descriptor| &*descriptor.source).collect()
    }

    /// One error a line, so that a change to the catalog is a small change to the page.
    fn data(&self) -> impl Display {
        fmt::from_fn(|out| {
            write!(out, "{{\"terms\":{},\n\"errors\":[", script_json(Terms::new(self.catalog)))?;
            for (descriptor, senders) in self.catalog.errors.iter().zip(self.senders) {
                out.write_str(if descriptor.id.index() == 0 { "\n" } else { ",\n" })?;
                script_json(Error::new(self.catalog, descriptor, senders)).fmt(out)?;
            }
            out.write_str("\n]}")
        })
    }
}

/// Only `<` can end or confuse a script element, and in JSON it stands only in strings.
fn script_json(value: impl Serialize) -> impl Display {
    fmt::from_fn(move |out| {
        let json = serde_json::to_string(&value).expect("every map in the page has text keys");
        joined(json.split('<'), "\\u003c").fmt(out)
    })
}

/// What the errors refer to by name.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Terms<'a> {
    sources: Vec<(&'a str, &'a str)>,
    actions: Vec<(&'a str, &'a str)>,
    routes: Vec<(&'a str, String)>,
    locales: Vec<&'a str>,
    default_locale: Option<&'a str>,
    retired: Vec<&'a str>,
    fallbacks: Vec<Vec<Piece<'a>>>,
}

impl<'a> Terms<'a> {
    fn new(catalog: &'a Catalog) -> Self {
        let described = |terms: &'a [Term]| {
            terms.iter().map(|term| (&*term.name, &*term.description)).collect()
        };
        let routes = catalog.operations.iter().map(|it| (&*it.id, it.route.to_string()));
        let fallback_keys: BTreeSet<_> =
            catalog.clients().map(|it| &it.fallback_message_key).collect();
        let fallbacks = fallback_keys.into_iter().flat_map(|key| {
            catalog.locales.iter().filter_map(move |locale| locale.messages.get(key))
        });
        Self {
            sources: described(&catalog.sources),
            actions: described(&catalog.actions),
            routes: routes.collect(),
            locales: catalog.locales.iter().map(|locale| &*locale.tag).collect(),
            default_locale: catalog.default_locale().map(|locale| &*locale.tag),
            retired: catalog.retired.iter().map(String::as_str).collect(),
            fallbacks: fallbacks.map(|message| pieces(&message.parts)).collect(),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Error<'a> {
    code: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    wire_code: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sent_as: Option<String>,
    source: &'a str,
    action: &'a str,
    surfaces: &'a [String],
    clients: &'a [String],
    message_key: &'a str,
    context: Vec<(&'a str, String)>,
    messages: BTreeMap<&'a str, Vec<Piece<'a>>>,
    /// Each operation's id, and the clients' own recovery if they have one.
    senders: Vec<(&'a str, Option<&'a String>)>,
}

impl<'a> Error<'a> {
    fn new(catalog: &'a Catalog, descriptor: &'a Descriptor, senders: &[&'a Operation]) -> Self {
        let messages = catalog.locales.iter().filter_map(|locale| {
            let message = locale.message(descriptor)?;
            Some((&*locale.tag, pieces(&message.parts)))
        });
        Self {
            code: &descriptor.code,
            wire_code: descriptor.wire_code.as_ref().and_then(|code| code.borrowed().into_text()),
            sent_as: catalog.sent_as(descriptor),
            source: &descriptor.source,
            action: &descriptor.action,
            surfaces: &descriptor.surfaces.listed,
            clients: &descriptor.surfaces.clients,
            message_key: &descriptor.message_key,
            context: descriptor.context.iter().map(|key| (&*key.name, key.holds())).collect(),
            messages: messages.collect(),
            senders: senders.iter().map(|it| (&*it.id, it.handles.get(&descriptor.id))).collect(),
        }
    }
}
