//! The rules that need only the catalog. Each visits its entries once, and compares no pairs.

mod accepted;
mod codes;
mod collisions;
mod context_keys;
mod messages;
mod native;
mod npm;
mod owner;
mod placeholders;
mod references;
mod routes;
mod sensitive;
mod sources;
mod spelling;
mod surfaces;
mod translations;
mod wire;

use crate::{
    Report,
    draft::{Draft, Members},
};

/// What any reader of a catalog relies on: its names are well formed, and each resolves.
pub(crate) fn readable(draft: &Draft, members: &Members, report: &mut Report) {
    spelling::check(draft, report);
    references::check(draft, members, report);
}

pub(crate) fn all(draft: &Draft, members: &Members, report: &mut Report) {
    readable(draft, members, report);
    collisions::check(draft, report);
    codes::check(draft, report);
    sources::check(draft, report);
    context_keys::check(draft, report);
    routes::check(draft, report);
    surfaces::check(draft, members, report);
    sensitive::check(draft, report);
    messages::check(draft, report);
    placeholders::check(draft, report);
    translations::check(draft, report);
    accepted::check(draft, report);
    native::check(draft, report);
    npm::check(draft, report);
    wire::check(draft, report);
    if draft.settings.targets.iter().any(|target| target.kind.info().is_server) {
        wire::has_statuses(draft, report);
    }
}

pub(crate) fn for_server(draft: &Draft, members: &Members, report: &mut Report) {
    all(draft, members, report);
    wire::has_statuses(draft, report);
}
