//! The providers' settings. Each is a flag, or an environment variable of the same name.

use std::net::IpAddr;

use clap::builder::NonEmptyStringValueParser;
use clap::{Args, Command, FromArgMatches};

use crate::http::Endpoint;
use crate::secret::Secret;

const BOOTPAY_URL: &str = "https://api.bootpay.co.kr/v2";

/// The providers' settings. A provider with no credentials is left out.
#[derive(Args, Clone, Debug)]
#[command(about = None, long_about = None)]
#[command(next_help_heading = "Payment providers")]
pub struct ProviderConfig {
    /// How long one verification may take, in milliseconds
    #[arg(
        id = "provider_timeout_ms",
        long = "provider-timeout-ms",
        env = "PROVIDER_TIMEOUT_MS",
        value_name = "MS"
    )]
    #[arg(default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..))]
    pub timeout_ms: u64,

    /// Bootpay's API
    #[arg(long, env, value_name = "URL", default_value = BOOTPAY_URL)]
    pub(crate) bootpay_url: Endpoint,
    /// The Bootpay project's client key
    #[arg(long, env, value_name = "KEY", hide_env_values = true)]
    pub(crate) bootpay_client_key: Option<Secret>,
    /// The Bootpay project's secret key
    #[arg(long, env, value_name = "KEY", hide_env_values = true)]
    pub(crate) bootpay_secret_key: Option<Secret>,

    /// Bootpay's API, for Hecto payments
    #[arg(long, env, value_name = "URL", default_value = BOOTPAY_URL)]
    pub(crate) hecto_url: Endpoint,
    /// The Hecto project's client key
    #[arg(long, env, value_name = "KEY", hide_env_values = true)]
    pub(crate) hecto_client_key: Option<Secret>,
    /// The Hecto project's secret key
    #[arg(long, env, value_name = "KEY", hide_env_values = true)]
    pub(crate) hecto_secret_key: Option<Secret>,

    /// Payverse's API
    #[arg(long, env, value_name = "URL", default_value = "https://pay.payverseglobal.com")]
    pub(crate) payverse_url: Endpoint,
    /// The Payverse merchant id
    #[arg(long, env, value_name = "ID", value_parser = NonEmptyStringValueParser::new())]
    pub(crate) payverse_mid: Option<String>,
    /// The key that authenticates inquiries
    #[arg(long, env, value_name = "KEY", hide_env_values = true)]
    pub(crate) payverse_client_key: Option<Secret>,
    /// The key that signs webhooks
    #[arg(long, env, value_name = "KEY", hide_env_values = true)]
    pub(crate) payverse_secret_key: Option<Secret>,
    /// The addresses that Payverse's webhook may come from
    #[arg(long, env, value_name = "IP,...", value_delimiter = ',', value_parser = address)]
    pub(crate) payverse_webhook_sources: Vec<IpAddr>,

    /// The App Store Server API
    #[arg(long, env, value_name = "URL", default_value = "https://api.storekit.apple.com")]
    pub(crate) apple_url: Endpoint,
    /// The App Store Server API for test purchases
    #[arg(long, env, value_name = "URL", default_value = "https://api.storekit-sandbox.apple.com")]
    pub(crate) apple_sandbox_url: Endpoint,
    /// The app's bundle id
    #[arg(long, env, value_name = "ID", value_parser = NonEmptyStringValueParser::new())]
    pub(crate) apple_bundle_id: Option<String>,
    /// The issuer id from App Store Connect
    #[arg(long, env, value_name = "ID", value_parser = NonEmptyStringValueParser::new())]
    pub(crate) apple_issuer_id: Option<String>,
    /// The id of the in-app purchase key
    #[arg(long, env, value_name = "ID", value_parser = NonEmptyStringValueParser::new())]
    pub(crate) apple_key_id: Option<String>,
    /// The text of that key's .p8 file
    #[arg(long, env, value_name = "PEM", hide_env_values = true, allow_hyphen_values = true)]
    pub(crate) apple_private_key: Option<Secret>,
    /// The roots that a signed transaction's chain may end at
    #[arg(long, env, value_name = "PEM", hide_env_values = true, allow_hyphen_values = true)]
    pub(crate) apple_root_certificate: Option<Secret>,

    /// The Google Play Developer API
    #[arg(
        long,
        env,
        value_name = "URL",
        default_value = "https://androidpublisher.googleapis.com"
    )]
    pub(crate) google_url: Endpoint,
    /// The app's package name
    #[arg(long, env, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    pub(crate) google_package_name: Option<String>,
    /// The text of the service account's key file
    #[arg(long, env, value_name = "JSON", hide_env_values = true)]
    pub(crate) google_service_account_key: Option<Secret>,
}

impl ProviderConfig {
    /// Reads settings that are named as environment variables, without looking at the environment.
    pub fn from_settings(settings: &[(&str, String)]) -> Result<Self, clap::Error> {
        let flags = settings
            .iter()
            .map(|(name, value)| format!("--{}={value}", name.to_lowercase().replace('_', "-")));
        let command = Self::augment_args(Command::new("providers"))
            .no_binary_name(true)
            .mut_args(|arg| arg.env(None));
        Self::from_arg_matches(&command.try_get_matches_from(flags)?)
    }
}

fn address(text: &str) -> Result<IpAddr, std::net::AddrParseError> {
    text.trim().parse()
}
