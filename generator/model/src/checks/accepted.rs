//! An accepted change has been made, so the entry cannot wave through what comes later.

use crate::{Finding, Report, Rule, draft::Draft};

pub(super) fn check(draft: &Draft, report: &mut Report) {
    let Some(current) = &draft.version else { return };
    for version in draft.settings.accepted.iter().map(|entry| &entry.version) {
        if version.value > current.value {
            let message =
                format!("the change is accepted for {version}, but the catalog is at {current}");
            let finding = Finding::new(Rule::ValueInvalid, version.span, message);
            report.add(finding.with_help(format!("raise the catalog's `version` to {version}")));
        }
    }
}
