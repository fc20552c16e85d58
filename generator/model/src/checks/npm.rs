//! The keys of the `typescript` target that depend on each other.

use crate::{Finding, Report, Rule, Target, TargetKind, draft::Draft};

/// The keys that only `package.json` has a place for.
const PACKAGE_KEYS: [&str; 7] =
    ["private", "license", "repository", "registry", "access", "tag", "provenance"];

pub(super) fn check(draft: &Draft, report: &mut Report) {
    for target in draft.settings.targets.iter().filter(|it| it.kind == TargetKind::TypeScript) {
        for (key, value) in &target.options {
            if let Some((problem, help)) = problem(target, key, value) {
                let message = format!("`{key}` {problem}");
                report.add(Finding::new(Rule::ValueInvalid, value.span, message).with_help(help));
            }
        }
    }
}

/// What is wrong with one key, and the fix.
fn problem(target: &Target, key: &str, value: &str) -> Option<(&'static str, &'static str)> {
    let has = |key| target.options.contains_key(key);
    match (key, value) {
        _ if PACKAGE_KEYS.contains(&key) && !has("package") => {
            Some(("needs `package`", "name the package, or remove this key"))
        }
        ("importExtension", "ts" | "none") if has("package") => {
            Some(("is for sources without `package`", "remove it: the built package needs none"))
        }
        ("registry", _) if !value.starts_with("https://") && !value.starts_with("http://") => {
            Some(("is not a URL", "write it as in `https://npm.example.com`"))
        }
        ("private", "false") | ("access" | "tag" | "provenance", _) if !has("registry") => Some((
            "does not say where the package may be published",
            "add `registry: URL` under `publishConfig`",
        )),
        _ => None,
    }
}
