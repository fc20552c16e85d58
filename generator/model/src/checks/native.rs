//! The keys of a target that is for one client.

use super::references;
use crate::{Finding, Report, Rule, draft::Draft, syntax::missing_key, target::TargetOption};

pub(super) fn check(draft: &Draft, report: &mut Report) {
    for target in &draft.settings.targets {
        let Some(client_key) = target.kind.info().client_key() else { continue };
        for TargetOption(key, ..) in target.kind.info().options {
            if !target.options.contains_key(key) {
                let noun = format!("the `{}` target", target.kind);
                report.add(missing_key(key, &noun, target.out.span));
            }
        }
        let Some(name) = target.options.get(client_key) else { continue };
        references::declared([name], &draft.surfaces, "surface", report);
        if draft.surfaces.is_shared(name) {
            let message = format!("`{name}` is a shared surface, not a client");
            let help = "name the app's own surface, which gets the shared errors too";
            report.add(Finding::new(Rule::ValueInvalid, name.span, message).with_help(help));
        }
    }
}
