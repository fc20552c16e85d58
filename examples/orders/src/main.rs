//! A whole server in one file: two operations, whose errors come from `catalog.yaml`.
//!
//! ```sh
//! cargo run -p orders
//! curl localhost:3000/orders -H 'authorization: Bearer customer-1' --json '{"quantity": 2}'
//! curl localhost:3000/orders -H 'authorization: Bearer customer-1' --json '{"quantity": 9}'
//! curl localhost:3000/orders/0 -H 'authorization: Bearer customer-2'
//! curl localhost:3000/openapi.json
//! ```

#[cfg(test)]
mod tests;

use std::{num::NonZeroU32, sync::Arc};

use axum::{
    Json, Router,
    extract::{FromRequestParts, Path, State},
    http::{header::AUTHORIZATION, request::Parts},
    routing::get,
};
use faultbook::{ApiLayer, ApiRouter, Documented, prelude::*, utoipa::OperationDoc};
use serde::{Deserialize, Serialize};
use tokio::{net::TcpListener, sync::Mutex};
use utoipa::ToSchema;

/// A type for each error, error set and operation. An edit to the catalog takes effect at the next build.
mod contract {
    faultbook::catalog!("catalog.yaml");
}
use contract::{errors, operations, sets};

#[tokio::main]
async fn main() -> std::io::Result<()> {
    // A failure's cause and private values go to the log, under the request id that the client saw.
    tracing_subscriber::fmt::init();
    let listener = TcpListener::bind("127.0.0.1:3000").await?;
    println!("listening on http://{}", listener.local_addr()?);
    axum::serve(listener, app()).await
}

fn app() -> Router {
    let shop = Shop { in_stock: 5, orders: Vec::new() };
    // The catalog gives each handler its method and path, and the document follows from their types.
    let (router, document) = ApiRouter::new().route(place_order).route(get_order).into_parts();
    router
        .route("/openapi.json", get(async move || Json(document)))
        .with_state(Arc::new(Mutex::new(shop)))
        .layer(ApiLayer::new())
}

/// It stands where your database would.
struct Shop {
    in_stock: u32,
    orders: Vec<Order>,
}

#[derive(Clone, Serialize, ToSchema)]
struct Order {
    id: usize,
    customer: String,
    quantity: u32,
}

#[derive(Deserialize, ToSchema)]
struct NewOrder {
    /// A body with 0 does not parse, and gets the catalog's `boundary.invalidRequest`.
    #[schema(value_type = u32, minimum = 1)]
    quantity: NonZeroU32,
}

/// The return type names the operation, and an error that it does not declare does not compile.
async fn place_order(
    Customer(customer): Customer,
    State(shop): State<Arc<Mutex<Shop>>>,
    Json(order): Json<NewOrder>,
) -> ApiResult<Order, operations::PlaceOrder> {
    let (mut shop, quantity) = (shop.lock().await, order.quantity.get());
    if quantity > shop.in_stock {
        // The message shows `available`, so the error cannot be made without it.
        return Err(errors::OrderOutOfStock { available: shop.in_stock.into() }.into());
    }
    let order = Order { id: shop.orders.len(), customer, quantity };
    shop.in_stock -= quantity;
    shop.orders.push(order.clone());
    Ok(order)
}

async fn get_order(
    Customer(customer): Customer,
    State(shop): State<Arc<Mutex<Shop>>>,
    Path(order_id): Path<usize>,
) -> ApiResult<Order, operations::GetOrder> {
    let shop = shop.lock().await;
    let order = shop.orders.get(order_id).ok_or(errors::OrderNotFound)?;
    if order.customer != customer {
        // The client cannot tell this from a missing order. The log can.
        return Err(errors::OrderNotFound.with_private("owner", &order.customer).into());
    }
    Ok(order.clone())
}

/// The caller. Each operation that takes one must declare the errors of the set `signedIn`.
struct Customer(String);

impl<S: Sync> FromRequestParts<S> for Customer {
    type Rejection = Raised<sets::SignedIn>;

    /// It stands where your sign-in would, and takes any token for a customer's name.
    async fn from_request_parts(request: &mut Parts, _: &S) -> Result<Self, Self::Rejection> {
        let header = request.headers.get(AUTHORIZATION).ok_or(errors::AuthTokenInvalid)?;
        // `or_raise` gives the client the catalog's error, and the log the original one.
        let header = header.to_str().or_raise(errors::AuthTokenInvalid)?;
        let token = header.strip_prefix("Bearer ").ok_or(errors::AuthTokenInvalid)?;
        Ok(Self(token.to_owned()))
    }
}

impl Documented for Customer {
    fn document(doc: &mut OperationDoc) {
        doc.bearer_auth("customer");
    }
}
