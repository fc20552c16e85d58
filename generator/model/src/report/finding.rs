//! One thing that is wrong, and where.

use crate::{Level, Rule, Span};

/// One thing that is wrong. Build it with [`Finding::new`] and hand it to a [`Report`](super::Report).
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Finding {
    /// The rule that is broken.
    pub rule: Rule,
    /// The rule's level in this catalog.
    pub level: Level,
    /// What is wrong, in words that stand without the source line.
    pub message: String,
    /// Where to fix it.
    pub span: Span,
    /// Other places that bear on it, each with a label.
    pub related: Vec<(Span, String)>,
    /// Lines to show as they are, such as a difference.
    pub detail: Option<String>,
    /// How to fix it.
    pub help: Option<String>,
    /// The name that a rule's `allow` list can excuse, usually a code.
    pub subject: Option<String>,
    /// How many like findings it stands for, where those are merged.
    pub count: Option<u64>,
}

impl Finding {
    /// A finding at the rule's default level.
    pub fn new(rule: Rule, span: Span, message: impl Into<String>) -> Self {
        Self {
            rule,
            level: rule.info().level,
            message: message.into(),
            span,
            related: Vec::new(),
            detail: None,
            help: None,
            subject: None,
            count: None,
        }
    }

    /// A `duplicate` finding that shows both places. `what` reads as in "the code `A`".
    pub fn duplicate(what: impl std::fmt::Display, first: Span, second: Span) -> Self {
        Self::new(Rule::Duplicate, second, format!("{what} is given twice"))
            .with_related(first, "first given here")
            .with_help("remove or rename one of the two")
    }

    /// Points at a second place.
    #[must_use]
    pub fn with_related(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, label.into()));
        self
    }

    /// Adds lines to show as they are.
    #[must_use]
    pub fn with_detail(mut self, detail: impl Into<String>) -> Self {
        self.detail = Some(detail.into());
        self
    }

    /// Says how to fix it.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Names the code that an `allow` list can excuse.
    #[must_use]
    pub fn about(mut self, subject: impl Into<String>) -> Self {
        self.subject = Some(subject.into());
        self
    }
}
