//! Hub's client for Sign, which reads each answer through the generated contract.

use faultbook::{ApiOutcome, ErrorData, read_api_result};
use reqwest::{Client, Method, RequestBuilder, Url};
use serde::de::DeserializeOwned;

use crate::{
    contract::ERROR_CATALOG,
    http,
    prelude::*,
    sign::protocol::{
        ContractProgress, ContractRequest, ContractResult, OpenedSession, SentContract,
        SessionRequest,
    },
};

/// A job's own limit can be short, to keep its lease short. A request that waits for Sign has no
/// lease, and would fail under a burst that it could have sat out.
const TIME_LIMIT: Duration = Duration::from_secs(20);

pub struct SignClient {
    pub client: Client,
    pub url: Url,
    pub api_key: String,
}

#[derive(Debug, thiserror::Error)]
pub enum SignError {
    #[error("Sign answered {} to {}", .0.code(), .0.request_id())]
    Refused(ErrorData),
    #[error("Sign answered {code}, which is newer than Hub, to {request_id}")]
    Unrecognized { code: String, request_id: String },
    #[error("Sign is out of reach: {0:#}")]
    Unreachable(anyhow::Error),
}

impl SignClient {
    pub async fn send_contract(
        &self,
        request: &ContractRequest,
    ) -> Result<SentContract, SignError> {
        read(self.request(Method::POST, &["contracts"]).json(request)).await
    }

    pub async fn open_session(
        &self,
        contract_id: &Id,
        signer_id: Id,
    ) -> Result<OpenedSession, SignError> {
        let request = self.request(Method::POST, &["contracts", contract_id, "sessions"]);
        read(request.json(&SessionRequest { signer_id })).await
    }

    pub async fn progress(&self, contract_id: &Id) -> Result<ContractProgress, SignError> {
        read(self.request(Method::GET, &["contracts", contract_id, "progress"])).await
    }

    pub async fn result(&self, contract_id: &Id) -> Result<ContractResult, SignError> {
        read(self.request(Method::GET, &["contracts", contract_id, "result"])).await
    }

    fn request(&self, method: Method, segments: &[&str]) -> RequestBuilder {
        let mut url = self.url.clone();
        if let Ok(mut path) = url.path_segments_mut() {
            path.pop_if_empty().extend(segments);
        }
        self.client.request(method, url).bearer_auth(&self.api_key).timeout(TIME_LIMIT)
    }
}

async fn read<T: DeserializeOwned>(request: RequestBuilder) -> Result<T, SignError> {
    let response = request.send().await.map_err(unreachable)?;
    let status = response.status().as_u16();
    let body = http::read_body(response).await.map_err(unreachable)?;
    match read_api_result(ERROR_CATALOG, status, &body) {
        ApiOutcome::Success(data) => Ok(data),
        ApiOutcome::Failure(error) => Err(SignError::Refused(error)),
        ApiOutcome::Unrecognized(error) => {
            Err(SignError::Unrecognized { code: error.code, request_id: error.request_id })
        }
        ApiOutcome::Transport(error) => Err(unreachable(error)),
    }
}

fn unreachable(error: impl Into<anyhow::Error>) -> SignError {
    SignError::Unreachable(error.into())
}
