//! Shows findings the way rustc does.

use std::ops::Range;

use annotate_snippets::{
    Annotation, AnnotationKind, Group, Level as Severity, Origin, Renderer, Snippet,
};

use super::{Finding, Report};
use crate::{Level, Sources, Span, words::printable};

/// Longer lines, such as minified JSON's, are located but not shown.
const MAX_LINE_BYTES: usize = 2_000;

/// Whether rendered text carries ANSI styles.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Colors {
    /// Plain text.
    Off,
    /// Styled for a terminal.
    On,
}

impl Report {
    /// The finding with its source lines and its fix, without a final line break.
    pub fn render(&self, finding: &Finding, colors: Colors) -> String {
        let severity = match finding.level {
            Level::Error => Severity::ERROR,
            Level::Warn | Level::Off => Severity::WARNING,
        };
        let mut group =
            Group::with_title(severity.primary_title(&finding.message).id(finding.rule.info().id));
        let related = finding.related.iter().map(|(span, label)| (*span, Some(label.as_str())));
        for (span, label) in [(finding.span, None)].into_iter().chain(related) {
            group = add_place(group, &self.sources, span, label);
        }
        let notes = [(Severity::NOTE, &finding.detail), (Severity::HELP, &finding.help)];
        for (severity, text) in notes {
            group = group.elements(text.as_deref().map(|text| severity.message(note(text))));
        }
        let renderer = match colors {
            Colors::Off => Renderer::plain(),
            Colors::On => Renderer::styled(),
        };
        renderer.render(&[group])
    }
}

/// Adds only the first line of `span`, so the cost of a finding does not grow with its file.
fn add_place<'a>(
    group: Group<'a>,
    sources: &'a Sources,
    span: Span,
    label: Option<&'a str>,
) -> Group<'a> {
    let location = sources.locate(span);
    let path = location.path.to_string_lossy();
    let line = sources.line(span.file, location.line).bytes();
    if line.len() > MAX_LINE_BYTES || !sources.has_text(span.file) {
        return group.element(Origin::path(path).line(location.line).char_column(location.column));
    }
    let text = &sources.text(span.file)[line.clone()];
    let within_line = |offset: usize| text.floor_char_boundary(offset.saturating_sub(line.start));
    let Range { start, end } = span.bytes();
    let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
    let annotation: Annotation<'a> =
        kind.span(within_line(start)..within_line(end.max(start))).label(label);
    group.element(
        Snippet::source(text)
            .path(path)
            .line_start(location.line)
            .fold(false)
            .annotation(annotation),
    )
}

/// The renderer passes notes through as they are, and they may quote a file's control characters.
fn note(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}
