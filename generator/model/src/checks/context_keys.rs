//! Each name under `contextKeys` is a key of some code.

use std::collections::BTreeSet;

use crate::{Finding, Report, Rule, draft::Draft};

pub(super) fn check(draft: &Draft, report: &mut Report) {
    if draft.context_keys.is_empty() || !draft.complete {
        return;
    }
    let keys = draft.errors.iter().flat_map(|(_, descriptor)| descriptor.context_keys());
    let sent: BTreeSet<_> = keys.map(|key| key.as_str()).collect();
    for name in draft.context_keys.keys().filter(|name| !sent.contains(name.as_str())) {
        let help = report.did_you_mean(name, sent.iter().copied()).unwrap_or_else(|| {
            "add it to a code's `messageArgContextKeys`, or remove it".to_owned()
        });
        let message = format!("`{name}` is given a type, but no code sends it");
        report.add(Finding::new(Rule::ContextKeyUnused, name.span, message).with_help(help));
    }
}
