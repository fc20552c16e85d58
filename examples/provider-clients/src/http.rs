//! Outgoing HTTP: bounded in time and size, and never redirected.

use std::net::IpAddr;
use std::str::FromStr;
use std::time::Duration;

use reqwest::{Client, RequestBuilder, StatusCode, Url, redirect};
use serde::de::DeserializeOwned;

use crate::ProviderError;

const MAX_BODY_BYTES: usize = 256 * 1024;

/// A client that follows no redirect and uses no proxy, so credentials go only where they were aimed.
pub(crate) fn client(timeout: Duration) -> reqwest::Result<Client> {
    // This fails only when a provider is installed already, which serves as well.
    #[expect(
        deprecated,
        reason = "ring has no post-quantum key exchange, but builds with only a C compiler"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    Client::builder().timeout(timeout).redirect(redirect::Policy::none()).no_proxy().build()
}

/// An address that credentials may be sent to: HTTPS, or HTTP on loopback.
#[derive(Clone, Debug)]
pub(crate) struct Endpoint(Url);

impl Endpoint {
    /// The address with these path segments added, each one escaped.
    pub(crate) fn join(&self, segments: &[&str]) -> Url {
        let mut url = self.0.clone();
        url.path_segments_mut().expect("an HTTP URL has a path").pop_if_empty().extend(segments);
        url
    }
}

impl FromStr for Endpoint {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let url = Url::parse(text)?;
        let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
        let is_loopback =
            host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback());
        let is_private = url.scheme() == "https" || (url.scheme() == "http" && is_loopback);
        anyhow::ensure!(is_private, "use https, or http on a loopback address");
        Ok(Self(url))
    }
}

/// A provider's whole answer.
pub(crate) struct Answer {
    pub(crate) status: StatusCode,
    body: Vec<u8>,
}

impl Answer {
    pub(crate) async fn to(request: RequestBuilder) -> Result<Self, ProviderError> {
        // The URL holds the buyer's proof, which does not belong in a log.
        let failed = |error: reqwest::Error| unavailable(error.without_url());
        let mut response = request.send().await.map_err(failed)?;
        let mut answer = Self { status: response.status(), body: Vec::new() };
        while let Some(chunk) = response.chunk().await.map_err(failed)? {
            if answer.body.len() + chunk.len() > MAX_BODY_BYTES {
                return Err(answer.unexpected(&format!("larger than {MAX_BODY_BYTES} bytes")));
            }
            answer.body.extend_from_slice(&chunk);
        }
        Ok(answer)
    }

    /// The body of a success.
    pub(crate) fn success<T: DeserializeOwned>(&self) -> Result<T, ProviderError> {
        if !self.status.is_success() {
            return Err(self.unexpected("not a success"));
        }
        // serde's own message can quote the body, and the body can hold a token.
        serde_json::from_slice(&self.body)
            .map_err(|_| self.unexpected("the body is not as documented"))
    }

    /// The body of a refusal, if it reads as one. Whatever comes with a 5xx or 429 says nothing of the payment.
    pub(crate) fn refusal<T: DeserializeOwned>(&self) -> Option<T> {
        let is_passing =
            self.status.is_server_error() || self.status == StatusCode::TOO_MANY_REQUESTS;
        if is_passing { None } else { serde_json::from_slice(&self.body).ok() }
    }

    pub(crate) fn unexpected(&self, detail: &str) -> ProviderError {
        ProviderError::Unavailable(format!("HTTP {}: {detail:.100}", self.status))
    }
}

/// An error and its causes, as the reason why nothing was learned.
pub(crate) fn unavailable(error: impl Into<anyhow::Error>) -> ProviderError {
    ProviderError::Unavailable(format!("{:#}", error.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn segments_stay_segments() {
        for base in ["http://127.0.0.1/v2", "http://127.0.0.1/v2/"] {
            let url = base.parse::<Endpoint>().unwrap().join(&["receipt", r"../a\b?c#d%2e"]);
            assert_eq!(url.as_str(), "http://127.0.0.1/v2/receipt/..%2Fa%5Cb%3Fc%23d%252e");
        }
    }

    #[test]
    fn plain_http_is_for_loopback_only() {
        for url in ["https://example.com", "http://localhost:1", "http://[::1]:1"] {
            assert!(url.parse::<Endpoint>().is_ok(), "{url}");
        }
        for url in
            ["http://example.com", "http://127.0.0.1.example.com", "ftp://localhost", "example.com"]
        {
            assert!(url.parse::<Endpoint>().is_err(), "{url}");
        }
    }
}
