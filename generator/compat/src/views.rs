//! One client before and after, and what the new server sends to the old one.

use std::{borrow::Cow, cmp::Ordering, iter};

use faultbook_model::{
    Catalog, ClientView, Descriptor, Operation,
    message::{Part, print},
    path_shape,
    wire::Slot,
};
use foldhash::HashMap;

use crate::counterparts::{Counterparts, is_among};

/// The new server's operations, by what a request shows of them.
pub(crate) struct Routes<'a>(HashMap<(&'static str, String), &'a Operation>);

impl<'a> Routes<'a> {
    pub fn of(catalog: &'a Catalog) -> Self {
        Self(catalog.operations.iter().map(|operation| (request(operation), operation)).collect())
    }
}

fn request(operation: &Operation) -> (&'static str, String) {
    (operation.route.method, path_shape(&operation.route.path))
}

pub(crate) struct Views<'a> {
    pub old: ClientView<'a>,
    pub new: ClientView<'a>,
    /// By the id of an old operation, the one that now answers at its route.
    pub answering: HashMap<&'a str, &'a Operation>,
    /// All that the new server can send to the old client, sorted by code.
    pub incoming: Vec<&'a Descriptor>,
    pub counterparts: &'a Counterparts<'a>,
    known_by_code: HashMap<Cow<'a, str>, Vec<&'a Descriptor>>,
}

impl<'a> Views<'a> {
    pub fn new(
        old: ClientView<'a>,
        new: ClientView<'a>,
        Routes(routes): &Routes<'a>,
        counterparts: &'a Counterparts<'a>,
    ) -> Self {
        let answer = |called: &&'a Operation| Some((&*called.id, *routes.get(&request(called))?));
        let answering: HashMap<_, _> = old.operations.iter().filter_map(answer).collect();
        // An app goes on calling a route, whichever surfaces the catalog now gives it.
        let incoming = new.errors_with(answering.values().copied());
        let mut known_by_code = HashMap::<_, Vec<_>>::default();
        for &error in &old.errors {
            known_by_code.entry(error.wire_text()).or_default().push(error);
        }
        Self { old, new, answering, incoming, counterparts, known_by_code }
    }

    /// Whether the new server can still send `old` to the old client.
    pub fn can_receive(&self, old: &Descriptor) -> bool {
        self.counterparts.after(old).is_some_and(|new| is_among(&self.incoming, new))
    }

    /// The error that the old client takes `sent` for.
    pub fn read_as(&self, sent: &Descriptor) -> Option<&'a Descriptor> {
        let code = sent.wire_text();
        let alike = self.known_by_code.get(&*code)?;
        let is_sole = alike.len() == 1 && !code.is_empty();
        alike.iter().copied().find(|known| is_sole || known.status == sent.status)
    }

    /// Whether the old client has a type for `operation`, as it has for all that only a document names.
    pub fn may_call(&self, operation: Option<&str>) -> bool {
        operation
            .is_none_or(|id| self.old.calls(id) || self.old.catalog.find_operation(id).is_none())
    }

    /// Whether the old client has a recovery of its own for `error`.
    pub fn handles(&self, error: &Descriptor) -> bool {
        self.old.predicates.binary_search_by_key(&&error.code, |it| &it.error.code).is_ok()
    }

    /// The values that the old client's texts for `error` show.
    pub fn shown_keys(&self, error: &'a Descriptor) -> impl Iterator<Item = &'a str> + use<'a> {
        let texts =
            self.old.catalog.locales.iter().filter_map(|it| it.messages.get(&error.message_key));
        texts.flat_map(|message| message.walk()).filter_map(Part::key)
    }

    /// The incoming codes that the old client does not know, or whose text now lacks a value.
    pub fn shown_as_fallback(&self) -> Vec<String> {
        // A text that lacks a value gives way to the server's own, if the wire has that.
        let has_message = self.old.catalog.wire.failure.shows(Slot::Message);
        let has_words = |sent: &Descriptor| {
            let is_sent = |key: &str| sent.context.iter().any(|it| it.name == key);
            self.read_as(sent)
                .is_some_and(|known| has_message || self.shown_keys(known).all(is_sent))
        };
        self.incoming.iter().filter(|sent| !has_words(sent)).map(|sent| sent.code.clone()).collect()
    }
}

/// The codes among some that the old client does not know, by what they say.
pub(crate) struct Successors<'v, 'a> {
    old: &'v ClientView<'a>,
    by_key: HashMap<&'a str, &'a str>,
    by_text: HashMap<String, &'a str>,
}

impl<'v, 'a> Successors<'v, 'a> {
    pub fn among(errors: impl Iterator<Item = &'a Descriptor>, views: &'v Views<'a>) -> Self {
        let (mut by_key, mut by_text) = (HashMap::default(), HashMap::default());
        for error in errors.filter(|error| views.read_as(error).is_none()) {
            by_key.insert(&*error.message_key, &*error.code);
            let text = views.new.catalog.default_message(&error.message_key);
            by_text.extend(
                text.filter(|it| !it.parts.is_empty()).map(|it| (print(&it.parts), &*error.code)),
            );
        }
        Self { old: &views.old, by_key, by_text }
    }

    /// What the old client loses when these codes are sent and `error` is not: its recovery or its words.
    pub fn loss(&self, error: &Descriptor, is_handled: bool) -> Option<String> {
        if is_handled {
            return Some("it was under `handles`".to_owned());
        }
        let (catalog, key) = (self.old.catalog, &*self.old.error(&error.code)?.message_key);
        let by_text = || self.by_text.get(&print(&catalog.default_message(key)?.parts));
        let code = self.by_key.get(key).or_else(by_text)?;
        let shown = |locale, key| Some(&catalog.message(locale, key)?.1.parts);
        let is_alike = |other| catalog.locales.iter().all(|it| shown(it, key) == shown(it, other));
        let is_fallback = self.old.fallback_key().is_some_and(is_alike);
        (!is_fallback)
            .then(|| format!("installed apps have no text for `{code}`, which replaces it"))
    }
}

/// Where something of one name is found.
pub(crate) enum Pair<T> {
    Removed(T),
    Kept(T, T),
    Added(T),
}

/// Pairs up two lists that are both sorted by `name`.
pub(crate) fn paired<'a, T>(
    old: impl IntoIterator<Item = T>,
    new: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> &'a str,
) -> impl Iterator<Item = Pair<T>> {
    let (mut old, mut new) = (old.into_iter().peekable(), new.into_iter().peekable());
    iter::from_fn(move || {
        let order = match (old.peek(), new.peek()) {
            (Some(old), Some(new)) => name(old).cmp(name(new)),
            (Some(_), None) => Ordering::Less,
            (None, _) => Ordering::Greater,
        };
        Some(match order {
            Ordering::Less => Pair::Removed(old.next()?),
            Ordering::Equal => Pair::Kept(old.next()?, new.next()?),
            Ordering::Greater => Pair::Added(new.next()?),
        })
    })
}
