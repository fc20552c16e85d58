//! One difference between two catalogs, and what it breaks.

use std::{collections::BTreeMap, fmt};

use super::{Verdict, sides::Clients};

/// One difference between two catalogs.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Change {
    /// What sort of change it is.
    pub kind: ChangeKind,
    /// The code that changed, unless the change is about something else.
    pub code: Option<String>,
    /// What happened, as a phrase that follows the code. Names are in backticks.
    pub description: String,
    /// The client surfaces that see it, each with what breaks there.
    pub surfaces: BTreeMap<String, Breaks>,
    /// What breaks anywhere, be it only in the package's root entry.
    pub breaks: Breaks,
    /// Something that the author of the change should still do.
    pub reminder: Option<String>,
}

/// What a change breaks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Breaks {
    /// An installed app gets less than it did.
    pub installed: bool,
    /// Client code may stop building on upgrade.
    pub build: bool,
}

impl Breaks {
    pub(super) const NOTHING: Self = Self { installed: false, build: false };
    pub(super) const BUILD: Self = Self { installed: false, build: true };
    pub(super) const INSTALLED: Self = Self { installed: true, build: false };
    pub(super) const BOTH: Self = Self { installed: true, build: true };

    /// `installed`, `build`, both or neither.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        [self.installed.then_some("installed"), self.build.then_some("build")].into_iter().flatten()
    }

    fn and(self, other: Self) -> Self {
        Self { installed: self.installed || other.installed, build: self.build || other.build }
    }
}

macro_rules! change_kinds {
    ($($kind:ident $id:literal $meaning:literal,)*) => {
        /// The sorts of change. Their ids are permanent: programs read them.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum ChangeKind {
            $(#[doc = $meaning] $kind,)*
        }

        impl ChangeKind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The name in reports, such as `code-added`.
            pub fn id(self) -> &'static str {
                match self {
                    $(Self::$kind => $id,)*
                }
            }
        }
    };
}

change_kinds! {
    CodeAdded "code-added" "A code is new.",
    CodeRemoved "code-removed" "A code is gone.",
    SourceChanged "source-changed" "A code has another source.",
    ActionChanged "action-changed" "A code has another action.",
    ContextChanged "context-changed" "An argument is added, removed or retyped.",
    SurfacesChanged "surfaces-changed" "A code joins or leaves a surface.",
    PredicateAdded "predicate-added" "A code comes under `handles`.",
    PredicateRemoved "predicate-removed" "A code is no longer under `handles`.",
    OperationCodeAdded "operation-code-added" "More operations can send a code.",
    OperationCodeRemoved "operation-code-removed" "Fewer operations can send a code.",
    MessageChanged "message-changed" "A message or its key is different.",
    OperationAdded "operation-added" "An operation is new, or new to a surface.",
    OperationRemoved "operation-removed" "An operation is gone, or gone from a surface.",
    RouteChanged "route-changed" "An operation has another method or path.",
    SurfaceAdded "surface-added" "A client surface is new.",
    SurfaceRemoved "surface-removed" "A client surface is gone.",
    ActionAdded "action-added" "An action is declared ahead of its first code.",
    ActionRemoved "action-removed" "An action that no code had is gone.",
    LocaleAdded "locale-added" "A locale is new.",
    LocaleRemoved "locale-removed" "A locale is gone.",
}

impl fmt::Display for ChangeKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.id())
    }
}

impl Change {
    pub(super) fn new(kind: ChangeKind, description: impl Into<String>) -> Self {
        Self {
            kind,
            code: None,
            description: description.into(),
            surfaces: BTreeMap::new(),
            breaks: Breaks::NOTHING,
            reminder: None,
        }
    }

    pub(super) fn of_code(kind: ChangeKind, code: &str, description: impl Into<String>) -> Self {
        Self { code: Some(code.to_owned()), ..Self::new(kind, description) }
    }

    /// Adds `clients`, on each of which the change `breaks` so much.
    ///
    /// A build breaks even without a client, since the root entry has every code and operation.
    pub(super) fn seen_by(mut self, clients: &Clients<'_>, breaks: Breaks) -> Self {
        self.breaks.build |= breaks.build;
        for &client in clients {
            let on_client = self.surfaces.entry(client.to_owned()).or_default();
            *on_client = on_client.and(breaks);
            self.breaks = self.breaks.and(breaks);
        }
        self
    }

    /// Breaks so much even where no client sees it: another server reads a code that is in no app.
    pub(super) fn breaking(mut self, breaks: Breaks) -> Self {
        self.breaks = self.breaks.and(breaks);
        self
    }

    /// What this change alone would come to.
    pub fn verdict(&self) -> Verdict {
        match self.kind {
            _ if self.breaks != Breaks::NOTHING => Verdict::Breaking,
            ChangeKind::MessageChanged => Verdict::Cosmetic,
            _ => Verdict::Additive,
        }
    }

    pub(super) fn on(&self, surface: &str) -> Option<Self> {
        let breaks = *self.surfaces.get(surface)?;
        Some(Self { surfaces: [(surface.to_owned(), breaks)].into(), breaks, ..self.clone() })
    }
}

/// "`a`, `b`, `c` and 2 more": a description stays short however many names change.
pub(super) fn listed(names: impl IntoIterator<Item = impl fmt::Display>) -> String {
    const SHOWN: usize = 5;
    let mut names = names.into_iter();
    let shown: Vec<_> = names.by_ref().take(SHOWN).map(|name| format!("`{name}`")).collect();
    match names.count() {
        0 if shown.is_empty() => "none".to_owned(),
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
