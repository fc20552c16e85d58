//! A webhook receiver that records what it gets and answers as it is told.

use std::{
    net::SocketAddr,
    sync::{Arc, Mutex},
};

use axum::{
    Router,
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
};
use tokio::{net::TcpListener, sync::watch};

#[derive(Clone)]
pub enum Answer {
    Status(u16),
    WithHeader(u16, &'static str, String),
    /// Holds each request until it is told another answer.
    Hold,
}

pub struct Receiver {
    pub url: String,
    requests: Arc<Mutex<Vec<(HeaderMap, String)>>>,
    answer: watch::Sender<Answer>,
}

impl Receiver {
    pub async fn start() -> Self {
        let requests = Arc::new(Mutex::new(Vec::new()));
        let (answer, told) = watch::channel(Answer::Status(200));
        let recorded = requests.clone();
        let receive = async move |headers: HeaderMap, body: String| {
            recorded.lock().unwrap().push((headers, body));
            respond(told.clone()).await
        };
        let address = serve(Router::new().fallback(receive)).await;
        Self { url: format!("http://{address}/events"), requests, answer }
    }

    pub fn answer(&self, answer: Answer) {
        self.answer.send_replace(answer);
    }

    pub fn requests(&self) -> Vec<(HeaderMap, String)> {
        self.requests.lock().unwrap().clone()
    }
}

async fn respond(mut told: watch::Receiver<Answer>) -> Response {
    let answer = told.wait_for(|answer| !matches!(answer, Answer::Hold)).await;
    let status = |code| StatusCode::from_u16(code).unwrap();
    match answer.map_or(Answer::Hold, |answer| answer.clone()) {
        Answer::Status(code) => (status(code), "the receiver's \0words").into_response(),
        Answer::WithHeader(code, name, value) => (status(code), [(name, value)]).into_response(),
        Answer::Hold => StatusCode::GONE.into_response(),
    }
}

pub async fn serve(router: Router) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(axum::serve(listener, router).into_future());
    address
}
