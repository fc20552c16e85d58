//! The runtime, as a server and a client use it. One binary, so that it is linked once.

mod log;
mod raising;
mod reading;
mod values;

#[cfg(feature = "utoipa")]
mod documenting;
#[cfg(feature = "axum")]
mod http;
#[cfg(feature = "axum")]
mod serving;
#[cfg(feature = "axum")]
mod statuses;
#[cfg(feature = "utoipa")]
mod verifying;

mod contract {
    faultbook::catalog!("examples/catalog.yaml");
}
