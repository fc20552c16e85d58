//! Charge completion and signature completion on Faultbook's generated types.

pub mod providers;
