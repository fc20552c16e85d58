//! Charge completion and signature completion on Faultbook's generated types.

pub mod providers;
pub mod standard_webhooks;
