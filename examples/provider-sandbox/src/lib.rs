//! Local HTTP servers that speak the payment providers' protocols and can be told to fail.
//!
//! Each provider checks its caller's credentials, with code that shares nothing with the clients.
//!
//! ```
//! use provider_sandbox::{Fault, Gateway, Purchase, Sandbox};
//!
//! # #[tokio::main]
//! # async fn main() -> std::io::Result<()> {
//! let sandbox = Sandbox::start().await?;
//! let token = sandbox.pay(&Purchase { buyer_id: "member-1".into(), ..Purchase::new(Gateway::Google) });
//! sandbox.fail(Gateway::Google, Fault::ServerError);
//! assert!(!sandbox.is_consumed(&token));
//! # Ok(())
//! # }
//! ```

mod apple;
mod bootpay;
mod fault;
mod google;
mod jwt;
mod ledger;
mod payverse;
mod purchase;

use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;

use axum::Router;
use axum::middleware::from_fn_with_state;
use tokio::net::TcpListener;
use tokio::sync::oneshot;

pub use crate::apple::Forgery;
pub use crate::fault::Fault;
use crate::ledger::Ledger;
pub use crate::purchase::{Gateway, Purchase, State};

/// Environment variables, by name.
type Settings = Vec<(&'static str, String)>;

/// One provider's routes, and the settings that point a client at them.
struct Service {
    routes: Router,
    settings: Settings,
}

/// The running providers. They stop when the last clone is dropped.
#[derive(Clone)]
pub struct Sandbox {
    ledger: Arc<Ledger>,
    settings: Settings,
    _running: Arc<oneshot::Sender<()>>,
}

impl Sandbox {
    /// Starts every provider on a free loopback port.
    pub async fn start() -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let origin = format!("http://{}", listener.local_addr()?);
        let ledger = Arc::new(Ledger::default());

        let mut app = Router::new();
        let mut settings = Settings::new();
        for gateway in Gateway::ALL {
            let prefix = format!("/{gateway:?}").to_lowercase();
            let url = format!("{origin}{prefix}");
            let service = match gateway {
                Gateway::Bootpay => bootpay::service(&bootpay::BOOTPAY, ledger.clone(), url),
                Gateway::Hecto => bootpay::service(&bootpay::HECTO, ledger.clone(), url),
                Gateway::Payverse => payverse::service(ledger.clone(), url),
                Gateway::Apple => apple::service(ledger.clone(), &url).map_err(io::Error::other)?,
                Gateway::Google => google::service(ledger.clone(), url),
            };
            let faults = from_fn_with_state((ledger.clone(), gateway), fault::inject);
            app = app.nest(&prefix, service.routes.layer(faults));
            settings.extend(service.settings);
        }

        let (running, dropped) = oneshot::channel();
        let server = axum::serve(listener, app)
            .with_graceful_shutdown(async { dropped.await.unwrap_or(()) });
        tokio::spawn(server.into_future());
        Ok(Self { ledger, settings, _running: Arc::new(running) })
    }

    /// The environment variables that point a reference server at this sandbox.
    pub fn env(&self) -> Vec<(&'static str, String)> {
        self.settings.clone()
    }

    /// Makes a payment and returns the provider's id for it, which is the buyer's proof.
    ///
    /// No id is given twice, and every sandbox knows the ids of every other, so a payment outlives a restart.
    pub fn pay(&self, purchase: &Purchase) -> String {
        purchase.new_id()
    }

    /// Moves a payment on, as a late deposit or a refund would.
    pub fn set_state(&self, payment_id: &str, state: State) {
        self.ledger.notes().states.insert(payment_id.to_owned(), state);
    }

    /// The signed JSON body that Payverse would send about a payment in its present state.
    ///
    /// # Panics
    ///
    /// If the id is not that of a real Payverse payment to this merchant.
    pub fn payverse_webhook(&self, payment_id: &str) -> String {
        let purchase =
            payverse::find(&self.ledger, payment_id).expect("the id of a Payverse payment");
        payverse::webhook(payment_id, &purchase).to_string()
    }

    /// Makes a provider fail until [`recover`](Self::recover) is called.
    pub fn fail(&self, gateway: Gateway, fault: Fault) {
        self.ledger.notes().faults.insert(gateway, fault);
    }

    /// Ends a provider's fault.
    pub fn recover(&self, gateway: Gateway) {
        self.ledger.notes().faults.remove(&gateway);
    }

    /// How many HTTP requests a provider has received.
    pub fn calls(&self, gateway: Gateway) -> usize {
        self.ledger.notes().calls.get(&gateway).copied().unwrap_or(0)
    }

    /// Whether a Google Play purchase has been consumed.
    pub fn is_consumed(&self, payment_id: &str) -> bool {
        self.ledger.notes().consumed.contains(payment_id)
    }

    /// Revokes every access token that Google has issued.
    pub fn revoke_access_tokens(&self) {
        self.ledger.notes().access_tokens.clear();
    }
}
