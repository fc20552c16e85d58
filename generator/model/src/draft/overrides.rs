//! The `rules` section.

use crate::{
    Finding, Level, Report, Rule,
    report::RuleOverride,
    syntax::{OrShort, RuleOptions, Table, Text},
};

/// Gives the report each rule's level, and returns the names that the `allow` lists hold.
pub(super) fn apply(rules: Table<OrShort<RuleOptions>>, report: &mut Report) -> Vec<Text> {
    let mut allowed = Vec::new();
    for (id, OrShort(options)) in rules.into_entries() {
        let Some(rule) = Rule::from_id(&id) else {
            let help = report.did_you_mean(&id, Rule::ids());
            let help = help.unwrap_or_else(|| "`faultbook explain` lists the rules".to_owned());
            report.add(
                Finding::new(Rule::Syntax, id.span, format!("there is no rule `{id}`"))
                    .with_help(help),
            );
            continue;
        };
        let level = options.level.unwrap_or(rule.info().level);
        let allow = options.allow.unwrap_or_default();
        if rule.info().fixed && (level < Level::Error || !allow.is_empty()) {
            let finding =
                Finding::new(Rule::Syntax, id.span, format!("the rule `{id}` cannot be lowered"));
            report.add(finding.with_help(
                "it keeps the outputs valid; remove this setting and mend its findings",
            ));
            continue;
        }
        report.override_rule(
            rule,
            RuleOverride { level, allow: allow.iter().map(Text::to_string).collect() },
        );
        allowed.extend(allow);
    }
    allowed
}
