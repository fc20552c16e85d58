//! The surfaces that a code lists are exactly those that operations send it to.

use crate::{
    Finding, Report, Rule,
    draft::{Draft, Members},
    syntax::{Text, WrittenOperation},
};

pub(super) fn check(draft: &Draft, members: &Members, report: &mut Report) {
    // A malformed surface may have been meant as shared, which would change every verdict.
    if draft.surfaces.iter().count() < draft.surfaces.len() {
        return;
    }
    let mut sent_to: Vec<Vec<&str>> = vec![Vec::new(); draft.errors.len()];
    for (id, operation) in draft.operations.iter() {
        let callers: Vec<_> =
            draft.surfaces.reached_by(operation.surfaces.as_deref().unwrap_or_default()).collect();
        for (name, error) in sent_by(operation, draft, members) {
            for &client in &callers {
                // One edit fixes a code for every operation, so the first to send it speaks for all.
                if !sent_to[error].contains(&client) {
                    sent_to[error].push(client);
                    report.extend(unreachable(draft, id, name, error, client));
                }
            }
        }
    }
    if !draft.operations.is_empty() && draft.complete {
        unused(draft, &sent_to, report);
    }
}

/// Each error of an operation, with the name that brings it in.
fn sent_by<'a>(
    operation: &'a WrittenOperation,
    draft: &'a Draft,
    members: &'a Members,
) -> impl Iterator<Item = (&'a Text, usize)> {
    let names =
        operation.errors.as_deref().unwrap_or_default().iter().chain(draft.boundary.codes());
    names.flat_map(|name| members.of(draft, name).iter().map(move |error| (name, error.index())))
}

fn unreachable(
    draft: &Draft,
    operation: &Text,
    name: &Text,
    error: usize,
    client: &str,
) -> Option<Finding> {
    let (code, descriptor) = draft.errors.at(error);
    let listed = descriptor?.surfaces.as_deref()?;
    if draft.surfaces.reached_by(listed).any(|reached| reached == client)
        || !listed.iter().all(|surface| draft.surfaces.contains(surface))
    {
        return None;
    }
    let message =
        format!("`{operation}` can send `{code}` to `{client}`, which the code does not list");
    Some(
        Finding::new(Rule::SurfaceUnreachable, name.span, message)
            .with_related(listed.first().unwrap_or(code).span, "the code's surfaces")
            .with_help(format!(
                "add `{client}` to the code's `surfaces`, or send that client another code"
            ))
            .about(code.as_str()),
    )
}

fn unused(draft: &Draft, sent_to: &[Vec<&str>], report: &mut Report) {
    for (error, clients) in sent_to.iter().enumerate() {
        let (code, descriptor) = draft.errors.at(error);
        for surface in
            descriptor.and_then(|descriptor| descriptor.surfaces.as_deref()).unwrap_or_default()
        {
            let is_used = if draft.surfaces.is_shared(surface) {
                !clients.is_empty()
            } else {
                clients.contains(&surface.as_str())
            };
            if !is_used && draft.surfaces.contains(surface) {
                report.add(
                    Finding::new(Rule::SurfaceUnused, surface.span, format!("no operation sends `{code}` to `{surface}`"))
                        .with_help("remove the surface, or add the code to the `errors` of an operation that it calls")
                        .about(code.as_str()),
                );
            }
        }
    }
}
