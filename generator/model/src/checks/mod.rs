//! The rules that need only the catalog. Each visits its entries once, and compares no pairs.

mod codes;
mod collisions;
mod messages;
mod placeholders;
mod references;
mod routes;
mod sensitive;
mod sources;
mod spelling;
mod surfaces;

use crate::{
    Report,
    draft::{Draft, Members},
};

pub(crate) fn run(draft: &Draft, members: &Members, report: &mut Report) {
    spelling::check(draft, report);
    collisions::check(draft, report);
    codes::check(draft, report);
    sources::check(draft, report);
    references::check(draft, members, report);
    routes::check(draft, report);
    surfaces::check(draft, members, report);
    sensitive::check(draft, report);
    messages::check(draft, report);
    placeholders::check(draft, report);
}
