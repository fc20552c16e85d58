//! The demo's client.

use std::time::Duration;

use anyhow::{anyhow, bail};
use faultbook::{ApiOutcome, ErrorData, read_api_result};
use reqwest::RequestBuilder;
use serde_json::Value;

use crate::{contract::ERROR_CATALOG, providers::http, server::Server};

#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    origin: String,
    token: String,
}

impl Client {
    pub fn of(server: &Server) -> anyhow::Result<Self> {
        let http = http::client(Duration::from_secs(30))?;
        Ok(Self { http, origin: format!("http://{}", server.address()), token: String::new() })
    }

    pub fn with_token(&self, token: &Value) -> Self {
        Self { token: text(token).to_owned(), ..self.clone() }
    }

    pub async fn get(&self, path: &str) -> anyhow::Result<Value> {
        self.send(self.http.get(self.url(path))).await?.map_err(refused)
    }

    pub async fn post(&self, path: &str, body: &Value) -> anyhow::Result<Value> {
        self.send(self.http.post(self.url(path)).json(body)).await?.map_err(refused)
    }

    /// A request that must fail.
    pub async fn post_refused(&self, path: &str, body: &Value) -> anyhow::Result<ErrorData> {
        match self.send(self.http.post(self.url(path)).json(body)).await? {
            Ok(data) => bail!("{path} should have failed, but gave {data}"),
            Err(error) => Ok(error),
        }
    }

    fn url(&self, path: &str) -> String {
        format!("{}{path}", self.origin)
    }

    async fn send(&self, request: RequestBuilder) -> anyhow::Result<Result<Value, ErrorData>> {
        let response = request.bearer_auth(&self.token).send().await?;
        let status = response.status().as_u16();
        match read_api_result(ERROR_CATALOG, status, response.text().await?) {
            ApiOutcome::Success(data) => Ok(Ok(data)),
            ApiOutcome::Failure(error) => Ok(Err(error)),
            ApiOutcome::Unrecognized(error) => bail!("{} is not in the catalog", error.code),
            ApiOutcome::Transport(error) => Err(error.into()),
        }
    }
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn describe(error: &ErrorData) -> String {
    format!("{} ({}, {})", error.code(), error.action(), error.request_id())
}

fn refused(error: ErrorData) -> anyhow::Error {
    anyhow!("unexpected failure: {}", describe(&error))
}
