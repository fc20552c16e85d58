//! A client that checks every response against the served OpenAPI document.

use std::{net::SocketAddr, sync::Arc, time::Duration};

use faultbook::{ApiError, ApiOutcome, ErrorData, read_api_result};
use reference_server::{contract::ERROR_CATALOG, http};
use reqwest::{Method, header::HeaderMap};
use serde_json::Value;

use super::spec::Spec;

#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    address: SocketAddr,
    headers: HeaderMap,
    spec: Arc<Spec>,
}

impl Client {
    pub async fn connect(address: SocketAddr) -> Self {
        let http = http::client(Duration::from_mins(2)).unwrap();
        let document = http.get(format!("http://{address}/openapi.json")).send().await.unwrap();
        let spec = Arc::new(Spec::new(document.json().await.unwrap()));
        Self { http, address, headers: HeaderMap::new(), spec }
    }

    pub fn at(&self, address: SocketAddr) -> Self {
        Self { address, ..self.clone() }
    }

    pub fn with_token(&self, token: &str) -> Self {
        self.with_header("authorization", &format!("Bearer {token}"))
    }

    pub fn with_header(&self, name: &'static str, value: &str) -> Self {
        self.with_headers(HeaderMap::from_iter([(name.parse().unwrap(), value.parse().unwrap())]))
    }

    pub fn with_headers(&self, headers: HeaderMap) -> Self {
        let mut client = self.clone();
        client.headers.extend(headers);
        client
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.send(Method::GET, path, String::new()).await.unwrap()
    }

    pub async fn post(&self, path: &str, body: impl ToString) -> Reply {
        self.send(Method::POST, path, body.to_string()).await.unwrap()
    }

    pub async fn put(&self, path: &str, body: impl ToString) -> Reply {
        self.send(Method::PUT, path, body.to_string()).await.unwrap()
    }

    /// Does what the contract tells a client to do: sends again after a lost answer or a RETRY.
    pub async fn post_until_answered(&self, path: &str, body: impl ToString) -> Value {
        let body = body.to_string();
        for _ in 0..3000 {
            match self.send(Method::POST, path, body.clone()).await {
                Ok(reply) if !reply.asks_for_retry() => return reply.data(),
                _ => tokio::time::sleep(Duration::from_millis(100)).await,
            }
        }
        panic!("{path} never answered");
    }

    pub async fn send(&self, method: Method, path: &str, body: String) -> reqwest::Result<Reply> {
        let request = self.http.request(method.clone(), format!("http://{}{path}", self.address));
        let request = request.header("content-type", "application/json").body(body);
        let response = request.headers(self.headers.clone()).send().await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let body = response.text().await?;
        self.spec.check(method.as_str(), path, status, &body);
        Ok(Reply { status, headers, body })
    }
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: String,
}

impl Reply {
    #[track_caller]
    pub fn data(&self) -> Value {
        let ApiOutcome::Success(data) = self.outcome() else { panic!("no success: {self:?}") };
        data
    }

    #[track_caller]
    pub fn fails_with<E: ApiError>(&self) -> ErrorData {
        let ApiOutcome::Failure(error) = self.outcome() else { panic!("no failure: {self:?}") };
        assert_eq!(error.code(), E::CODE);
        error
    }

    pub fn asks_for_retry(&self) -> bool {
        matches!(self.outcome(), ApiOutcome::Failure(error) if error.action() == "RETRY")
    }

    fn outcome(&self) -> ApiOutcome<Value> {
        read_api_result(ERROR_CATALOG, self.status, &self.body)
    }
}

#[track_caller]
pub fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}
