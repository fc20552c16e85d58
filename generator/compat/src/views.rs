//! One client before and after, and what the new server sends to the old one.

use faultbook_model::{
    ByWireCode, Catalog, ClientView, Descriptor, Operation, message::Part, path_shape, wire::Slot,
};
use foldhash::HashMap;

use crate::counterparts::Counterparts;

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
    /// The errors that the old client knows.
    pub known: ByWireCode<'a>,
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
        let known = ByWireCode::of(old.errors.iter().copied());
        Self { old, new, answering, incoming, counterparts, known }
    }

    /// Whether the new server can still send `old` to the old client.
    pub fn can_receive(&self, old: &Descriptor) -> bool {
        self.counterparts.after(old).is_some_and(|new| new.is_among(&self.incoming))
    }

    /// Whether the old client has a type for `operation`, as it has for all that only a document names.
    pub fn may_call(&self, operation: Option<&str>) -> bool {
        operation
            .is_none_or(|id| self.old.calls(id) || self.old.catalog.find_operation(id).is_none())
    }

    /// The values that the old client's texts for `error` show.
    pub fn shown_keys(&self, error: &'a Descriptor) -> impl Iterator<Item = &'a str> + use<'a> {
        let texts = self.old.catalog.locales.iter().filter_map(|it| it.message(error));
        texts.flat_map(|message| message.walk()).filter_map(Part::key)
    }

    /// The incoming codes that the old client does not know, or whose text now lacks a value.
    pub fn shown_as_fallback(&self) -> Vec<String> {
        // A text that lacks a value gives way to the server's own, if the wire has that.
        let has_message = self.old.catalog.wire.failure.shows(Slot::Message);
        let has_words = |sent: &Descriptor| {
            let is_sent = |key: &str| sent.context.iter().any(|it| it.name == key);
            self.known
                .read_as(sent)
                .is_some_and(|known| has_message || self.shown_keys(known).all(is_sent))
        };
        self.incoming.iter().filter(|sent| !has_words(sent)).map(|sent| sent.code.clone()).collect()
    }
}
