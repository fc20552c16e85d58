//! One difference between two catalogs, and what it breaks.

use std::{collections::BTreeMap, fmt};

use faultbook_model::{
    Acceptance,
    ChangeKind::{self, *},
    markdown::code_span,
};

/// One difference between two catalogs.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Change {
    /// What sort of change it is.
    pub kind: ChangeKind,
    /// What changed.
    pub subject: Subject,
    /// What happened, as a phrase that follows the code. Names are in backticks.
    pub description: String,
    /// The clients that see it, each with what breaks there.
    pub surfaces: BTreeMap<String, Breaks>,
    /// What breaks anywhere, even if only for the package's root entry or for other servers.
    pub breaks: Breaks,
    /// Something that the author of the change should still do.
    pub reminder: Option<String>,
    /// The team's reason, if the catalog accepts the change.
    pub accepted: Option<String>,
}

/// What a change is about, in the keys of an `accepted` entry.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub struct Subject {
    pub code: Option<String>,
    pub operation: Option<String>,
    /// An action, a locale, a surface or a target.
    pub name: Option<String>,
}

/// What a change breaks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Breaks {
    /// An installed app gets less than it did.
    pub installed: bool,
    /// Client code may stop building on upgrade.
    pub build: bool,
}

/// What changes come to, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Nothing changed.
    None,
    /// Only texts changed: a patch version.
    Cosmetic,
    /// The contract changed, and nothing breaks that is not accepted: a minor version.
    Additive,
    /// Installed apps or builds break: a major version.
    Breaking,
}

impl Breaks {
    /// `installed`, `build`, both or neither.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        [self.installed.then_some("installed"), self.build.then_some("build")].into_iter().flatten()
    }
}

/// The changes found so far.
#[derive(Default)]
pub(crate) struct Changes(pub Vec<Change>);

impl Changes {
    /// Adds a change that costs an installed app nothing, until it is told otherwise.
    pub fn add(&mut self, kind: ChangeKind, description: impl Into<String>) -> &mut Change {
        let (subject, surfaces, reminder, accepted) = Default::default();
        // Each of these takes away a name that client code may use, or changes its type.
        let build = matches!(kind, CodeRemoved | SourceChanged | ActionChanged | ContextChanged)
            || matches!(kind, PredicateRemoved | OperationRemoved | SurfaceRemoved | LocaleRemoved)
            || matches!(kind, CodeRenamed | ActionRemoved | ActionRequired | PackageRenamed);
        let (breaks, description) = (Breaks { installed: false, build }, description.into());
        self.0.push_mut(Change { kind, subject, description, surfaces, breaks, reminder, accepted })
    }

    pub fn of_code(&mut self, kind: ChangeKind, code: &str, what: &str) -> &mut Change {
        let change = self.add(kind, what);
        change.subject.code = Some(code.to_owned());
        change
    }

    pub fn of_operation(&mut self, kind: ChangeKind, id: &str, what: &str) -> &mut Change {
        let change = self.add(kind, format!("the operation {} {what}", code_span(id)));
        change.subject.operation = Some(id.to_owned());
        change
    }

    /// Adds a change to an action, a locale, a surface or a target, as its `noun` says.
    pub fn of(&mut self, kind: ChangeKind, noun: &str, name: &str, what: &str) -> &mut Change {
        let change = self.add(kind, format!("the {noun} `{name}` {what}"));
        change.subject.name = Some(name.to_owned());
        change
    }
}

impl Change {
    /// Says what an installed app loses by it, if anything.
    pub(crate) fn loses(&mut self, loss: Option<impl fmt::Display>) -> &mut Self {
        if let Some(loss) = loss {
            self.description += &format!("; {loss}");
            self.breaks.installed = true;
        }
        self
    }

    /// Adds the same change as another view has it. The graver of the two describes it.
    pub(crate) fn absorb(&mut self, other: Self) {
        if other.breaks.installed && !self.breaks.installed {
            self.description = other.description;
        }
        self.breaks.installed |= other.breaks.installed;
        self.breaks.build |= other.breaks.build;
        self.surfaces.extend(other.surfaces);
    }

    /// An entry may leave out the operation of a change to a code, and then names it for all of them.
    pub(crate) fn is_named_by(&self, entry: &Acceptance) -> bool {
        let Subject { code, operation, name } = &self.subject;
        let is_its_operation =
            entry.operation == *operation || (entry.operation.is_none() && code.is_some());
        entry.kind == self.kind && entry.code == *code && entry.name == *name && is_its_operation
    }

    /// Whether installed apps must be replaced before the server makes this change.
    pub fn needs_cutover(&self) -> bool {
        self.breaks.installed && self.accepted.is_none()
    }

    /// What this change alone would come to.
    pub fn verdict(&self) -> Verdict {
        match self.kind {
            _ if self.breaks != Breaks::default() && self.accepted.is_none() => Verdict::Breaking,
            MessageChanged | DescriptionChanged | TargetChanged => Verdict::Cosmetic,
            _ => Verdict::Additive,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&format!("{self:?}").to_lowercase())
    }
}
