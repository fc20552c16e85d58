//! Joins a locale file's nested keys with dots, so that a flat file and a nested one mean the same.

use crate::yaml::{Entry, Node};

/// Visits each value with its whole key. Keys are not extended past `longest_key`, which bounds the work.
pub fn flatten(entries: &[Entry], longest_key: usize, visit: &mut impl FnMut(&str, &Node)) {
    visit_under(&mut String::new(), entries, longest_key, visit);
}

fn visit_under(
    key: &mut String,
    entries: &[Entry],
    longest_key: usize,
    visit: &mut impl FnMut(&str, &Node),
) {
    let prefix = key.len();
    for entry in entries {
        key.replace_range(prefix.., &entry.key);
        visit(key, &entry.value);
        if key.len() < longest_key {
            key.push('.');
            visit_under(key, entry.value.entries(), longest_key, visit);
        }
    }
}
