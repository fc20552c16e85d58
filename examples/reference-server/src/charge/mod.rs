//! Charge completion: a member pays a provider and is credited with cans, exactly once.
//!
//! Start with [`complete`], which the five completion routes and the webhook share.

mod admin;
mod complete;
mod consume;
mod create;
mod ledger;
mod model;
mod price;
mod products;
mod verify;
pub mod webhook;

use std::{net::IpAddr, sync::Arc};

use axum::extract::FromRef;
use faultbook::ApiRouter;

pub use create::open;
pub use model::{Charge, Gateway};
pub use products::Product;

use crate::{context::Context, jobs::Queue, providers::Providers};

pub struct Charges {
    pub context: Context,
    pub providers: Providers,
    /// The proxies whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpAddr>,
    pub consume_jobs: Arc<Queue>,
}

impl FromRef<Arc<Charges>> for Context {
    fn from_ref(charges: &Arc<Charges>) -> Self {
        charges.context.clone()
    }
}

pub fn routes() -> ApiRouter<Arc<Charges>> {
    create::routes().merge(verify::routes()).merge(admin::routes()).route(products::list)
}
