//! Hub, the service that owns annual-leave promotions. It reaches Sign only over HTTP.
//!
//! Start with [`settle`], which the inbox and reconciliation share.

pub mod inbox;
mod promotion;
pub mod reconcile;
mod routes;
mod send;
mod settle;
mod sign_client;

use axum::extract::FromRef;

pub use promotion::Notice;
pub use routes::routes;
#[cfg(feature = "sandbox")]
pub use send::send;
pub use sign_client::SignClient;

use crate::{jobs::Queue, prelude::*, standard_webhooks::Secrets};

pub struct Hub {
    pub context: Context,
    pub sign: SignClient,
    pub webhook_secrets: Secrets,
    pub inbox: Arc<Queue>,
}

impl FromRef<Arc<Hub>> for Context {
    fn from_ref(hub: &Arc<Hub>) -> Self {
        hub.context.clone()
    }
}
