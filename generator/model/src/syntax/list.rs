//! A list of names or paths.

use std::ops::Deref;

use super::{
    Text,
    decode::{Decode, mismatch},
};
use crate::{
    Finding, Report,
    yaml::{Node, Value},
};

/// Names or paths in the file's order, each once.
#[derive(Default)]
pub(crate) struct List(Vec<Text>);

impl Deref for List {
    type Target = [Text];

    fn deref(&self) -> &[Text] {
        &self.0
    }
}

impl IntoIterator for List {
    type Item = Text;
    type IntoIter = std::vec::IntoIter<Text>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl Decode for List {
    fn decode(node: Node, report: &mut Report) -> Option<Self> {
        Self::decode_each(node, report, |_| {})
    }
}

impl List {
    /// Lets `edit` change each name before the repeats are looked for.
    pub(super) fn decode_each(
        node: Node,
        report: &mut Report,
        edit: impl FnMut(&mut Text),
    ) -> Option<Self> {
        if !matches!(node.value, Value::Sequence(_)) {
            let text = node.as_str().unwrap_or_default();
            mismatch(&node, "a list", format!("write `[{text}]`"), report);
            // Reading what was meant spares the user findings that only follow from this one.
            let meant =
                node.as_str()?.split(',').map(|item| node.span.holding(item.trim().to_owned()));
            return Some(Self(meant.collect()));
        }
        let mut items = Vec::<Text>::decode(node, report)?;
        items.iter_mut().for_each(edit);
        let mut sorted: Vec<&Text> = items.iter().collect();
        sorted.sort_by_key(|item| item.as_str());
        let mut repeated = false;
        for [first, second] in
            sorted.array_windows().filter(|[first, second]| first.value == second.value)
        {
            report.add(Finding::duplicate(format_args!("`{second}`"), first.span, second.span));
            repeated = true;
        }
        if repeated {
            let mut seen = foldhash::HashSet::default();
            items.retain(|item| seen.insert(item.value.clone()));
        }
        Some(Self(items))
    }
}

impl<T: Decode> Decode for Vec<T> {
    fn decode(node: Node, report: &mut Report) -> Option<Self> {
        let Value::Sequence(items) = node.value else {
            mismatch(&node, "a list", "start each entry with a dash", report);
            return None;
        };
        Some(items.into_iter().filter_map(|item| T::decode(item, report)).collect())
    }
}
