//! Serves a failing route and one that sends fixed bytes, and prints the URL of each.

use anyhow::Result;
use axum::{
    Router,
    http::{HeaderValue, header::CONTENT_TYPE},
    routing::get,
};
use faultbook::{ApiLayer, ApiResult, route};
use faultbook_benchmarks::{contract::operations::Review, failure_body, raise};
use tokio::net::TcpListener;

async fn review() -> ApiResult<(), Review> {
    Err(raise(3))
}

async fn serve(name: &str, app: Router) -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("{name} http://{}/review", listener.local_addr()?);
    Ok(axum::serve(listener, app).await?)
}

// One thread, so that the server is the bottleneck and the load generator has a core of its own.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let body: &'static [u8] = failure_body(3)?.leak();
    let fixed =
        async move || ([(CONTENT_TYPE, HeaderValue::from_static("application/json"))], body);
    tokio::try_join!(
        biased;
        serve("failing", route(review).layer(ApiLayer::new())),
        serve("fixed", Router::new().route("/review", get(fixed))),
    )?;
    Ok(())
}
