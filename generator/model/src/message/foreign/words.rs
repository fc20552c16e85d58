//! The placeholders and references that start with another sign than `%`.

use super::{Kind, Position, split_name, split_while};

pub(super) fn double_braces<'a>(at: &Position<'a>) -> Option<(usize, Kind<'a>)> {
    [("{{{", "}}}"), ("{{", "}}")].into_iter().find_map(|(open, close)| {
        let (inside, after) = split_while(at.rest.strip_prefix(open)?, |c| !matches!(c, '{' | '}'));
        Some(at.up_to(after.strip_prefix(close)?, Kind::DoubleBraces(inside.trim())))
    })
}

pub(super) fn enclosed<'a>(at: &Position<'a>) -> Option<(usize, Kind<'a>)> {
    let is_apart = !at.before.ends_with(|c: char| c.is_ascii_alphanumeric());
    [("%=", "%>"), ("%#@", "@"), ("$", "$")].into_iter().find_map(|(open, close)| {
        let margin = |c| c == ' ' && open == "%=";
        let (name, after) = split_name(at.rest.strip_prefix(open)?.trim_start_matches(margin))?;
        let is_formula = open == "$" && name.contains(char::is_lowercase);
        (is_apart && !is_formula).then_some(
            at.up_to(after.trim_start_matches(margin).strip_prefix(close)?, Kind::Enclosed),
        )
    })
}

pub(super) fn nesting<'a>(at: &Position<'a>) -> Option<(usize, Kind<'a>)> {
    let (inside, after) = split_while(at.rest.strip_prefix("$t(")?, |c| !matches!(c, ')' | '$'));
    Some(at.up_to(after.strip_prefix(')').unwrap_or(after), Kind::Nesting(inside.trim())))
}

pub(super) fn link<'a>(at: &Position<'a>) -> Option<(usize, Kind<'a>)> {
    let rest = at.rest.strip_prefix('@')?;
    let modified = rest.strip_prefix('.').and_then(split_name);
    let target = modified.map_or(rest, |(_, after)| after).strip_prefix(':')?;
    let (open, close) =
        [("{'", "'}"), ("(", ")"), ("", "")].into_iter().find(|it| target.starts_with(it.0))?;
    // As in vue-i18n, a bare key takes in the punctuation after it.
    let is_key = |c: char| !c.is_whitespace() && !"{}()@|'".contains(c);
    let (key, after) = split_while(&target[open.len()..], is_key);
    let kind = Kind::Link { key, modifier: modified.map(|(modifier, _)| modifier) };
    (!key.is_empty()).then_some(at.up_to(after.strip_prefix(close)?, kind))
}

pub(super) fn marked<'a>(at: &Position<'a>) -> Option<(usize, Kind<'a>)> {
    if at.is_in_url || at.before.ends_with(|c: char| c.is_ascii_alphanumeric() || ":_".contains(c))
    {
        return None;
    }
    if let Some(inside) = at.rest.strip_prefix("__") {
        let (name, after) = split_name(inside)?;
        return Some(at.up_to(after, Kind::Marked(name.strip_suffix("__")?)));
    }
    let (name, after) = split_name(at.rest.strip_prefix([':', '$', '@'])?)?;
    Some(at.up_to(after, Kind::Marked(name)))
}
