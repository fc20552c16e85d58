//! Bounds the stack that Rust's tokens need, before they are parsed.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use crate::nesting::Unparsed;

/// Stack for the level that one token may open. A debug build takes up to 30 KiB.
const TOKEN_BYTES: usize = 48 << 10;

/// Brackets that may be open at once. Each macro call parses all that is inside it again.
const MAX_BRACKETS: usize = 256;

pub(super) fn stack_bytes(tokens: TokenStream) -> Result<usize, Unparsed> {
    Ok(most_levels(tokens, 0)?.saturating_mul(TOKEN_BYTES))
}

/// The longest run of tokens that may all nest, plus the same for the deepest bracket among them.
fn most_levels(tokens: TokenStream, brackets: usize) -> Result<usize, Unparsed> {
    let (mut run, mut longest_run, mut deepest_bracket) = (0, 0, 0);
    // As in `A<B, A<B, ...` and `|a, b| |a, b| ...`.
    let mut nests_across_commas = false;
    let mut follows_block = false;
    for token in tokens {
        let ends_run = match &token {
            TokenTree::Punct(mark) => match mark.as_char() {
                ';' => true,
                ',' => !nests_across_commas,
                '#' => follows_block,
                other => {
                    nests_across_commas |= matches!(other, '<' | '|');
                    false
                }
            },
            // After a block, any other word starts the next item or statement.
            TokenTree::Ident(word) => {
                follows_block && word != "as" && word != "else" && word != "in"
            }
            TokenTree::Group(group) if brackets == MAX_BRACKETS => {
                let reason = format!("it nests brackets over {MAX_BRACKETS} deep");
                return Err(Unparsed { bytes: group.span_open().byte_range(), reason });
            }
            TokenTree::Group(group) => {
                deepest_bracket = most_levels(group.stream(), brackets + 1)?.max(deepest_bracket);
                false
            }
            TokenTree::Literal(_) => false,
        };
        if ends_run {
            (run, nests_across_commas) = (0, false);
        }
        run += 1;
        longest_run = longest_run.max(run);
        follows_block = matches!(token, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace);
    }
    Ok(longest_run + deepest_bracket)
}
