//! Takes one file from the disk to its remarks.

use std::io;

use faultbook_model::{Disk, Files, Rule};

use crate::{
    allow,
    judge::{Judge, Observed, Remark},
    nesting::Unparsed,
    rust, script,
    vocabulary::Vocabulary,
    walk::{Language, SourceFile},
};

/// How many of a file's first lines may hold the `@generated` marker; rustfmt reads as many.
const MARKER_LINES: usize = 5;

/// What one file holds.
#[derive(Debug)]
pub struct Scan {
    /// Kept only if a remark points into it.
    pub text: Option<String>,
    pub observed: Observed,
    pub is_parsed: bool,
}

pub fn scan(file: &SourceFile, vocabulary: &Vocabulary<'_>) -> io::Result<Scan> {
    let saved = Disk.read(&file.path)?;
    // `Sources` drops the byte order mark too, so offsets agree.
    let text = saved.strip_prefix('\u{feff}').unwrap_or(&saved);
    let outcome =
        if is_generated(text) { Ok(Observed::default()) } else { observe(file, text, vocabulary) };
    let is_parsed = outcome.is_ok();
    let observed = outcome.unwrap_or_else(|Unparsed { bytes, reason }| {
        let message = format!("cannot check this file: {reason}");
        let help = "fix it, or list it in an `.ignore` file if it is not yours to fix";
        let remarks = vec![Remark::new(Rule::SourceUnread, bytes, message, help)];
        Observed { remarks, ..Observed::default() }
    });
    Ok(Scan { text: (!observed.remarks.is_empty()).then_some(saved), observed, is_parsed })
}

fn observe(
    file: &SourceFile,
    text: &str,
    vocabulary: &Vocabulary<'_>,
) -> Result<Observed, Unparsed> {
    let mut judge = Judge::new(vocabulary, file);
    let directives = match file.language {
        Language::Rust => rust::walk(&file.path, text, &mut judge)?,
        Language::Script(dialect) => {
            script::with_stack_for_script(text, || script::walk(dialect, text, &mut judge))?
        }
    };
    let mut observed = judge.observed;
    allow::apply(text, &directives, &mut observed.remarks);
    Ok(observed)
}

fn is_generated(text: &str) -> bool {
    let mut comments =
        text.lines().take(MARKER_LINES).filter(|line| line.trim_start().starts_with(['/', '*']));
    comments.any(|line| line.split_whitespace().any(|word| word.starts_with("@generated")))
}
