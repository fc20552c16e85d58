//! The package's entry points, and the ways between their folders.

use faultbook_model::{Catalog, ClientView, names};

/// The root entry point, or one client's.
pub(super) struct Entry<'a> {
    pub view: ClientView<'a>,
    /// Its subpath with a leading slash, such as `/mobile-app`. The root's is empty.
    pub folder: String,
}

impl<'a> Entry<'a> {
    /// The root and then each client.
    pub fn all(catalog: &'a Catalog) -> Vec<Self> {
        let root = Self { view: ClientView::whole(catalog), folder: String::new() };
        let clients = catalog.clients().map(|client| Self {
            view: ClientView::of(catalog, &client.name),
            folder: format!("/{}", names::entry_point(&client.name)),
        });
        [root].into_iter().chain(clients).collect()
    }

    /// What an app imports.
    pub fn specifier(&self, package: &str) -> String {
        format!("{package}{}", self.folder)
    }

    /// The way to `src/generated` from this entry's modules in it.
    pub fn shared_from_generated(&self) -> String {
        self.up(0)
    }

    /// The way to the runtime from this entry's modules in `src/generated`.
    pub fn runtime_from_generated(&self) -> String {
        self.up(0) + "/runtime"
    }

    /// The way from the entry point to this entry's modules in `src/generated`.
    pub fn generated_from_entry(&self) -> String {
        format!("{}/generated{}", self.up(0), self.folder)
    }

    /// The way to the runtime from `depth` folders below the entry point.
    pub fn runtime_from_entry(&self, depth: usize) -> String {
        self.up(depth) + "/generated/runtime"
    }

    /// The way out of [`Self::folder`] from `depth` folders below it.
    fn up(&self, depth: usize) -> String {
        match depth + usize::from(self.view.client.is_some()) {
            0 => ".".to_owned(),
            levels => vec![".."; levels].join("/"),
        }
    }
}
