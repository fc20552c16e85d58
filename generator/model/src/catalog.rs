//! A catalog that has passed its rules.
//!
//! Only [`load`](crate::load) makes one. Every reference resolves, every name is ASCII and maps to
//! an identifier of its own through [`names`](crate::names), and every list is sorted by name unless
//! it says otherwise, so that nothing downstream depends on the order of the files.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    ops::Index,
    path::PathBuf,
    sync::Arc,
};

use faultbook_wire::{Atom, Declared, Slot, Wire};
use foldhash::{HashMap, fast::RandomState};
use indexmap::IndexMap;
use semver::Version;

use crate::{ByWireCode, Route, Settings, Span, Spanned, message::Message};

/// Every way an API can fail.
#[derive(Debug)]
#[non_exhaustive]
pub struct Catalog {
    /// The API's name, as free text.
    pub name: String,
    /// The contract's version.
    pub version: Spanned<Version>,
    /// The server's domains, each with what it owns.
    pub sources: Vec<Term>,
    /// Where errors are shown.
    pub surfaces: Vec<Surface>,
    /// What a client can do about an error, each with its default handling.
    pub actions: Vec<Term>,
    /// The actions for which each client must say who handles them.
    pub required_actions: BTreeSet<String>,
    /// The bodies that the API sends.
    pub wire: Wire,
    /// The descriptors.
    pub errors: Vec<Descriptor>,
    /// The named groups of errors.
    pub sets: Vec<ErrorSet>,
    /// The API's operations.
    pub operations: Vec<Operation>,
    /// The errors that every operation can send.
    pub boundary: Option<Boundary>,
    /// The languages that have messages.
    pub locales: Vec<Locale>,
    /// Codes that may never be used again.
    pub retired: BTreeSet<String>,
    /// What to write and what to verify.
    pub settings: Settings,
    pub(crate) default_locale: usize,
}

/// A source or an action.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// Its name, in upper snake case.
    pub name: String,
    /// What it means, as free text.
    pub description: String,
}

impl Term {
    /// The one called `name` among a catalog's sources or actions.
    pub fn find<'a>(terms: &'a [Self], name: &str) -> Option<&'a Self> {
        Some(&terms[terms.binary_search_by(|term| term.name.as_str().cmp(name)).ok()?])
    }

    /// The description of the one called `name`.
    pub fn describe<'a>(terms: &'a [Self], name: &str) -> &'a str {
        Self::find(terms, name).map_or("", |term| &term.description)
    }
}

/// A client, or a shared surface that stands for all clients.
#[derive(Debug)]
#[non_exhaustive]
pub struct Surface {
    /// Its name, in upper snake case.
    pub name: String,
    /// What it is, as free text.
    pub description: String,
    /// Whether its errors reach every client.
    pub shared: bool,
    /// The message for an error that the client cannot put into words.
    pub fallback_message_key: String,
}

/// The `surfaces` of an error or an operation.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reach {
    /// The surfaces that the catalog lists. None means server to server.
    pub listed: Vec<String>,
    /// The clients that they stand for.
    pub clients: Vec<String>,
}

/// One way to fail.
#[derive(Debug)]
#[non_exhaustive]
pub struct Descriptor {
    /// Its place in its catalog.
    pub id: ErrorId,
    /// Its name, which client code sees as `error_code`.
    pub code: String,
    /// Its `wireCode`, unless that is its name.
    pub wire_code: Option<Atom<'static>>,
    /// Its HTTP status, which a catalog for clients alone may leave out.
    pub status: Option<u16>,
    /// The server domain that owns it.
    pub source: String,
    /// What a client does about it.
    pub action: String,
    /// Who can receive it.
    pub surfaces: Arc<Reach>,
    /// The key of its message in the locale files.
    pub message_key: String,
    /// Its public values, in the catalog's order.
    pub context: Vec<ContextKey>,
    /// Where the code is declared.
    pub span: Span,
}

impl Descriptor {
    /// What the wire needs to know of it.
    pub fn declared(&self) -> Declared<'_, String> {
        let Self { code, status, source, action, context, .. } = self;
        let wire_code = self.wire_code.as_ref().map_or(Atom::Text(code.into()), Atom::borrowed);
        Declared { name: code, code: wire_code, status: *status, source, action, context }
    }

    /// Whether it is among `errors`, which are of its catalog and in that catalog's order.
    pub fn is_among(&self, errors: &[&Self]) -> bool {
        errors.binary_search_by_key(&self.id, |it| it.id).is_ok()
    }

    /// Its `$code` as readers compare it: as text, which is empty if it has none.
    pub fn wire_text(&self) -> Cow<'_, str> {
        self.declared().code.into_text().unwrap_or_default()
    }
}

/// One public value of an error.
pub type ContextKey = faultbook_wire::ContextKey<String>;

/// A position in [`Catalog::errors`]; index the catalog with it. Ids order as their codes do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ErrorId(pub(crate) u32);

impl ErrorId {
    /// The position itself, for tables that run parallel to [`Catalog::errors`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A named group of errors.
#[derive(Debug)]
#[non_exhaustive]
pub struct ErrorSet {
    /// Its name.
    pub name: String,
    /// Its errors, with those of the sets that it names.
    pub errors: Vec<ErrorId>,
}

/// One route and all that it can send.
#[derive(Debug)]
#[non_exhaustive]
pub struct Operation {
    /// The OpenAPI operation id.
    pub id: String,
    /// Its method and path.
    pub route: Route,
    /// Who calls it.
    pub surfaces: Arc<Reach>,
    /// Its errors, with those of its sets and of the boundary.
    pub errors: Vec<ErrorId>,
    /// The errors for which clients have their own recovery, and that recovery as free text.
    pub handles: BTreeMap<ErrorId, String>,
    /// Where the id is declared.
    pub span: Span,
}

impl Operation {
    /// Whether `error`, which is of the same catalog, is among its errors.
    pub fn declares(&self, error: &Descriptor) -> bool {
        self.errors.binary_search(&error.id).is_ok()
    }
}

/// The errors that the framework raises by itself. Neither has context keys.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Boundary {
    /// For a request that fails to parse.
    pub invalid_request: ErrorId,
    /// For a panic or an error that nobody planned for.
    pub unexpected: ErrorId,
}

impl Boundary {
    /// Both of them.
    pub fn errors(self) -> [ErrorId; 2] {
        [self.invalid_request, self.unexpected]
    }
}

/// The messages of one language.
#[derive(Debug)]
#[non_exhaustive]
pub struct Locale {
    /// A BCP 47 tag, such as `ko` or `zh-Hant`.
    pub tag: String,
    /// Its first file, which is the main file's if that names one.
    pub path: Spanned<PathBuf>,
    /// The keys whose text is in a file that an included file names, each with that file.
    pub elsewhere: HashMap<String, PathBuf>,
    /// The messages that the catalog uses, by key and in the file's order. Only the default locale is
    /// sure to have all.
    pub messages: IndexMap<String, Message, RandomState>,
    /// By [`ErrorId::index`], where each error's message is among them.
    pub(crate) positions: Vec<Option<usize>>,
}

impl Locale {
    /// Its own message for `error`, which is of its catalog.
    pub fn message(&self, error: &Descriptor) -> Option<&Message> {
        let (key, message) = self.messages.get_index(self.positions[error.id.index()]?)?;
        debug_assert_eq!(*key, error.message_key);
        Some(message)
    }
}

impl Catalog {
    /// The id of `code`, if the catalog has it.
    pub fn find_error(&self, code: &str) -> Option<ErrorId> {
        let index = self.errors.binary_search_by(|error| error.code.as_str().cmp(code)).ok()?;
        Some(ErrorId(index as u32))
    }

    /// The descriptor of `code`, if the catalog has it.
    pub fn descriptor(&self, code: &str) -> Option<&Descriptor> {
        Some(&self[self.find_error(code)?])
    }

    /// The operation called `id`, if the catalog has it.
    pub fn find_operation(&self, id: &str) -> Option<&Operation> {
        let index = self.operations.binary_search_by(|operation| operation.id.as_str().cmp(id));
        Some(&self.operations[index.ok()?])
    }

    /// The surfaces that are not shared.
    pub fn clients(&self) -> impl Iterator<Item = &Surface> {
        self.surfaces.iter().filter(|surface| !surface.shared)
    }

    /// The values that clients get with `error`. On a wire without `$context` there are none.
    pub fn sent_context<'a>(&self, error: &'a Descriptor) -> &'a [ContextKey] {
        if self.wire.failure.has(Slot::Context) { &error.context } else { &[] }
    }

    /// How `error` looks in a response, in words. In the envelope they all look alike.
    pub fn sent_as(&self, error: &Descriptor) -> Option<String> {
        let code = match error.declared().code {
            _ if self.wire.is_envelope => return None,
            Atom::Null => "no code".to_owned(),
            code => format!("code {code}"),
        };
        Some(error.status.map_or(code.clone(), |status| format!("status {status}, {code}")))
    }

    /// The errors that only their status tells apart: they share a `wireCode`, or have none.
    pub fn without_own_code(&self) -> BTreeSet<&str> {
        let by_code = ByWireCode::of(&self.errors);
        let ambiguous = by_code.groups().filter(|(code, alike)| code.is_empty() || alike.len() > 1);
        ambiguous.flat_map(|(_, alike)| alike).map(|error| error.code.as_str()).collect()
    }

    /// For each error, by [`ErrorId::index`], the operations that can send it.
    pub fn senders(&self) -> Vec<Vec<&Operation>> {
        let mut senders = vec![Vec::new(); self.errors.len()];
        for operation in &self.operations {
            for error in &operation.errors {
                senders[error.index()].push(operation);
            }
        }
        senders
    }

    /// The locale that has every message, unless the catalog has no locales.
    pub fn default_locale(&self) -> Option<&Locale> {
        self.locales.get(self.default_locale)
    }

    /// The locale in which the server writes `$message`, if the wire has that.
    pub fn message_locale(&self) -> Option<&Locale> {
        self.default_locale().filter(|_| self.wire.has(Slot::Message))
    }

    /// The default locale's message for `error`.
    pub fn default_message(&self, error: &Descriptor) -> Option<&Message> {
        self.default_locale()?.message(error)
    }

    /// The default locale's message under `key`.
    pub fn default_message_under(&self, key: &str) -> Option<&Message> {
        self.default_locale()?.messages.get(key)
    }

    /// The message that `locale` shows for `error`.
    pub fn shown<'a>(&'a self, locale: &'a Locale, error: &Descriptor) -> Option<Shown<'a>> {
        self.shown_by(locale, |locale| locale.message(error))
    }

    /// The message that `locale` shows under `key`.
    pub fn shown_under<'a>(&'a self, locale: &'a Locale, key: &str) -> Option<Shown<'a>> {
        self.shown_by(locale, |locale| locale.messages.get(key))
    }

    fn shown_by<'a>(
        &'a self,
        locale: &'a Locale,
        find: impl Fn(&'a Locale) -> Option<&'a Message>,
    ) -> Option<Shown<'a>> {
        [locale, self.default_locale()?].into_iter().find_map(|it| Some((it, find(it)?)))
    }
}

/// A message with the locale that it is written in, whose plural rules apply. That is the default
/// locale where a translation is missing.
pub type Shown<'a> = (&'a Locale, &'a Message);

impl Index<ErrorId> for Catalog {
    type Output = Descriptor;

    fn index(&self, id: ErrorId) -> &Descriptor {
        &self.errors[id.index()]
    }
}
