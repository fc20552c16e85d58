//! The HTTP between Sign and Hub: bounded in time and size, and never redirected.

use std::time::Duration;

use axum::body::{Body, Bytes, to_bytes};
use reqwest::{Client, Response, redirect};

/// The largest body that the server reads, of a request or of a response.
pub const MAX_BODY_BYTES: usize = 128 * 1024;
/// Below the default `--header-timeout-ms`, so no request meets a connection as it is closed.
const POOL_IDLE_TIMEOUT: Duration = Duration::from_secs(5);

/// A client that follows no redirect and uses no proxy, so a key goes only where it was aimed.
pub fn client(timeout: Duration) -> reqwest::Result<Client> {
    #[expect(deprecated, reason = "ring needs only a C compiler; it has no post-quantum keys")]
    let _already_installed = rustls::crypto::ring::default_provider().install_default();
    let client = Client::builder().timeout(timeout).pool_idle_timeout(POOL_IDLE_TIMEOUT);
    client.redirect(redirect::Policy::none()).no_proxy().build()
}

pub(crate) async fn read_body(response: Response) -> Result<Bytes, axum::Error> {
    to_bytes(Body::new(reqwest::Body::from(response)), MAX_BODY_BYTES).await
}
