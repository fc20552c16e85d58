//! Gives the parsers the stack that a file needs.
//!
//! Both recurse without a limit of their own, and a stack overflow cannot be caught. So a file's
//! depth is first estimated from its bytes, erring on the high side.

use std::{ops::Range, panic, thread};

use crate::walk::Language;

/// Why a file has no syntax tree.
#[derive(Debug)]
pub struct Unparsed {
    /// Where reading it stopped.
    pub bytes: Range<usize>,
    /// What is wrong, as in "it nests brackets over 256 deep".
    pub reason: String,
}

/// Brackets that may be open at once.
const MAX_BRACKETS: usize = 256;

/// Tokens that may be pending at once, as in `a + b + c ...` or a chain of `else if`.
const MAX_TOKENS: usize = 50_000;

/// Stack for one pending token and one open bracket, with room to spare in a debug build.
const RUST_TOKEN_BYTES: usize = 64 << 10;
const SCRIPT_TOKEN_BYTES: usize = 16 << 10;
const BRACKET_BYTES: usize = 96 << 10;

/// Stack that a file may use on the calling thread. Enough for nearly all, as a thread costs time.
const SHARED_BYTES: usize = 32 << 20;

/// Stack for all that does not grow with a file.
const BASE_BYTES: usize = 1 << 20;

/// Runs `work` where its parallel iterators may call [`with_stack_for`].
pub fn on_workers<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    match rayon::ThreadPoolBuilder::new().stack_size(BASE_BYTES + SHARED_BYTES).build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}

/// Runs `parse` on a stack that is deep enough for `text`, or refuses a text past the limits.
pub fn with_stack_for<T: Send>(
    text: &str,
    language: Language,
    parse: impl FnOnce() -> Result<T, Unparsed> + Send,
) -> Result<T, Unparsed> {
    let needed = stack_bytes(text.as_bytes(), matches!(language, Language::Rust))?;
    if needed <= SHARED_BYTES { parse() } else { on_own_thread(needed, parse)? }
}

/// Runs `parse`, from any thread, on a stack that is deep enough for the TypeScript or JavaScript
/// in `text`. Refuses a text that nests past the limits.
pub fn with_stack_for_script<T: Send>(
    text: &str,
    parse: impl FnOnce() -> T + Send,
) -> Result<T, Unparsed> {
    on_own_thread(stack_bytes(text.as_bytes(), false)?, parse)
}

fn on_own_thread<T: Send>(needed: usize, parse: impl FnOnce() -> T + Send) -> Result<T, Unparsed> {
    thread::scope(|scope| {
        let thread =
            thread::Builder::new().stack_size(BASE_BYTES + needed).spawn_scoped(scope, parse);
        let thread = thread.map_err(|error| Unparsed {
            bytes: 0..0,
            reason: format!("there is too little memory for its nesting: {error}"),
        })?;
        Ok(thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}

/// The tokens since an opening bracket that may each have made a parser recurse.
#[derive(Clone, Copy, Default)]
struct Level {
    /// Pending at the levels outside.
    outer: usize,
    /// Since the last comma or statement.
    run: usize,
    /// Those that nest across a comma or a statement: `else`, and `<` as in `A<B, A<B, ...`.
    lasting: usize,
    /// Whether it is a `${`, after whose end a template's text goes on.
    is_placeholder: bool,
}

impl Level {
    fn pending(self) -> usize {
        self.outer + self.run + self.lasting
    }

    fn inner(self) -> Self {
        Self { outer: self.pending(), ..Self::default() }
    }
}

fn stack_bytes(text: &[u8], is_rust: bool) -> Result<usize, Unparsed> {
    let token_bytes = if is_rust { RUST_TOKEN_BYTES } else { SCRIPT_TOKEN_BYTES };
    let (mut level, mut enclosing) = (Level::default(), Vec::new());
    let (mut offset, mut previous, mut needed) = (0, &b""[..], 0);
    while offset < text.len() {
        let rest = &text[offset..];
        let starts_text = match rest[0] {
            b'`' => !is_rust,
            b'}' => level.is_placeholder,
            _ => false,
        };
        let token =
            &rest[..if starts_text { text_length(rest) } else { token_length(rest, is_rust) }];
        let bytes = offset..offset + token.len();
        offset = bytes.end;
        match token {
            [b' ' | b'\t' | b'\r' | b'\n'] | [b'/', b'/' | b'*', ..] => continue,
            [first, ..] if starts_text => {
                if *first == b'}' {
                    level = enclosing.pop().unwrap_or_default();
                }
                level.run += 1;
                if token.ends_with(b"${") {
                    enclosing.push(level);
                    level = Level { is_placeholder: true, ..level.inner() };
                }
            }
            b"(" | b"[" | b"{" => {
                level.run += 1;
                enclosing.push(level);
                level = level.inner();
            }
            b")" | b"]" | b"}" => level = enclosing.pop().unwrap_or_default(),
            b"," | b";" => level.run = 0,
            b"else" | b"<" | b"|" => level.lasting += 1,
            b">" => (level.run, level.lasting) = (level.run + 2, level.lasting.saturating_sub(1)),
            // After a block, a word starts the next item or statement.
            [b'a'..=b'z' | b'#', ..] if previous == b"}" && token != b"as" => level.run = 1,
            _ => level.run += 1,
        }
        previous = token;
        if enclosing.len() > MAX_BRACKETS {
            let reason = format!("it nests brackets over {MAX_BRACKETS} deep");
            return Err(Unparsed { bytes, reason });
        }
        if level.pending() > MAX_TOKENS {
            let reason = format!("one statement is over {MAX_TOKENS} tokens long");
            return Err(Unparsed { bytes, reason });
        }
        needed = needed.max(level.pending() * token_bytes + enclosing.len() * BRACKET_BYTES);
    }
    Ok(needed)
}

/// The length of the word, string, comment or single byte that starts `rest`.
fn token_length(rest: &[u8], is_rust: bool) -> usize {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let length = match rest {
        [b'/', b'/', ..] => rest.iter().position(|&byte| byte == b'\n'),
        [b'/', b'*', body @ ..] => {
            body.windows(2).position(|pair| pair == b"*/").map(|end| end + 4)
        }
        // An address in JSX text starts no comment.
        [b':', b'/', b'/', ..] if !is_rust => Some(3),
        [b'\\', _, ..] => Some(2),
        [b'\'', _, b'\'', ..] => Some(3),
        [b'\'', next, ..] if is_rust && *next != b'\\' => Some(1),
        [b'"' | b'\'', ..] => Some(quoted_length(rest, is_rust).unwrap_or(1)),
        [first, ..] if is_word(first) => rest.iter().position(|byte| !is_word(byte)),
        _ => Some(1),
    };
    length.unwrap_or(rest.len())
}

/// The length of the template text that starts `rest`, up to its end or into its next `${`.
fn text_length(rest: &[u8]) -> usize {
    let mut end = 1;
    loop {
        match rest[end..] {
            [] => return end,
            [b'`', ..] => return end + 1,
            [b'$', b'{', ..] => return end + 2,
            [b'\\', _, ..] => end += 2,
            _ => end += 1,
        }
    }
}

/// `None` for a quote that is never closed, such as an apostrophe in JSX text.
fn quoted_length(rest: &[u8], may_span_lines: bool) -> Option<usize> {
    let mut end = 1;
    loop {
        match *rest.get(end)? {
            b'\\' => end += 2,
            b'\n' if !may_span_lines => return None,
            byte if byte == rest[0] => return Some(end + 1),
            _ => end += 1,
        }
    }
}
