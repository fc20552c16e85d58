//! `source-too-specific`: a source is a server domain, not a flow or a client.

use crate::{Finding, Report, Rule, draft::Draft};

/// Flows that are often mistaken for domains, refused even where their domain is not declared.
const FLOWS: [&str; 11] = [
    "AUTH_ACCOUNT",
    "AUTH_LOGIN",
    "AUTH_SIGNUP",
    "AUTH_TOKEN",
    "LOUNGE_CONTENT",
    "MATCH_REVIEW",
    "MEMBER_AUTH_REVIEW",
    "MEMBER_MANAGER_SELECTION",
    "MEMBER_PROFILE_EDIT",
    "MEMBER_REVIEW",
    "REVIEW_STATUS",
];

const CLIENT_SEGMENTS: [&str; 3] = ["ADMIN", "APP", "MOBILE"];

pub(super) fn check(draft: &Draft, report: &mut Report) {
    for source in draft.sources.keys() {
        let first_segment = source.split('_').next().unwrap_or_default();
        let mut prefixes = source.match_indices('_').map(|(end, _)| &source[..end]);
        let domain = prefixes.find(|prefix| draft.sources.contains(prefix));
        let domain = domain.or(FLOWS.contains(&source.as_str()).then_some(first_segment));

        let (names, help) = if CLIENT_SEGMENTS.contains(&first_segment) {
            (
                "a client",
                "name the server domain that fails; `surfaces` says which clients see it"
                    .to_owned(),
            )
        } else if let Some(domain) = domain {
            (
                "a flow",
                format!("use the source `{domain}`; its codes can still start with `{source}_`"),
            )
        } else {
            continue;
        };
        let message = format!("the source `{source}` names {names}, not a server domain");
        report.add(
            Finding::new(Rule::SourceTooSpecific, source.span, message)
                .with_help(help)
                .about(source.as_str()),
        );
    }
}
