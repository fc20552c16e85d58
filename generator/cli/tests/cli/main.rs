//! The commands, as users run them.

mod check;
mod generate;
mod interruptions;
mod lookups;
mod manual;
mod ownership;
mod package;
mod properties;
#[path = "../support/mod.rs"]
mod support;
mod traffic;
mod translations;
mod watch;

const CATALOG: &str = "catalog/catalog.yaml";
const ENGLISH: &str = "catalog/locales/en.yaml";
