//! `source-too-specific`: a source is a server domain, not a flow or a client.

use crate::{Finding, Report, Rule, draft::Draft};

pub(super) fn check(draft: &Draft, report: &mut Report) {
    for source in draft.sources.keys() {
        let prefixes = || source.match_indices('_').map(|(end, _)| &source[..end]);
        let heads = || prefixes().chain([source.as_str()]);
        let denied = report.denied(Rule::SourceTooSpecific);
        let (problem, help) = if let Some(client) =
            heads().find(|head| draft.surfaces.contains(head))
        {
            (
                format!("names the surface `{client}`"),
                "name the server domain that fails; `surfaces` says which clients see it"
                    .to_owned(),
            )
        } else if let Some(domain) = prefixes().find(|prefix| draft.sources.contains(prefix)) {
            (
                format!("names a part of `{domain}`"),
                format!("use the source `{domain}`; its codes can still start with `{source}_`"),
            )
        } else if let Some(name) = heads().find(|head| denied.iter().any(|name| name == head)) {
            (
                format!("starts with `{name}`, which this catalog denies"),
                "name the server domain that fails".to_owned(),
            )
        } else {
            continue;
        };
        let finding = Finding::new(
            Rule::SourceTooSpecific,
            source.span,
            format!("the source `{source}` {problem}"),
        );
        report.add(finding.with_help(help).about(source.as_str()));
    }
}
