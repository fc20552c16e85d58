//! A member's app: it creates a charge, pays the provider and sends the proof.

use provider_sandbox::{Gateway, Purchase, Sandbox};
use serde_json::{Value, json};

use super::{Client, Reply, text};

#[derive(Clone)]
pub struct Shopper {
    pub id: String,
    pub client: Client,
    providers: Sandbox,
}

#[derive(Clone)]
pub struct Bought {
    pub route: &'static str,
    pub body: Value,
    pub proof: String,
    pub purchase: Purchase,
    proof_field: &'static str,
}

impl Bought {
    pub fn with_proof(&self, proof: &str) -> Self {
        let mut changed = Self { proof: proof.to_owned(), ..self.clone() };
        changed.body[self.proof_field] = proof.into();
        changed
    }
}

impl Shopper {
    pub async fn enrol(admin: &Client, providers: &Sandbox) -> Self {
        Self::of(&admin.post("/admin/members", "").await.data(), admin, providers)
    }

    pub fn of(member: &Value, server: &Client, providers: &Sandbox) -> Self {
        let client = server.with_token(&text(&member["token"]));
        Self { id: text(&member["id"]), client, providers: providers.clone() }
    }

    /// Pays 9.99 USD for 100 cans.
    pub async fn buy(&self, gateway: Gateway) -> Bought {
        self.buy_as(gateway, |_| {}).await
    }

    pub async fn buy_as(&self, gateway: Gateway, change: impl FnOnce(&mut Purchase)) -> Bought {
        let order = json!({ "productId": "cans_100", "price": 9.99, "currencyCode": "USD" });
        self.order(gateway, order, change).await
    }

    pub async fn order(
        &self,
        gateway: Gateway,
        order: impl ToString,
        change: impl FnOnce(&mut Purchase),
    ) -> Bought {
        let (create, route, proof_field) = match gateway {
            Gateway::Bootpay => (Some("/charge"), "/charge/verify", "receiptId"),
            Gateway::Hecto => (Some("/charge"), "/charge/verify/hecto", "receiptId"),
            Gateway::Payverse => (Some("/charge/payverse"), "/charge/payverse/verify", "tid"),
            Gateway::Apple => (Some("/charge/apple"), "/charge/apple/verify", "transactionId"),
            Gateway::Google => (None, "/charge/google", "purchaseToken"),
        };
        let mut purchase = Purchase {
            buyer_id: self.id.clone(),
            product_id: "cans_100".into(),
            amount: "9.99".parse().unwrap(),
            currency: "USD".into(),
            ..Purchase::new(gateway)
        };
        let mut body = json!({ "productId": "cans_100" });
        if let Some(create) = create {
            purchase.order_id = text(&self.client.post(create, order).await.data()["id"]);
            body = json!({ "chargeId": purchase.order_id });
        }
        change(&mut purchase);
        let proof = self.providers.pay(&purchase);
        body[proof_field] = proof.clone().into();
        Bought { route, body, proof, purchase, proof_field }
    }

    /// A second payment for the same order.
    pub fn pay_again(&self, bought: &Bought) -> Bought {
        bought.with_proof(&self.providers.pay(&bought.purchase))
    }

    /// The same proof, for another charge of this member or, on Google Play, another product.
    pub async fn misdirect(&self, bought: &Bought) -> Bought {
        let mut other = self.buy(bought.purchase.gateway).await.with_proof(&bought.proof);
        if bought.purchase.gateway == Gateway::Google {
            other.body["productId"] = "cans_50".into();
        }
        other
    }

    pub async fn complete(&self, bought: &Bought) -> Reply {
        self.client.post(bought.route, &bought.body).await
    }

    /// Buys and completes, and says whether that was the member's first charge.
    pub async fn charge(&self, gateway: Gateway) -> bool {
        self.complete(&self.buy(gateway).await).await.data()["isFirstCharged"].as_bool().unwrap()
    }

    pub async fn cans(&self) -> i64 {
        self.client.get("/members/me").await.data()["cans"].as_i64().unwrap()
    }
}
