//! Shows findings to people, to programs and to GitHub.

use std::{
    env,
    fmt::Write as _,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anstream::{AutoStream, ColorChoice};
use clap::{ValueEnum, builder::styling::AnsiColor};
use faultbook_model::{Colors, Finding, Level, Report, words::counted};
use serde::Serialize;

/// Who reads the findings.
#[derive(Debug, Clone, Copy, Default, ValueEnum)]
pub(crate) enum Format {
    /// Source lines and fixes, on standard error
    #[default]
    Human,
    /// One JSON object, on standard output
    Json,
    /// Annotations for GitHub Actions, on standard output
    Github,
}

pub(crate) fn findings(report: &Report, format: Format) -> io::Result<()> {
    match format {
        Format::Human => human(report),
        Format::Json => json(report, BufWriter::new(io::stdout().lock())),
        Format::Github => github(report, BufWriter::new(io::stdout().lock())),
    }
}

/// Says what a command did. In the formats for programs, standard output is theirs alone.
pub(crate) fn summary(text: &str, format: Format) -> io::Result<()> {
    match format {
        Format::Human => writeln!(io::stdout(), "{text}"),
        Format::Json | Format::Github => writeln!(io::stderr(), "{text}"),
    }
}

/// Says why a command could not run.
pub(crate) fn failure(error: &anyhow::Error) {
    let style = AnsiColor::BrightRed.on_default().bold();
    anstream::eprintln!("{style}error{style:#}: {error:#}");
}

fn human(report: &Report) -> io::Result<()> {
    let findings = report.findings();
    let Some(first) = findings.first() else { return Ok(()) };
    let colors = if AutoStream::choice(&io::stderr()) == ColorChoice::Never {
        Colors::Off
    } else {
        Colors::On
    };
    let mut out = BufWriter::new(AutoStream::always(io::stderr().lock()));
    for finding in &findings {
        writeln!(out, "{}\n", report.render(finding, colors))?;
    }
    let errors = findings.iter().filter(|finding| finding.level == Level::Error).count();
    let (errors, warnings) =
        (counted(errors, "error"), counted(findings.len() - errors, "warning"));
    writeln!(
        out,
        "Found {errors} and {warnings}. For a rule's reason, try `faultbook explain {}`.",
        first.rule
    )?;
    out.flush()
}

#[derive(Serialize)]
struct JsonReport {
    findings: Vec<JsonFinding>,
}

#[derive(Serialize)]
struct JsonFinding {
    rule: &'static str,
    level: String,
    message: String,
    file: String,
    line: usize,
    column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
}

fn json(report: &Report, mut out: impl Write) -> io::Result<()> {
    let findings = report.findings().into_iter().map(|finding| {
        let location = report.sources.locate(finding.span);
        JsonFinding {
            rule: finding.rule.info().id,
            level: finding.level.to_string(),
            message: full_message(report, finding),
            file: location.path.display().to_string(),
            line: location.line,
            column: location.column,
            count: finding.count,
        }
    });
    serde_json::to_writer_pretty(&mut out, &JsonReport { findings: findings.collect() })?;
    writeln!(out)?;
    out.flush()
}

fn github(report: &Report, mut out: impl Write) -> io::Result<()> {
    let escape = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    for finding in report.findings() {
        let location = report.sources.locate(finding.span);
        let command = if finding.level == Level::Error { "error" } else { "warning" };
        let file = escape(&in_workspace(location.path).to_string_lossy())
            .replace(':', "%3A")
            .replace(',', "%2C");
        let (line, column, rule) = (location.line, location.column, finding.rule);
        let message = escape(&full_message(report, finding));
        writeln!(out, "::{command} file={file},line={line},col={column},title={rule}::{message}")?;
    }
    out.flush()
}

/// GitHub resolves an annotation's file from the checkout's root, whatever the step's folder is.
fn in_workspace(path: &Path) -> PathBuf {
    let from_root = env::var_os("GITHUB_WORKSPACE").and_then(|root| {
        let root = Path::new(&root).canonicalize().ok()?;
        Some(path.canonicalize().ok()?.strip_prefix(root).ok()?.to_owned())
    });
    from_root.unwrap_or_else(|| path.to_owned())
}

/// The message, then a line for each other place, the detail and the fix.
fn full_message(report: &Report, finding: &Finding) -> String {
    let mut text = finding.message.clone();
    for (span, label) in &finding.related {
        _ = write!(text, "\n{}: {label}", report.sources.locate(*span));
    }
    text.extend(finding.detail.iter().map(|detail| format!("\n{detail}")));
    text.extend(finding.help.iter().map(|help| format!("\nhelp: {help}")));
    text
}
