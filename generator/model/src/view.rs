//! What one client gets. Emitters spell a view and `diff` compares two, so they cannot disagree.

use std::collections::BTreeMap;

use crate::{
    Catalog, Descriptor, ErrorId, Locale, Operation, Reach, Surface,
    message::{
        Message, Part,
        plural::{self, PluralRule},
    },
};

/// The part of a catalog that reaches one client. Every list is sorted as the catalog's is.
#[derive(Debug)]
#[non_exhaustive]
pub struct ClientView<'a> {
    /// The whole catalog, whose actions and locales every client has.
    pub catalog: &'a Catalog,
    /// The client, unless the view is for no single one.
    pub client: Option<&'a Surface>,
    /// The errors that it knows.
    pub errors: Vec<&'a Descriptor>,
    /// The operations that it calls.
    pub operations: Vec<&'a Operation>,
    /// The errors that it can ask for by name.
    pub predicates: Vec<Predicate<'a>>,
}

/// The test for an error that one of the client's operations `handles`.
#[derive(Debug)]
pub struct Predicate<'a> {
    /// That error.
    pub error: &'a Descriptor,
    /// Each such operation, with its recovery in words.
    pub recoveries: Vec<(&'a Operation, &'a str)>,
}

/// All that a client shows in one locale.
#[derive(Debug)]
pub struct Translation<'a> {
    /// The text for an error that the client cannot put into words.
    pub fallback: &'a str,
    /// The messages that the locale has.
    pub translated: Texts<'a>,
    /// The default locale's messages for the other errors, if there are any.
    pub untranslated: Option<Texts<'a>>,
}

/// Messages that are written in one language.
#[derive(Debug)]
pub struct Texts<'a> {
    /// The language.
    pub tag: &'a str,
    /// Its plural rule, if one of the messages needs it.
    pub plural_rule: Option<PluralRule>,
    /// Each error, with its message.
    pub messages: Vec<(&'a Descriptor, &'a Message)>,
}

impl<'a> ClientView<'a> {
    /// The whole catalog, as a package's root entry has it.
    pub fn whole(catalog: &'a Catalog) -> Self {
        Self::new(catalog, None, |_| true)
    }

    /// What reaches the client called `name`: nothing, if the catalog has no such client.
    pub fn of(catalog: &'a Catalog, name: &str) -> Self {
        let client = catalog.clients().find(|client| client.name == name);
        Self::new(catalog, client, |reach| reach.clients.iter().any(|client| client == name))
    }

    /// What other servers call and receive: all that reaches no client, and the errors of those calls.
    pub fn of_servers(catalog: &'a Catalog) -> Self {
        let mut view = Self::new(catalog, None, |reach| reach.clients.is_empty());
        view.errors = view.errors_with(view.operations.iter().copied());
        view.predicates = view.handled();
        view
    }

    fn new(
        catalog: &'a Catalog,
        client: Option<&'a Surface>,
        reaches: impl Fn(&Reach) -> bool,
    ) -> Self {
        let errors = catalog.errors.iter().filter(|it| reaches(&it.surfaces)).collect();
        let operations = catalog.operations.iter().filter(|it| reaches(&it.surfaces)).collect();
        let view = Self { catalog, client, errors, operations, predicates: Vec::new() };
        Self { predicates: view.handled(), ..view }
    }

    fn handled(&self) -> Vec<Predicate<'a>> {
        let mut recoveries = BTreeMap::<ErrorId, Vec<_>>::new();
        for &operation in &self.operations {
            for (&id, recovery) in &operation.handles {
                recoveries.entry(id).or_default().push((operation, recovery.as_str()));
            }
        }
        let predicate = |(id, recoveries)| Predicate { error: &self.catalog[id], recoveries };
        recoveries.into_iter().map(predicate).filter(|it| self.knows(it.error)).collect()
    }

    /// Its errors together with all that `operations` can send.
    pub fn errors_with(
        &self,
        operations: impl Iterator<Item = &'a Operation>,
    ) -> Vec<&'a Descriptor> {
        let mut is_included = vec![false; self.catalog.errors.len()];
        let sent = operations.flat_map(|operation| operation.errors.iter().copied());
        for id in self.errors.iter().map(|error| error.id).chain(sent) {
            is_included[id.index()] = true;
        }
        self.catalog.errors.iter().filter(|error| is_included[error.id.index()]).collect()
    }

    /// Whether the client knows `error`, which is of its catalog.
    pub fn knows(&self, error: &Descriptor) -> bool {
        error.is_among(&self.errors)
    }

    /// The error called `code`, if the client knows it.
    pub fn error(&self, code: &str) -> Option<&'a Descriptor> {
        self.catalog.descriptor(code).filter(|error| self.knows(error))
    }

    /// Whether the client has a recovery of its own for `error`, which is of its catalog.
    pub fn handles(&self, error: &Descriptor) -> bool {
        self.predicates.binary_search_by_key(&error.id, |it| it.error.id).is_ok()
    }

    /// Whether the client calls the operation `id`.
    pub fn calls(&self, id: &str) -> bool {
        self.operations.binary_search_by(|operation| operation.id.as_str().cmp(id)).is_ok()
    }

    /// The key of the fallback text. With no client, a shared surface's or else the first client's.
    pub fn fallback_key(&self) -> Option<&'a str> {
        let catalog = self.catalog;
        let shared = catalog.surfaces.iter().filter(|surface| surface.shared);
        let surfaces = self.client.into_iter().chain(shared).chain(catalog.clients());
        let mut keys = surfaces.map(|surface| surface.fallback_message_key.as_str());
        keys.find(|key| catalog.default_message_under(key).is_some())
    }

    /// The fallback text in `locale`.
    pub fn fallback(&self, locale: &'a Locale) -> &'a str {
        let message = self.fallback_key().and_then(|key| self.catalog.shown_under(locale, key));
        match message.map(|(_, message)| &message.parts[..]) {
            Some([Part::Text(text)]) => text,
            _ => "",
        }
    }

    /// What the client shows in `locale`.
    pub fn translation(&self, locale: &'a Locale) -> Translation<'a> {
        let (mut translated, mut untranslated) = (Vec::new(), Vec::new());
        for &error in &self.errors {
            match self.catalog.shown(locale, error) {
                Some((own, message)) if own.tag == locale.tag => translated.push((error, message)),
                Some((_, message)) => untranslated.push((error, message)),
                None => {}
            }
        }
        let default = self.catalog.default_locale().filter(|_| !untranslated.is_empty());
        Translation {
            fallback: self.fallback(locale),
            translated: Texts::new(locale, translated),
            untranslated: default.map(|default| Texts::new(default, untranslated)),
        }
    }

    /// What the client shows in each of the catalog's locales.
    pub fn translations(&self) -> impl Iterator<Item = Translation<'a>> {
        self.catalog.locales.iter().map(|locale| self.translation(locale))
    }
}

impl<'a> Texts<'a> {
    fn new(locale: &'a Locale, messages: Vec<(&'a Descriptor, &'a Message)>) -> Self {
        let is_needed = messages.iter().any(|(_, message)| plural::needs_rule(message));
        let plural_rule =
            PluralRule::of(&locale.tag).filter(|rule| is_needed && !rule.forms.is_empty());
        Self { tag: &locale.tag, plural_rule, messages }
    }
}
