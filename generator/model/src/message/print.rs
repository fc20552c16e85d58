//! Writes a message's parts as ICU, quoting no more than is needed.

use super::{Branch, NumberStyle, Part};

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Message,
    Plural,
    Select,
}

/// The ICU text that parses to `parts`.
pub fn print(parts: &[Part]) -> String {
    let mut icu = String::new();
    write_parts(&mut icu, parts, Within::Message);
    icu
}

fn write_parts(icu: &mut String, parts: &[Part], within: Within) {
    for (index, part) in parts.iter().enumerate() {
        match part {
            Part::Text(text) => {
                write_text(
                    icu,
                    text,
                    within,
                    within == Within::Message && index + 1 == parts.len(),
                );
            }
            Part::Count { .. } => icu.push('#'),
            Part::Argument(key) => *icu += &format!("{{{key}}}"),
            Part::Number { key, style } => {
                let style = match style {
                    NumberStyle::Decimal => "",
                    NumberStyle::Integer => ", integer",
                    NumberStyle::Percent => ", percent",
                };
                *icu += &format!("{{{key}, number{style}}}");
            }
            Part::Plural { key, offset, branches } => {
                *icu += &format!("{{{key}, plural,");
                if *offset > 0 {
                    *icu += &format!(" offset:{offset}");
                }
                write_branches(icu, branches, Within::Plural);
            }
            Part::Select { key, branches } => {
                *icu += &format!("{{{key}, select,");
                write_branches(icu, branches, Within::Select);
            }
        }
    }
}

fn write_branches(icu: &mut String, branches: &[Branch], within: Within) {
    for Branch { selector, parts } in branches {
        *icu += &format!(" {selector} {{");
        write_parts(icu, parts, within);
        icu.push('}');
    }
    icu.push('}');
}

/// An apostrophe stays single only where every ICU reader takes it as one: inside a word or a phrase.
fn write_text(icu: &mut String, text: &str, within: Within, ends_message: bool) {
    let is_syntax = |c: char| matches!(c, '{' | '}') || (c == '#' && within == Within::Plural);
    let mut is_quoting = false;
    let mut characters = text.chars().peekable();
    let mut previous = icu.chars().next_back();
    while let Some(character) = characters.next() {
        if character != '\'' && is_quoting != is_syntax(character) {
            is_quoting = !is_quoting;
            icu.push('\'');
        }
        if character == '\'' {
            // FormatJS also starts a quote at `'<` and `'>`, and ICU4J at `'|`.
            let next_is_plain = characters.peek().map_or(ends_message, |c| !"'{}#<>|".contains(*c));
            if is_quoting || !next_is_plain || matches!(previous, Some('\'' | '}')) {
                icu.push('\'');
            }
        }
        icu.push(character);
        previous = Some(character);
    }
    if is_quoting {
        icu.push('\'');
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::message::Message;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn what_is_written_parses_to_the_same_parts(texts in prop::array::uniform4("[a'{}#<]{1,5}")) {
            let [first, counted, chosen, last] = texts.map(Part::Text);
            let other = |parts| vec![Branch { selector: "other".into(), parts }];
            let select = Part::Select { key: "a".into(), branches: other(vec![chosen]) };
            let count = Part::Count { key: "a".into(), offset: 1 };
            let branches = other(vec![count.clone(), counted, count, select]);
            let parts = [first, Part::Plural { key: "a".into(), offset: 1, branches }, last];
            prop_assert_eq!(Message::parse(print(&parts)).unwrap().parts, parts);
        }
    }
}
