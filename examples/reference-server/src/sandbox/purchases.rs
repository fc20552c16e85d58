//! What a member's app does before it calls a completion route: create the charge, and pay.

use std::collections::BTreeMap;

use axum::extract::FromRef;
use provider_clients::ProviderKind;
use provider_sandbox::{Fault, Gateway, Purchase, Sandbox};

use crate::{
    charge::{self, Charges, Product},
    prelude::*,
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
    ApiRouter::new()
        .route_with(purchase, about("Sandbox", "Open a charge and pay for it"))
        .route_with(set_providers, about("Sandbox", "Take the providers down, or bring them back"))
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
    #[schema(example = "cans_100")]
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
    let (provider, gateway, proof_field) = match request.route {
        CompletionRoute::Bootpay => (ProviderKind::Bootpay, Gateway::Bootpay, "receiptId"),
        CompletionRoute::Hecto => (ProviderKind::Hecto, Gateway::Hecto, "receiptId"),
        CompletionRoute::Payverse => (ProviderKind::Payverse, Gateway::Payverse, "tid"),
        CompletionRoute::Apple => (ProviderKind::Apple, Gateway::Apple, "transactionId"),
        CompletionRoute::Google => (ProviderKind::Google, Gateway::Google, "purchaseToken"),
    };
    let mut purchase = Purchase {
        buyer_id: member.id.to_string(),
        product_id: product.id.to_owned(),
        amount: product.price.0,
        currency: product.currency_code.into(),
        ..Purchase::new(gateway)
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
