//! What a member's app does before it calls a completion route: create the charge, and pay.

use std::{collections::BTreeMap, sync::Arc};

use axum::{
    Json,
    extract::{FromRef, State},
};
use faultbook::{ApiResult, ApiRouter};
use provider_sandbox::{Fault, Gateway, Purchase, Sandbox};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    auth::Member,
    charge::{self, Charges, Product},
    context::Context,
    contract::operations,
    providers::ProviderKind,
};

#[derive(Clone)]
pub struct Shop {
    pub charges: Arc<Charges>,
    pub providers: Sandbox,
}

impl FromRef<Shop> for Context {
    fn from_ref(shop: &Shop) -> Self {
        shop.charges.context.clone()
    }
}

pub fn routes() -> ApiRouter<Shop> {
    ApiRouter::new().route(purchase).route(set_providers)
}

#[derive(Deserialize, ToSchema)]
enum CompletionRoute {
    #[serde(rename = "/charge/verify")]
    Bootpay,
    #[serde(rename = "/charge/verify/hecto")]
    Hecto,
    #[serde(rename = "/charge/payverse/verify")]
    Payverse,
    #[serde(rename = "/charge/apple/verify")]
    Apple,
    #[serde(rename = "/charge/google")]
    Google,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct PurchaseRequest {
    route: CompletionRoute,
    /// `cans_100` when absent.
    product_id: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct PaidPurchase {
    /// The request that completes it.
    body: BTreeMap<&'static str, String>,
    /// What completing it will credit.
    cans: i64,
}

async fn purchase(
    member: Member,
    State(shop): State<Shop>,
    Json(request): Json<PurchaseRequest>,
) -> ApiResult<PaidPurchase, operations::CreateSandboxPurchase> {
    let product = Product::find(request.product_id.as_deref().unwrap_or("cans_100"))?;
    let (provider, proof_field) = match request.route {
        CompletionRoute::Bootpay => (ProviderKind::Bootpay, "receiptId"),
        CompletionRoute::Hecto => (ProviderKind::Hecto, "receiptId"),
        CompletionRoute::Payverse => (ProviderKind::Payverse, "tid"),
        CompletionRoute::Apple => (ProviderKind::Apple, "transactionId"),
        CompletionRoute::Google => (ProviderKind::Google, "purchaseToken"),
    };
    let mut purchase = Purchase {
        buyer_id: member.id.to_string(),
        product_id: product.id.to_owned(),
        amount: product.price.0,
        currency: product.currency_code.into(),
        ..Purchase::new(provider.into())
    };
    let order = if provider == ProviderKind::Google {
        ("productId", purchase.product_id.clone())
    } else {
        let charge = charge::open(&shop.charges, &member, product, provider).await?;
        purchase.order_id = charge.id.to_string();
        ("chargeId", purchase.order_id.clone())
    };
    let body = BTreeMap::from([order, (proof_field, shop.providers.pay(&purchase))]);
    Ok(PaidPurchase { body, cans: product.cans })
}

/// The providers answer as usual, or with 500.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum ProvidersMode {
    Accept,
    Unavailable,
}

#[derive(Deserialize, ToSchema)]
struct ProvidersSetting {
    mode: ProvidersMode,
}

async fn set_providers(
    State(shop): State<Shop>,
    Json(setting): Json<ProvidersSetting>,
) -> ApiResult<(), operations::SetSandboxProviders> {
    for gateway in Gateway::ALL {
        match setting.mode {
            ProvidersMode::Accept => shop.providers.recover(gateway),
            ProvidersMode::Unavailable => shop.providers.fail(gateway, Fault::ServerError),
        }
    }
    Ok(())
}
