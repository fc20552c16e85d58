//! `faultbook diff`.

use anyhow::{Result, bail};

use crate::{Context, Outcome};

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(super) fn run(_args: &Args, _context: &Context) -> Result<Outcome> {
    bail!("this build has no `diff`")
}
