//! Names that could not become identifiers in every target.

use heck::ToShoutySnakeCase;

use crate::{Finding, Report, Rule, draft::Draft, message::tag, names, syntax::Text};

pub(super) fn check(draft: &Draft, report: &mut Report) {
    for code in draft.errors.keys().chain(draft.retired.iter()) {
        upper_snake(code, "code", Rule::CodeFormat, report);
    }
    draft.sources.keys().for_each(|name| upper_snake(name, "source", Rule::NameFormat, report));
    draft.surfaces.keys().for_each(|name| upper_snake(name, "surface", Rule::NameFormat, report));
    draft.actions.keys().for_each(|name| upper_snake(name, "action", Rule::NameFormat, report));

    let mut require = |name: &Text, is_valid: fn(&str) -> bool, role: &str, help: &str| {
        if !is_valid(name) {
            report.add(
                Finding::new(Rule::NameFormat, name.span, format!("`{name}` cannot be {role}"))
                    .with_help(help),
            );
        }
    };
    for key in draft.errors.iter().flat_map(|(_, descriptor)| descriptor.context_keys()) {
        let help = "start with an ASCII letter, and go on with letters, digits or `_`";
        require(key, names::is_context_key, "a context key", help);
    }
    for name in draft.sets.keys().chain(draft.operations.keys()) {
        let help =
            "start with an ASCII letter, and go on with letters, digits, `_`, `-`, `.` or `/`";
        require(name, names::is_group_name, "the name of a set or an operation", help);
    }
    for locale in &draft.texts.locales {
        let help = "use a BCP 47 tag with hyphens, such as `ko`, `ko-KR` or `zh-Hant`";
        require(&locale.tag, tag::is_valid, "a locale", help);
    }
}

fn upper_snake(name: &Text, role: &str, rule: Rule, report: &mut Report) {
    if names::is_upper_snake(name) {
        return;
    }
    let respelt = name.to_shouty_snake_case();
    let help = if names::is_upper_snake(&respelt) {
        format!("write `{respelt}`")
    } else if name.parse::<i64>().is_ok() {
        format!("give the {role} a name in words; a number on the wire is a `wireCode`")
    } else {
        "start with a letter, and use A to Z, digits and single underscores, as in `AUTH_2FA`"
            .to_owned()
    };
    report.add(
        Finding::new(rule, name.span, format!("the {role} `{name}` is not upper snake case"))
            .with_help(help),
    );
}
